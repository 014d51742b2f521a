#include "inspector/diagnosis/finding.h"

#include <fmt/format.h>

#include <algorithm>

namespace glreel::diagnosis {

std::vector<Kind> Diagnosis::checked() const {
  std::vector<Kind> kinds;
  for (std::size_t number = 0; number < kind_names.size() && !frames.empty(); ++number) {
    const auto kind = static_cast<Kind>(number);
    if (std::ranges::none_of(unjudged, [kind](const Unjudged& each) { return each.kinds.contains(kind); }))
      kinds.push_back(kind);
  }
  return kinds;
}

std::string list_numbers(const std::set<std::uint64_t>& numbers) {
  std::string text;
  for (auto first = numbers.begin(); first != numbers.end();) {
    auto last = first;
    while (std::next(last) != numbers.end() && *std::next(last) == *last + 1) ++last;
    text += (text.empty() ? "" : ",") + (first == last ? fmt::to_string(*first) : fmt::format("{}-{}", *first, *last));
    first = std::next(last);
  }
  return text;
}

driver::ColorImage picture_of_affected(const Finding& finding) {
  driver::ColorImage marked = finding.picture;
  for (std::size_t index = 0; index < marked.pixels.size(); ++index) {
    driver::Rgba& pixel = marked.pixels[index];
    const auto grey = static_cast<std::uint8_t>(24 + (pixel[0] + 2 * pixel[1] + pixel[2]) / 6);
    const bool is_affected = !finding.affected.empty() && finding.affected.pixels[index] != 0;
    pixel = is_affected ? driver::Rgba{255, 0, 255, 255} : driver::Rgba{grey, grey, grey, 255};
  }
  return marked;
}

}  // namespace glreel::diagnosis
