#include "cli/reporting.h"

#include "schema/enum_names.h"

namespace glreel::cli {

replay::Notify warn_once() {
  return [told = std::make_shared<std::set<std::string>>()](const std::string& reason) {
    if (told->insert(reason).second) tell("pictures may differ: " + reason);
  };
}

Question::Question(const FrameOptions& options)
    : trace(options.file), frame(trace, *platform, warn_once(), options.frame) {}

int Question::finish() const {
  trace.check_whole();
  return exit_status::done;
}

const FoundCall& Citations::find(std::uint64_t number) const {
  static const FoundCall missing;
  const auto found = found_.find(number);
  return found == found_.end() ? missing : found->second;
}

std::string Citations::line(std::uint64_t number) const {
  const Source* source = find(number).source();
  // A bare address says too little to be worth its room.
  return source && !(source->file.empty() && source->function.empty()) ? source->brief() : "";
}

std::string Citations::cite(std::uint64_t number) const {
  return fmt::format("call {}{}", number, line(number).empty() ? "" : " at " + line(number));
}

std::string Citations::place(const std::optional<Origin>& origin) const {
  if (!origin) return {};
  const std::uint64_t frame = find(origin->call).frame;
  return (origin->is_listed() ? cite(origin->compiled) + ", run by " : "") + cite(origin->call) +
         (frame != frame_ ? fmt::format(" in frame {}", frame) : "");
}

Json Citations::source(Origin origin) const {
  const Source* source = find(origin.compiled).source();
  return source ? or_null(source->file_and_line()) : Json();
}

Json Citations::json(const std::optional<Origin>& origin) const {
  if (!origin) return {};
  const FoundCall& call = find(origin->compiled);
  Json cited = {{"call", origin->call},
                {"frame", find(origin->call).frame},
                {"function", name_of(call.command)},
                {"text", call.text},
                {"source", source(*origin)}};
  if (origin->is_listed()) cited["listed_call"] = origin->compiled;
  if (call.stack.size() > 1) cited["stack"] = glreel::json_of(call.stack);
  return cited;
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

std::string brief(double number, int digits) { return fmt::format("{:.{}g}", number + 0.0, digits); }

std::string brief(const Json& value) {
  const auto one = [](const Json& element) {
    if (element.is_string()) return escaped(element.get<std::string>());
    return element.is_number_float() ? brief(element.get<double>(), 6) : (element.is_null() ? "none" : element.dump());
  };
  if (!value.is_array()) return one(value);
  std::string text;
  for (const Json& element : value) text += (text.empty() ? "" : " ") + one(element);
  return text;
}

std::string describe(const analysis::Pass& pass) {
  const driver::Target& target = pass.target;
  std::string text = pass.name.framebuffer != 0 ? fmt::format("framebuffer {}", pass.name.framebuffer)
                                                : fmt::format("surface {}", pass.name.surface);
  text += fmt::format(", {}x{}, {}", target.width, target.height,
                      target.depth_bits > 0 ? fmt::format("{} depth bits", target.depth_bits) : "no depth buffer");
  return target.samples > 0 ? text + ", " + counted(target.samples, "sample") : text;
}

std::string describe(const analysis::DrawSummary& draw) {
  std::string text = name_of(draw.function);
  if (draw.mode) text += fmt::format(" {}", mode_name(*draw.mode));
  if (draw.vertices > 0 || draw.primitives == 0)
    text += fmt::format(", {} {}, {}", fmt::group_digits(draw.vertices), draw.vertices == 1 ? "vertex" : "vertices",
                        counted(draw.primitives, "primitive"));
  return draw.instances != 1 ? text + ", " + counted(draw.instances, "instance") : text;
}

Json json_of(const analysis::Pass& pass) {
  return {{"framebuffer", pass.name.framebuffer},
          {"surface", pass.name.framebuffer == 0 ? Json(pass.name.surface) : Json()},
          {"width", pass.target.width},
          {"height", pass.target.height},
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
