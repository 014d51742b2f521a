#include "replay/guard/list_nesting.h"

#include <span>

#include "schema/error.h"
#include "schema/limits.h"

namespace glreel::replay {

void check_list_runs(std::uint64_t runs) {
  if (runs > limits::list_runs) throw Damage("a call runs more display lists than the limit");
}

void ListNesting::define(GLuint name, Steps steps) {
  has_calls_ |= !steps.empty();
  lists_[name] = std::move(steps);
}

std::vector<GLuint> ListNesting::erase(GLuint first, GLsizei count) {
  std::vector<GLuint> names;
  for (auto list = lists_.lower_bound(first); list != lists_.end() && list->first < std::int64_t{first} + count;) {
    names.push_back(list->first);
    list = lists_.erase(list);
  }
  return names;
}

GLuint ListNesting::follow(const Steps& steps, GLuint base) const {
  std::vector<std::span<const Step>> rests = {steps};
  for (std::uint64_t runs = 0; !rests.empty();) {
    if (rests.back().empty()) {
      rests.pop_back();
      continue;
    }
    const Step step = rests.back().front();
    rests.back() = rests.back().subspan(1);
    check_list_runs(++runs);
    if (step.kind == Step::Kind::set_base) {
      base = step.value;
    } else if (rests.size() <= limits::list_nesting) {
      const auto list = lists_.find(step.value + (step.kind == Step::Kind::call_from_base ? base : 0));
      if (list != lists_.end() && !list->second.empty()) rests.emplace_back(list->second);
    }
  }
  return base;
}

}  // namespace glreel::replay
