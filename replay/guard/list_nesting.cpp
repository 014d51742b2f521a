#include "replay/guard/list_nesting.h"

#include <optional>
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

template <typename Enter>
void ListNesting::walk(const Steps& steps, Enter enter) const {
  std::vector<std::span<const Step>> rests = {steps};
  for (std::uint64_t runs = 0; !rests.empty();) {
    if (rests.back().empty()) {
      rests.pop_back();
      continue;
    }
    const Step step = rests.back().front();
    rests.back() = rests.back().subspan(1);
    check_list_runs(++runs);
    const std::optional<GLuint> name = enter(step, rests.size());
    const auto list = name ? lists_.find(*name) : lists_.end();
    if (list != lists_.end() && !list->second.empty()) rests.emplace_back(list->second);
  }
}

GLuint ListNesting::follow(const Steps& steps, GLuint base) const {
  walk(steps, [&base](Step step, std::size_t depth) -> std::optional<GLuint> {
    if (step.kind == Step::Kind::set_base) base = step.value;
    if (step.kind == Step::Kind::set_base || depth > limits::list_nesting) return std::nullopt;
    return step.value + (step.kind == Step::Kind::call_from_base ? base : 0);
  });
  return base;
}

bool ListNesting::is_complete(const Steps& steps, const std::function<bool(GLuint)>& is_reserved) const {
  bool has_gap = false;
  walk(steps, [&](Step step, std::size_t depth) -> std::optional<GLuint> {
    if (step.kind == Step::Kind::set_base) return std::nullopt;
    has_gap = has_gap || depth > limits::list_nesting || (!lists_.contains(step.value) && !is_reserved(step.value));
    return has_gap ? std::nullopt : std::optional(step.value);
  });
  return !has_gap;
}

}  // namespace glreel::replay
