#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/reporting.h"
#include "schema/call_lookup.h"
#include "schema/descriptions.h"
#include "schema/records.h"

namespace glreel::cli {
namespace {

Json json_of(const fb::SurfaceT& surface) {
  const fb::FormatT& format = *surface.format;
  return {{"id", surface.id},
          {"kind", fb::EnumNameSurfaceKind(surface.kind)},
          {"width", surface.width},
          {"height", surface.height},
          {"color_bits", {format.red, format.green, format.blue, format.alpha}},
          {"depth_bits", format.depth},
          {"stencil_bits", format.stencil},
          {"samples", format.samples},
          {"accumulation_bits", format.accumulation},
          {"double_buffered", format.double_buffered},
          {"srgb", format.srgb}};
}

Json json_of(const fb::ContextT& context) {
  return {{"id", context.id},
          {"share_group", context.share_group},
          {"window_system", fb::EnumNameWindowSystem(context.window_system)},
          {"profile", fb::EnumNameProfile(context.profile)},
          {"version", fmt::format("{}.{}", context.major_version, context.minor_version)}};
}

std::uint64_t sites_with_lines(const fb::IndexT& index) {
  return std::ranges::count_if(index.sites, [](const fb::Site& site) { return site.file() != 0; });
}

/// The commonest first.
std::vector<const fb::CountT*> calls_by_name(const fb::IndexT& index) {
  std::vector<const fb::CountT*> counts;
  for (const auto& count : index.commands) counts.push_back(count.get());
  std::ranges::stable_sort(counts, std::greater(), &fb::CountT::count);
  return counts;
}

void add_contents(Json& report, const fb::IndexT& index) {
  Json::object_t calls;
  for (const fb::CountT* entry : calls_by_name(index)) calls.emplace_back(entry->name, entry->count);
  report["calls_by_name"] = calls;
  const fb::SizesT* sizes = index.sizes.get();
  report["sizes"] = sizes ? Json{{"calls", sizes->calls},
                                 {"calls_stored", sizes->stored_chunks},
                                 {"blobs", sizes->blobs},
                                 {"blobs_stored", sizes->stored_parts}}
                          : Json();
  report["objects"] = Json::array();
  for (const auto& census : index.objects)
    report["objects"].push_back({{"kind", census->kind},
                                 {"made", census->made},
                                 {"never_deleted", census->never_deleted},
                                 {"examples", census->examples}});
  report["sites"] = index.sites.size();
  report["sites_with_lines"] = sites_with_lines(index);
}

void print_contents(const fb::IndexT& index, bool shows_all) {
  constexpr std::size_t most_names = 12;
  Table objects;
  if (!index.objects.empty()) objects.add({""});
  if (!index.objects.empty()) objects.add({"objects", "made", "never deleted", ""});
  for (const auto& census : index.objects) {
    objects.add({"  " + escaped(census->kind), fmt::to_string(fmt::group_digits(census->made)),
                 fmt::to_string(fmt::group_digits(census->never_deleted)),
                 census->examples.empty()
                     ? ""
                     : fmt::format("({}{})", fmt::join(census->examples, ", "),
                                   census->never_deleted > census->examples.size() ? ", ..." : "")});
  }
  objects.print();
  const auto counts = calls_by_name(index);
  const std::size_t shown = shows_all ? counts.size() : std::min(counts.size(), most_names);
  fmt::print("\ncalls by name\n");
  for (const fb::CountT* entry : std::span(counts).first(shown))
    fmt::print("  {:>13}  {}\n", fmt::to_string(fmt::group_digits(entry->count)), escaped(entry->name));
  if (shown < counts.size()) fmt::print("  and {} more, which --all shows\n", counts.size() - shown);
}

void print_as_json(const Trace& trace) {
  const fb::IndexT& index = trace.index();
  Json report = {{"program", trace.header().program},
                 {"recorder", trace.header().recorder},
                 {"renderer", index.renderer},
                 {"gl_version", index.gl_version},
                 {"bytes", trace.file().status().st_size},
                 {"frames", index.frames},
                 {"calls", index.calls},
                 {"threads", std::max(index.threads, 1U)},
                 {"contexts", Json::array()},
                 {"surfaces", Json::array()},
                 {"unsupported", Json::object()},
                 {"damage", trace.damage() ? Json(*trace.damage()) : Json()}};
  for (const auto& context : index.contexts) report["contexts"].push_back(json_of(*context));
  for (const auto& surface : index.surfaces) report["surfaces"].push_back(json_of(*surface));
  for (const auto& entry : index.unsupported) report["unsupported"][entry->name] = entry->count;
  report["unfinished_calls"] = Json::array();
  visit_calls(trace, index.unfinished_calls, [&report](std::uint64_t number, const FoundCall& call) {
    const auto source = call.source() ? call.source()->file_and_line() : std::nullopt;
    report["unfinished_calls"].push_back({{"call", number},
                                          {"frame", call.frame},
                                          {"function", name_of(call.command)},
                                          {"text", call.text},
                                          {"source", source ? Json(*source) : Json()}});
  });
  add_contents(report, index);
  print_json(report);
}

void print_as_text(const Trace& trace) {
  const fb::IndexT& index = trace.index();
  const auto line = [](std::string_view label, const auto& value) { fmt::print("{:12} {}\n", label, value); };
  line("program", escaped(trace.header().program));
  line("recorded by", escaped(trace.header().recorder));
  if (!index.renderer.empty()) line("driver", escaped(index.renderer + ", " + index.gl_version));
  line("size", counted(trace.file().status().st_size, "byte"));
  if (const auto& sizes = index.sizes) {
    line("  in calls",
         fmt::format("{}, from {}", fmt::group_digits(sizes->stored_chunks), fmt::group_digits(sizes->calls)));
    line("  in blobs",
         fmt::format("{}, from {}", fmt::group_digits(sizes->stored_parts), fmt::group_digits(sizes->blobs)));
  }
  line("frames", fmt::group_digits(index.frames));
  line("calls", fmt::group_digits(index.calls));
  line("threads", std::max(index.threads, 1U));
  for (const auto& [command, call] : unfinished_calls(trace)) line("ended inside", call);
  if (!index.sites.empty()) {
    line("sources", fmt::format("{} of {} with a line{}", sites_with_lines(index), counted(index.sites.size(), "site"),
                                sites_with_lines(index) == 0 ? "; build the program with -g to get them" : ""));
  }
  for (const auto& context : index.contexts) line(fmt::format("context {}", context->id), to_string(*context));
  for (const auto& surface : index.surfaces) line(fmt::format("surface {}", surface->id), to_string(*surface));
  if (!index.unsupported.empty()) line("unsupported", unsupported_commands(index) + "; pictures may differ on replay");
}

}  // namespace

int run(const InfoOptions& options) {
  const Trace trace(options.file);
  options.is_json ? print_as_json(trace) : print_as_text(trace);
  if (!options.is_json) print_contents(trace.index(), options.shows_all);
  trace.check_whole();
  return exit_status::done;
}

}  // namespace glreel::cli
