// A display list keeps the vertices that its array draws read when it was compiled. To run such a draw outside its
// list, so does this. It also serves a draw that is put off until later.
#pragma once

#include <vector>

#include "driver/draw_vertices.h"
#include "driver/state_changes.h"
#include "replay/player.h"

namespace glreel::analysis {

class ListedArrays {
 public:
  /// Copies those elements of the arrays that are enabled now.
  ListedArrays(replay::Player& player, driver::ElementRange elements, GLsizei instances = 1, GLuint base_instance = 0);

  /// Makes the copies the only enabled arrays, until `changes` are undone.
  void bind(replay::Player& player, driver::StateChanges& changes) const;
  /// As driver::query_array would give it then.
  [[nodiscard]] std::optional<driver::ArrayState> find(ArraySlot slot) const;
  [[nodiscard]] bool holds(std::int64_t element) const {
    return element >= elements_.first && element <= elements_.last;
  }

 private:
  struct Copy {
    driver::ArrayState state;
    std::int64_t offset;
    std::vector<std::byte> bytes;
  };

  void bind_buffers(const driver::Features& features, driver::StateChanges& changes) const;

  driver::ElementRange elements_;
  std::vector<Copy> copies_;
};

}  // namespace glreel::analysis
