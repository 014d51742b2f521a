// Which display lists of a share group call which. A driver limits only the depth, so a list that calls itself twice
// would run 2^64 times.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <vector>

#include "schema/gl_types.h"

namespace glreel::replay {

/// Throws Damage if one call runs more lists than the limit.
void check_list_runs(std::uint64_t runs);

class ListNesting {
 public:
  struct Step {
    enum class Kind : std::uint8_t { call, call_from_base, set_base };
    Kind kind;
    GLuint value;
  };
  using Steps = std::vector<Step>;

  void define(GLuint name, Steps steps);
  /// Returns the names of those that there were.
  std::vector<GLuint> erase(GLuint first, GLsizei count);
  /// Otherwise nothing needs checking.
  [[nodiscard]] bool has_calls() const { return has_calls_; }
  /// Follows the steps as the driver will, under check_list_runs. Returns the list base that they leave.
  [[nodiscard]] GLuint follow(const Steps& steps, GLuint base) const;
  /// Whether the steps lead only to lists that exist, and end within the limit on nesting, if the base is ignored.
  [[nodiscard]] bool is_complete(const Steps& steps, const std::function<bool(GLuint)>& is_reserved) const;

 private:
  /// `enter` gets each step and its depth, and returns the list to go into, if any.
  template <typename Enter>
  void walk(const Steps& steps, Enter enter) const;

  std::map<GLuint, Steps> lists_;
  bool has_calls_ = false;
};

}  // namespace glreel::replay
