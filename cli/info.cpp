#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "schema/descriptions.h"
#include "schema/records.h"

namespace glreel::cli {
namespace {

using Json = nlohmann::ordered_json;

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

void print_json(const Trace& trace) {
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
  fmt::print("{}\n", report.dump(2, ' ', true, Json::error_handler_t::replace));
}

void print_text(const Trace& trace) {
  const fb::IndexT& index = trace.index();
  const auto line = [](std::string_view label, const auto& value) { fmt::print("{:12} {}\n", label, value); };
  line("program", escaped(trace.header().program));
  line("recorded by", escaped(trace.header().recorder));
  if (!index.renderer.empty()) line("driver", escaped(index.renderer + ", " + index.gl_version));
  line("size", counted(trace.file().status().st_size, "byte"));
  line("frames", fmt::group_digits(index.frames));
  line("calls", fmt::group_digits(index.calls));
  line("threads", std::max(index.threads, 1U));
  for (const auto& context : index.contexts) line(fmt::format("context {}", context->id), to_string(*context));
  for (const auto& surface : index.surfaces) line(fmt::format("surface {}", surface->id), to_string(*surface));
  if (!index.unsupported.empty()) line("unsupported", unsupported_commands(index) + "; pictures may differ on replay");
}

}  // namespace

int run(const InfoOptions& options) {
  const Trace trace(options.file);
  options.is_json ? print_json(trace) : print_text(trace);
  trace.check_whole();
  return exit_status::done;
}

}  // namespace glreel::cli
