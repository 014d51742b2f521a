#include "inspector/analysis/what_if/what_if.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <functional>

#include "inspector/analysis/what_if/setting_names.h"
#include "schema/error.h"

namespace glreel::analysis {
namespace {

/// In lower case, without spaces or GL's prefix, and with dashes for underscores.
std::string normalised(std::string_view text) {
  std::string result;
  for (const unsigned char letter : text) {
    if (!std::isspace(letter)) result += letter == '_' ? '-' : static_cast<char>(std::tolower(letter));
  }
  for (std::size_t at = 0; (at = result.find("gl-")) != std::string::npos;) result.erase(at, 3);
  return result;
}

/// Takes what comes before the separator off the text.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

template <typename T>
std::optional<T> parse_number(std::string_view text) {
  T value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

template <typename T>
using Choices = std::vector<std::pair<std::string_view, T>>;

const Choices<bool>& switches() {
  static const Choices<bool> all = {{"on", true},     {"off", false}, {"true", true},
                                    {"false", false}, {"1", true},    {"0", false}};
  return all;
}

/// Reads the value of one setting.
class Value {
 public:
  Value(std::string_view name, std::string_view text) : name_(name), text_(text) {}

  template <typename T>
  [[nodiscard]] std::optional<T> find(const Choices<T>& choices) const {
    const auto found = std::ranges::find_if(choices, [this](const auto& choice) { return choice.first == text_; });
    return found == choices.end() ? std::nullopt : std::optional(found->second);
  }
  template <typename T>
  [[nodiscard]] T choose(const Choices<T>& choices) const {
    if (const auto found = find(choices)) return *found;
    std::vector<std::string_view> names;
    for (const auto& choice : choices) names.push_back(choice.first);
    refuse(fmt::format("one of {}", fmt::join(names, ", ")));
  }
  [[nodiscard]] bool is_on() const {
    if (!find(switches())) refuse("on or off");
    return *find(switches());
  }
  [[nodiscard]] double number(std::string_view wanted, bool may_be_infinite = false) const {
    const auto value = parse_number<double>(text_);
    if (!value || std::isnan(*value) || (std::isinf(*value) && !may_be_infinite)) refuse(wanted);
    return *value;
  }
  [[nodiscard]] std::array<Value, 2> pair() const {
    std::string_view second = text_;
    const std::string_view first = take_until(second, ',');
    return {Value(name_, first), Value(name_, second)};
  }
  /// The number in a value like after-5.
  [[nodiscard]] std::optional<std::size_t> number_after(std::string_view prefix) const {
    return text_.starts_with(prefix) ? parse_number<std::size_t>(text_.substr(prefix.size())) : std::nullopt;
  }
  [[noreturn]] void refuse(std::string_view wanted) const {
    throw Error(fmt::format("--set {} cannot be {:?}; give {}", name_, text_, wanted));
  }

 private:
  std::string_view name_;
  std::string_view text_;
};

void set_blend(DrawOverride& change, const Value& value) {
  const Choices<GLenum> factors = {{"zero", GL_ZERO},           {"one", GL_ONE},
                                   {"src-alpha", GL_SRC_ALPHA}, {"one-minus-src-alpha", GL_ONE_MINUS_SRC_ALPHA},
                                   {"src-color", GL_SRC_COLOR}, {"one-minus-src-color", GL_ONE_MINUS_SRC_COLOR},
                                   {"dst-alpha", GL_DST_ALPHA}, {"one-minus-dst-alpha", GL_ONE_MINUS_DST_ALPHA},
                                   {"dst-color", GL_DST_COLOR}, {"one-minus-dst-color", GL_ONE_MINUS_DST_COLOR}};
  change.blends = value.find(switches());
  if (change.blends) return;
  if (!value.pair()[0].find(factors)) value.refuse("on, off, or two factors like src-alpha,one-minus-src-alpha");
  change.blend_function = {value.pair()[0].choose(factors), value.pair()[1].choose(factors)};
  change.blends = true;
}

void set_polygon_offset(DrawOverride& change, const Value& value) {
  const auto part = [&](std::size_t index) {
    return static_cast<float>(value.pair().at(index).number("off, or a factor and units like -1,-1"));
  };
  change.polygon_offset = value.find(switches()) == false ? std::array{0.0F, 0.0F} : std::array{part(0), part(1)};
}

void set_depth_clear(DrawOverride& change, const Value& value) {
  change.clears_depth = value.find<bool>({{"on", true}, {"off", false}, {"true", true}, {"false", false}});
  if (!change.clears_depth) change.depth_clear_value = value.number("on, off, or a value from 0 to 1");
  change.clears_depth = change.clears_depth.value_or(true);
}

void set_order(DrawOverride& change, const Value& value) {
  change.after = value.number_after("after-");
  change.order = value.find<DrawOrder>({{"last", DrawOrder::last}, {"back-to-front", DrawOrder::back_to_front}});
  if (!change.after && !change.order) value.refuse("last, back-to-front, or a place like after-5 or before-2");
}

/// A draw comes before others if they come after it.
DrawOverride move_before(std::size_t first, std::string_view draws) {
  const auto moved = parse_number<std::size_t>(draws);
  if (!moved || *moved <= first)
    throw Error(
        fmt::format("--set order=before-{0} needs one later draw, as in order=before-{0}@{1}", first, first + 1));
  DrawOverride change{.after = moved};
  change.draws.add(first, *moved - 1);
  return change;
}

using DrawSetter = std::function<void(DrawOverride&, const Value&)>;

const std::map<std::string_view, DrawSetter>& draw_settings() {
  static const std::map<std::string_view, DrawSetter> all = {
      {"draw", [](auto& change, const Value& value) { change.is_drawn = value.is_on(); }},
      {"depth-test", [](auto& change, const Value& value) { change.tests_depth = value.is_on(); }},
      {"depth-mask", [](auto& change, const Value& value) { change.writes_depth = value.is_on(); }},
      {"depth-func",
       [](auto& change, const Value& value) {
         change.depth_function = value.choose<GLenum>({{"never", GL_NEVER},
                                                       {"less", GL_LESS},
                                                       {"equal", GL_EQUAL},
                                                       {"lequal", GL_LEQUAL},
                                                       {"greater", GL_GREATER},
                                                       {"notequal", GL_NOTEQUAL},
                                                       {"gequal", GL_GEQUAL},
                                                       {"always", GL_ALWAYS}});
       }},
      {"near", [](auto& change, const Value& value) { change.near_plane = value.number("a distance"); }},
      {"far", [](auto& change, const Value& value) { change.far_plane = value.number("a distance, or inf", true); }},
      {"cull",
       [](auto& change, const Value& value) {
         change.culled_face = value.choose<GLenum>({{"off", GL_NONE},
                                                    {"on", GL_BACK},
                                                    {"back", GL_BACK},
                                                    {"front", GL_FRONT},
                                                    {"front-and-back", GL_FRONT_AND_BACK}});
       }},
      {"front-face",
       [](auto& change, const Value& value) {
         change.front_face = value.choose<GLenum>({{"ccw", GL_CCW}, {"cw", GL_CW}});
       }},
      {"blend", set_blend},
      {"depth-clear", set_depth_clear},
      {"invert", [](auto& change, const Value& value) { change.inverts = value.is_on(); }},
      {"normalize", [](auto& change, const Value& value) { change.normalizes = value.is_on(); }},
      {"stretch", [](auto& change, const Value& value) { change.stretch = value.number("a factor"); }},
      {"polygon-offset", set_polygon_offset},
      {"order", set_order}};
  return all;
}

/// GL's own names for some settings.
std::string_view plain_name(std::string_view name) {
  if (name == "depth-writemask") return "depth-mask";
  return name == "cull-face" ? "cull" : name;
}

}  // namespace

std::set<std::string_view> setting_names() {
  std::set<std::string_view> names = {"depth-bits"};
  for (const auto& each : draw_settings()) names.insert(each.first);
  return names;
}

void NumberSet::add(std::uint64_t first, std::uint64_t last) {
  const auto from = std::ranges::lower_bound(ranges_, first, {}, [](const auto& range) { return range.second; });
  const auto to = std::ranges::upper_bound(ranges_, last, {}, [](const auto& range) { return range.first; });
  const std::pair joined = from == to ? std::pair(first, last)
                                      : std::pair(std::min(first, from->first), std::max(last, std::prev(to)->second));
  ranges_.insert(ranges_.erase(from, to), joined);
}

void NumberSet::add_list(std::string_view text, std::string_view what) {
  const std::string tight = normalised(text);
  std::string_view rest = tight;
  do {
    const std::string_view range = take_until(rest, ',');
    const std::size_t dash = range.find('-');
    const auto first = parse_number<std::uint64_t>(range.substr(0, dash));
    const auto last = dash == std::string_view::npos ? first : parse_number<std::uint64_t>(range.substr(dash + 1));
    if (!first || !last || *last < *first)
      throw Error(fmt::format("{:?} is no list of {}; write one like 12,40-45", text, what));
    add(*first, *last);
  } while (!rest.empty());
}

bool NumberSet::contains(std::uint64_t number) const {
  const auto found = std::ranges::lower_bound(ranges_, number, {}, [](const auto& range) { return range.second; });
  return found != ranges_.end() && found->first <= number;
}

void WhatIf::set(std::string_view setting) {
  const std::string tight = normalised(setting);
  std::string_view draws = tight;
  const std::string_view name = plain_name(take_until(draws, '='));
  const Value value(name, take_until(draws, '@'));
  const bool is_for_draws = tight.find('@') != std::string::npos;
  if (name == "depth-bits") {
    depth_bits = value.choose<int>({{"0", 0}, {"16", 16}, {"24", 24}, {"32", 32}});
    if (is_for_draws) throw Error("--set depth-bits is for the whole frame; leave out the @");
    return;
  }
  if (const auto first = name == "order" ? value.number_after("before-") : std::nullopt)
    return overrides.push_back(move_before(*first, draws));
  const auto known = draw_settings().find(name);
  if (known == draw_settings().end())
    throw Error(fmt::format("--set knows no {:?}; choose one of {}", name, fmt::join(setting_names(), ", ")));
  DrawOverride change;
  known->second(change, value);
  if (is_for_draws) change.draws.add_list(draws, "draws");
  if (is_for_draws && change.clears_depth == false)
    throw Error("--set depth-clear=off is for the whole frame; leave out the @");
  if (change.clears_depth && !is_for_draws) {
    std::tie(clears_depth, depth_clear_value) = std::tie(change.clears_depth, change.depth_clear_value);
  } else {
    overrides.push_back(std::move(change));
  }
}

DrawOverride WhatIf::override_for(std::size_t draw) const {
  DrawOverride all;
  for (const DrawOverride& change : overrides) {
    if (!change.draws.empty() && !change.draws.contains(draw)) continue;
    const auto take = [&](auto... members) {
      ((all.*members = change.*members ? change.*members : all.*members), ...);
    };
    using Own = DrawOverride;
    take(&Own::is_drawn, &Own::tests_depth, &Own::writes_depth, &Own::blends, &Own::depth_function, &Own::front_face,
         &Own::culled_face, &Own::blend_function, &Own::polygon_offset, &Own::near_plane, &Own::far_plane, &Own::order,
         &Own::normalizes, &Own::inverts, &Own::clears_depth, &Own::depth_clear_value, &Own::stretch, &Own::after);
  }
  return all;
}

}  // namespace glreel::analysis
