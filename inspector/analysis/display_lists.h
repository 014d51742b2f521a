// A copy of every display list, kept beside the driver's, so that a list can be run call by call.
#pragma once

#include <map>

#include "inspector/analysis/draw.h"

namespace glreel::analysis {

struct DisplayList {
  CallBuffer calls;
  std::vector<std::uint64_t> numbers;  // of those calls in the trace
  /// By the position of an array draw, or of the glEnd of a block with glArrayElement.
  std::map<std::size_t, Geometry> geometries;
};

class DisplayLists {
 public:
  explicit DisplayLists(replay::Player& player) : player_(player) {}

  /// For each call of the trace, after it has been executed.
  void observe(Call call, std::uint64_t number) {
    const Command command = call.command();
    if (!open_.empty() || command == Command::glNewList || command == Command::glDeleteLists) update(call, number);
  }

  /// The name of the list that the current context is compiling, or 0.
  [[nodiscard]] GLuint open_list() const;
  /// In the current context; null if there is none.
  [[nodiscard]] std::shared_ptr<const DisplayList> find(GLuint name) const;

 private:
  struct OpenList {
    GLuint name = 0;
    std::shared_ptr<DisplayList> list = std::make_shared<DisplayList>();
    driver::ElementRange block_elements;
  };

  void update(Call call, std::uint64_t number);
  void compile(OpenList& open, Call call, std::uint64_t number);
  [[nodiscard]] GLuint share_group() const { return player_.stage().context().shared->id; }

  replay::Player& player_;
  std::map<const replay::Context*, OpenList> open_;
  std::map<std::pair<GLuint, GLuint>, std::shared_ptr<const DisplayList>> lists_;  // by share group and name
};

}  // namespace glreel::analysis
