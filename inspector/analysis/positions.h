// Where a draw's vertices are in clip space.
#pragma once

#include "inspector/analysis/raster_state.h"
#include "inspector/analysis/walker.h"

namespace glreel::analysis {

enum class PositionSource : std::uint8_t {
  unknown,
  matrices,       // fixed function
  vertex_shader,  // by transform feedback
  last_stage,  // likewise, but as the primitives that come out of a geometry or tessellation shader, or an opaque draw
  feedback,    // as GL_FEEDBACK gives them: only the triangles, lines or points that are left after clipping
};

struct Positions {
  PositionSource source = PositionSource::unknown;
  std::string why_unknown;
  Topology topology;
  std::vector<std::uint32_t> run_sizes;
  std::uint32_t instances = 1;
  std::vector<glm::vec4> clip;  // instance by instance, run by run
  RasterState raster;

  /// Whether the primitives are the draw's own, with their numbers.
  [[nodiscard]] bool follows_input() const {
    return source == PositionSource::matrices || source == PositionSource::vertex_shader;
  }

  struct Primitive {
    std::uint32_t instance = 0;
    std::uint64_t number = 0;
    std::vector<std::uint32_t> corners;  // positions in `clip`
  };

  template <typename Visit>
  void for_each_primitive(Visit visit) const {
    Primitive primitive;
    for (std::uint32_t start = 0; primitive.instance < instances; ++primitive.instance) {
      primitive.number = 0;
      for (const std::uint32_t size : run_sizes) {
        for (std::uint32_t index = 0, count = topology.primitives(size); index < count; ++index, ++primitive.number) {
          topology.corners(size, index, primitive.corners);
          for (std::uint32_t& corner : primitive.corners) corner += start;
          visit(std::as_const(primitive));
        }
        start += size;
      }
    }
  }
  /// It has to exist.
  [[nodiscard]] Primitive primitive(std::uint32_t instance, std::uint64_t number) const;
  [[nodiscard]] Polygon polygon(const Primitive& primitive) const;
  /// Of what is left after clipping by those planes.
  [[nodiscard]] Bounds bounds(unsigned planes = ~0U) const;
};

/// Why the draw that is next must not be issued more than once; nothing if it may.
std::optional<std::string> obstacle_to_probing(Walker& walker);
/// For the draw that is next. It leaves no mark.
Positions read_positions(Walker& walker, const Draw& draw);

}  // namespace glreel::analysis
