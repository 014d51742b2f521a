#include "cli/profile_report.h"

#include "schema/call_lookup.h"
#include "schema/call_printer.h"

namespace glreel::cli {
namespace {

constexpr std::array<std::pair<const char*, unsigned>, 5> percentiles = {
    {{"min", 0}, {"p50", 50}, {"p90", 90}, {"p99", 99}, {"max", 100}}};

double frame_milliseconds(const replay::Profile& profile, unsigned percent) {
  return replay::percentile(profile.frame_seconds(), percent) * 1e3;
}

FoundCalls find_ranked_calls(const replay::Profile& profile, const Trace& trace) {
  std::set<std::uint64_t> numbers;
  for (const auto* ranking : {&profile.by_cpu(), &profile.by_gpu()}) {
    for (const replay::TimedDraw& draw : *ranking) numbers.insert(draw.call);
  }
  return find_calls(trace, numbers);
}

Json ranking_as_json(const std::vector<replay::TimedDraw>& ranking, const FoundCalls& calls) {
  Json list = Json::array();
  for (const replay::TimedDraw& draw : ranking) {
    const FoundCall& call = calls.at(draw.call);
    list.push_back({{"frame", draw.frame},
                    {"call", draw.call},
                    {"function", name_of(draw.command)},
                    {"text", call.text},
                    {"cpu_ms", draw.cpu.length * 1e3},
                    {"gpu_ms", draw.gpu.length * 1e3},
                    {"source", call.source() ? or_null(call.source()->file_and_line()) : Json()}});
  }
  return list;
}

void print_ranking(const char* by, const std::vector<replay::TimedDraw>& ranking, const FoundCalls& calls) {
  if (ranking.empty()) return;
  fmt::print("\ncostliest draws by {} time\n{:>9} {:>9} {:>6} {:>10}\n", by, "CPU, ms", "GPU, ms", "frame", "call");
  for (const replay::TimedDraw& draw : ranking) {
    const FoundCall& call = calls.at(draw.call);
    constexpr std::size_t widest = 70;
    fmt::print("{:9.3f} {:9.3f} {:6} {:10}  {}{}{}\n", draw.cpu.length * 1e3, draw.gpu.length * 1e3, draw.frame,
               draw.call, call.text.substr(0, widest), call.text.size() > widest ? "..." : "",
               call.source() ? "  // " + call.source()->brief() : "");
  }
}

}  // namespace

Json profile_as_json(const replay::Profile& profile, const Trace& trace) {
  const bool has_frames = !profile.frame_seconds().empty();
  Json frame_ms;
  for (const auto& [name, percent] : percentiles) frame_ms[name] = frame_milliseconds(profile, percent);
  const FoundCalls calls = find_ranked_calls(profile, trace);
  return {{"frame_ms", has_frames ? frame_ms : Json()},
          {"slowest_frame", has_frames ? Json(profile.slowest_frame()) : Json()},
          {"draws", profile.draws()},
          {"written_draws", profile.written_draws()},
          {"by_cpu", ranking_as_json(profile.by_cpu(), calls)},
          {"by_gpu", ranking_as_json(profile.by_gpu(), calls)}};
}

void print_profile(const replay::Profile& profile, const Trace& trace) {
  if (!profile.frame_seconds().empty()) {
    fmt::print("frame time, ms:");
    for (const auto& [name, percent] : percentiles)
      fmt::print("  {} {:.3f}", name, frame_milliseconds(profile, percent));
    fmt::print(" (frame {})\n", profile.slowest_frame());
  }
  fmt::print("timed {} one by one", counted(profile.draws(), "draw"));
  if (profile.written_draws() < profile.draws())
    fmt::print("; the file has the first {}, so choose --frames for others",
               fmt::group_digits(profile.written_draws()));
  fmt::print("\n");
  const FoundCalls calls = find_ranked_calls(profile, trace);
  print_ranking("CPU", profile.by_cpu(), calls);
  print_ranking("GPU", profile.by_gpu(), calls);
}

}  // namespace glreel::cli
