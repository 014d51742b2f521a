// A draw's vertices in every space, and what becomes of its primitives.
#pragma once

#include "inspector/analysis/open_frame.h"
#include "inspector/analysis/resources.h"

namespace glreel::analysis {

struct Vertex {
  std::uint32_t instance = 0;
  std::optional<std::uint32_t> element;  // of the arrays
  std::optional<glm::vec4> object, eye, clip;
  std::optional<glm::vec3> ndc, window;  // not for a vertex whose clip w is 0
  std::vector<glm::vec4> inputs;         // parallel to those of the mesh
  unsigned planes_beyond = 0;
};

struct MeshPrimitive : Positions::Primitive {
  std::optional<bool> faces_front;
  bool is_culled = false;
  unsigned clipping_planes = 0;  // that cut something off
  bool is_outside = false;       // they leave nothing
};

struct Mesh {
  DrawSummary summary;
  PositionSource source = PositionSource::unknown;
  std::string why_unknown;
  std::vector<Input> inputs;
  /// Positions in `inputs`. For a shader they are told by their names.
  std::optional<std::size_t> position, color, normal, texture_coordinates;
  std::vector<Vertex> vertices;
  std::vector<MeshPrimitive> primitives;
  bool has_facts = false;  // whether anything is known of the primitives but their corners
};

/// For the draw that is next.
Mesh read_mesh(Walker& walker, const Draw& draw);
/// Throws Error, with the valid range, if the frame has no such draw.
Mesh mesh_at(OpenFrame& frame, std::size_t draw);
/// Wavefront OBJ, in the first of object, eye and normalised device space that is known. In object space, one instance.
std::string to_obj(const Mesh& mesh);

}  // namespace glreel::analysis
