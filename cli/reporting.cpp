#include "cli/reporting.h"

#include "schema/enum_names.h"

namespace glreel::cli {

replay::Notify warn_once(const std::shared_ptr<Warnings>& told) {
  return [told](const std::string& reason) {
    const std::string warning = "pictures may differ: " + reason;
    if (std::ranges::count(*told, warning) == 0) tell(told->emplace_back(warning));
  };
}

Question::Question(const FrameOptions& options)
    : trace(options.file), frame(trace, *platform, warn_once(), options.frame) {}

int Question::finish() const {
  trace.check_whole();
  return exit_status::done;
}

void Table::print(std::string_view indent) const {
  // One long cell must not push the rest of every row off the screen.
  constexpr std::size_t widest = 48;
  std::vector<std::size_t> widths;
  for (const auto& row : rows_) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column + 1 < row.size(); ++column) {
      if (row[column].size() <= widest) widths[column] = std::max(widths[column], row[column].size());
    }
  }
  for (const auto& row : rows_) {
    std::string line(indent);
    for (std::size_t column = 0; column < row.size(); ++column) {
      line += row[column];
      if (widths[column] > 0 || !row[column].empty())
        line.append(std::max(widths[column], row[column].size()) - row[column].size() + 2, ' ');
    }
    fmt::print("{}\n", std::string_view(line).substr(0, line.find_last_not_of(' ') + 1));
  }
}

Json json_of(const analysis::Pass& pass) {
  return {{"framebuffer", pass.name.framebuffer},
          {"surface", pass.name.framebuffer == 0 ? Json(pass.name.surface) : Json()},
          {"width", pass.target.width > 0 ? Json(pass.target.width) : Json()},
          {"height", pass.target.width > 0 ? Json(pass.target.height) : Json()},
          {"depth_bits", pass.target.depth_bits},
          {"samples", pass.target.samples}};
}

Json json_of(const analysis::DrawSummary& draw, std::size_t number, const Citations& citations) {
  return {{"draw", number},
          {"call", draw.origin.call},
          {"function", name_of(draw.function)},
          {"mode", draw.mode ? Json(mode_name(*draw.mode)) : Json()},
          {"vertices", draw.vertices},
          {"primitives", draw.primitives},
          {"instances", draw.instances},
          {"lists", draw.lists},
          {"listed_call", draw.origin.is_listed() ? Json(draw.origin.compiled) : Json()},
          {"source", citations.source(draw.origin)}};
}

}  // namespace glreel::cli
