// Draws runs from a vertex array object of its own, and leaves the state that their calls would have left.
#pragma once

#include <map>

#include "replay/batch/batches.h"
#include "replay/batch/buffer_ring.h"
#include "replay/stage.h"

namespace glreel::replay {

bool can_draw_batches(const driver::Features& features);

/// Its objects belong to the contexts that it draws in, and go with those.
class BatchDrawer {
 public:
  explicit BatchDrawer(Stage& stage) : stage_(stage) {}

  /// What the run would rely on if it were drawn now. Nothing if the state rules that out, as inside a display list or
  /// with a shader, which can tell vertices and primitives by their numbers. Every run has to be shown to this in turn.
  std::optional<Aspects> aspects_of(const Run& run);
  /// Only after aspects_of() has given some. With `comes_again`, the vertices stay in the driver from the next lap on.
  void draw(const Batches& batches, const Run& run, bool comes_again = false);
  /// Before frames are repeated.
  void start_lap();

 private:
  struct Resident {
    std::uint64_t first_lap = 0;
    GLuint buffer = 0;
  };

  struct Objects {
    GLuint vertex_array = 0;
    VertexFormat format{};
    GLuint source = 0;  // the buffer that the arrays point into
    BufferRing ring;
    std::uint64_t streamed_id = 0;
    std::map<std::uint64_t, Resident> residents;
  };

  struct Conditions {
    Objects* objects = nullptr;
    Aspects aspects = 0;
    GLuint vertex_array = 0;
    GLuint array_buffer = 0;
  };

  std::optional<Conditions> query_conditions();
  Objects& objects_of_context();
  GLuint buffer_with(const Batches& batches, bool comes_again);
  void point_arrays(GLuint buffer, const VertexFormat& format);

  Stage& stage_;
  std::map<std::weak_ptr<Context>, Objects, std::owner_less<>> objects_;
  std::optional<Conditions> conditions_;
  std::uint64_t lap_ = 0;
};

}  // namespace glreel::replay
