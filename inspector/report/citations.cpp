#include "inspector/report/citations.h"

#include <fmt/format.h>

namespace glreel::report {

void Citations::look_up(std::set<std::uint64_t> numbers) {
  std::erase_if(numbers, [this](std::uint64_t number) { return found_.contains(number); });
  found_.merge(find_calls(trace_, numbers));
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

}  // namespace glreel::report
