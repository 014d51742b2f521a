// Draws that are made later than the program made them, each with the state, uniforms and vertices that it had.
// What textures hold is not kept.
#pragma once

#include "inspector/analysis/resources.h"
#include "inspector/analysis/uniforms.h"
#include "inspector/analysis/what_if/what_if.h"

namespace glreel::analysis {

class PostponedDraws {
 public:
  explicit PostponedDraws(Walker& walker) : walker_(walker) {}

  /// For the draw that is next, which is then to be passed.
  void add(const Draw& draw, DrawOrder order);
  [[nodiscard]] bool empty() const { return draws_.empty(); }
  [[nodiscard]] bool are_all_in_perspective() const { return are_all_in_perspective_; }
  /// Makes them, in the context that they were added in, and leaves its state as it was. Those that go back to front
  /// come first, sorted primitive by primitive, or draw by draw if there are very many.
  void flush(DrawWatcher& watcher);

 private:
  struct Postponed {
    Draw draw;
    std::vector<StateValue> state;
    std::vector<std::pair<const Program*, UniformValues>> uniforms;
  };

  struct Piece {
    double distance = 0;
    std::size_t draw = 0;
    std::uint64_t first = 0;
    std::uint64_t count = 0;  // of primitives; 0 for the whole draw
  };

  /// Leaves one for each draw.
  void join_pieces();

  Walker& walker_;
  std::vector<Postponed> draws_;
  std::vector<Piece> pieces_;
  bool are_all_in_perspective_ = true;
};

}  // namespace glreel::analysis
