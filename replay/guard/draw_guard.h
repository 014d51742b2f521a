// Keeps draws inside their arrays, wherever the driver reads those through a plain pointer: always in client memory,
// and in a buffer object for glArrayElement and while it compiles a list.
//
// Otherwise a draw may run past the end of a buffer. Programs do that, and drivers bound it themselves.
#pragma once

#include "driver/draw_vertices.h"
#include "driver/state_changes.h"

namespace glreel::replay {

struct Context;

class DrawGuard {
 public:
  explicit DrawGuard(Context& context) : context_(context) {}

  bool allows(const ArrayDraw& draw);
  bool allows(const IndirectDraw& draw);
  /// For a draw whose vertices are not known.
  bool allows_any_vertex();
  bool allows_element(GLint element);
  /// For glDrawRangeElements, after which a driver may copy the whole range.
  void narrow(GLuint& start, GLuint& end, GLint base_vertex) const;

  /// GL cannot be asked inside a block, so this comes before any call that may start one.
  void prepare_for_elements();
  void note_render_mode() { has_render_modes_ = true; }
  /// The caller has enabled arrays of its own, which hold these elements, until `changes` are undone.
  void borrow(driver::ElementRange elements, driver::StateChanges& changes);

 private:
  [[nodiscard]] std::uint64_t changes() const;
  [[nodiscard]] std::int64_t last_client_element() const;
  [[nodiscard]] bool is_plainly_inside(const ArrayDraw& draw) const;
  [[nodiscard]] bool has_indices_inside(const ArrayDraw& draw) const;
  [[nodiscard]] bool reads_client_memory() const;
  [[nodiscard]] std::int64_t last_element(bool counts_buffers) const;

  Context& context_;
  bool has_render_modes_ = false;
  driver::ElementRange elements_;  // that glArrayElement may name
  std::optional<std::uint64_t> elements_known_at_;
};

}  // namespace glreel::replay
