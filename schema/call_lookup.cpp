#include "schema/call_lookup.h"

#include "schema/call_printer.h"

namespace glreel {
namespace {

std::string_view last_part(std::string_view path) { return path.substr(path.rfind('/') + 1); }

/// Without its parameters.
std::string_view plain_name(std::string_view function) {
  constexpr std::string_view unnamed = "(anonymous namespace)::";
  if (const std::size_t at = function.rfind(unnamed); at != std::string_view::npos)
    function.remove_prefix(at + unnamed.size());
  return function.substr(0, function.find('('));
}

std::string one_line(Call call) {
  constexpr std::size_t longest = 400;
  std::string text = to_string(call);
  const std::size_t end = std::min(text.find('\n'), longest);
  return end < text.size() ? text.substr(0, end) + "...)" : text;
}

}  // namespace

std::optional<std::string> Source::file_and_line() const {
  return file.empty() ? std::nullopt : std::optional(fmt::format("{}:{}", file, line));
}

std::string Source::brief() const {
  if (!file.empty()) return fmt::format("{}:{}", escaped(last_part(file)), line);
  if (!function.empty()) return escaped(plain_name(function));
  return fmt::format("{}+{:#x}", escaped(last_part(module)), offset);
}

std::vector<Source> sources_of(const fb::IndexT& index, std::optional<Word> site) {
  constexpr std::size_t deepest = 256;
  const auto text = [&index](Word position) {
    return position < index.texts.size() ? std::string_view(index.texts[position]) : std::string_view();
  };
  std::vector<Source> stack;
  for (Word position = site.value_or(~Word{0}); position < index.sites.size() && stack.size() < deepest;) {
    const fb::Site& known = index.sites[position];
    stack.push_back({text(known.binary()), text(known.function()), text(known.file()), known.offset(), known.line()});
    position = known.caller() - 1;
  }
  return stack;
}

Json json_of(const std::vector<Source>& stack) {
  Json places = Json::array();
  for (const Source& source : stack) {
    places.push_back({{"source", or_null(source.file_and_line())},
                      {"function", source.function.empty() ? Json() : Json(source.function)},
                      {"module", source.module},
                      {"offset", source.offset}});
  }
  return places;
}

std::optional<Word> SiteCursor::site_of(const Chunk& chunk, std::uint64_t call) {
  if (std::exchange(first_call_, chunk.first_call) != chunk.first_call ||
      call < passed_call_ + (position_ > 0 ? 1 : 0)) {
    position_ = 0;
    passed_call_ = chunk.first_call;
  }
  for (; position_ + 1 < chunk.sites.size() && passed_call_ + chunk.sites[position_] <= call; position_ += 2) {
    if (passed_call_ + chunk.sites[position_] == call) return chunk.sites[position_ + 1];
    passed_call_ += chunk.sites[position_];
  }
  return std::nullopt;
}

FoundCalls find_calls(const Trace& trace, const std::set<std::uint64_t>& numbers) {
  FoundCalls found;
  visit_calls(trace, std::vector(numbers.begin(), numbers.end()),
              [&found](std::uint64_t number, FoundCall call) { found[number] = std::move(call); });
  return found;
}

void visit_calls(const Trace& trace, std::span<const std::uint64_t> numbers,
                 const std::function<void(std::uint64_t, FoundCall)>& visit) {
  const auto& entries = trace.index().chunks;
  ChunkReader reader(trace.file());
  SiteCursor sites;
  for (auto wanted = numbers.begin(); wanted != numbers.end();) {
    const auto after = std::ranges::upper_bound(entries, *wanted, {}, &fb::ChunkEntry::first_call);
    if (after == entries.begin()) break;
    const auto chunk = reader.read(*std::prev(after), BlobLoading::when_used);
    const auto first_wanted = wanted;
    std::uint64_t number = chunk->first_call;
    std::uint64_t frame = chunk->first_frame;
    for (Calls rest = chunk->calls(); !rest.empty() && wanted != numbers.end(); ++number) {
      const Call call = rest.take_first();
      if (number == *wanted) {
        visit(*wanted++,
              {frame, call.command(), one_line(call), sources_of(trace.index(), sites.site_of(*chunk, number))});
      }
      if (ends_frame(call.command())) ++frame;
    }
    if (wanted == first_wanted) break;
  }
}

}  // namespace glreel
