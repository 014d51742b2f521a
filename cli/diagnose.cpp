#include <fmt/ranges.h>

#include "inspector/diagnosis/diagnose.h"

#include <unistd.h>

#include "cli/reporting.h"
#include "inspector/report/findings.h"
#include "replay/png.h"
#include "replay/snapshot_folder.h"

namespace glreel::cli {
namespace {

using diagnosis::Diagnosis;
using diagnosis::Finding;
using report::citations_for;

/// One line of a terminal, which is written over and in the end wiped.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { show(""); }

  void show(const std::string& text) const {
    if (is_terminal_) std::fprintf(stderr, "\x1b[K%s\r", text.c_str());
  }

 private:
  bool is_terminal_ = isatty(STDERR_FILENO) != 0;
};

void print_as_text(const Trace& trace, const Finding& finding) {
  const Citations citations = citations_for(trace, finding);
  const auto say = [](const std::string& line) { fmt::print("     {}\n", line); };
  fmt::print("{:4} {}  {}{}{}\n", finding.is_bug ? "bug" : "note", name_of(finding.kind),
             finding.frame ? fmt::format("frame {}", *finding.frame) : "after the last frame",
             finding.draw ? ", " + report::describe(*finding.draw, citations) : "",
             finding.pixels > 0 ? "  (" + counted(finding.pixels, "pixel") + ")" : "");
  say(report::message_of(finding, citations));
  if (!finding.draw || finding.draw->origin != finding.blamed) {
    const std::string text = citations.text(finding.blamed);
    say(fmt::format("Cause: {}, {}.", text.size() <= 60 ? text : text.substr(0, text.find('(')),
                    citations.place(finding.blamed)));
  }
  std::ranges::for_each(report::advice_for(finding), say);
  fmt::print("\n");
}

void print_kinds(const std::string& heading, std::span<const char* const> names) {
  constexpr std::size_t in_a_line = 5;
  fmt::print("{}:\n", heading);
  for (std::size_t first = 0; first < names.size(); first += in_a_line)
    fmt::print("  {}\n", fmt::join(names.subspan(first, std::min(in_a_line, names.size() - first)), " "));
}

void print_summary(const Trace& trace, const Diagnosis& diagnosis) {
  const auto bugs = static_cast<std::size_t>(std::ranges::count(diagnosis.findings, true, &Finding::is_bug));
  const std::size_t notes = diagnosis.findings.size() - bugs;
  const std::string frames =
      diagnosis.frames.empty()
          ? "There is no frame to examine."
          : fmt::format("Examined {} in {} {}, of {}.", counted(diagnosis.draws, "draw"),
                        diagnosis.frames.size() == 1 ? "frame" : "frames",
                        diagnosis::list_numbers({diagnosis.frames.begin(), diagnosis.frames.end()}),
                        counted(trace.index().frames, "frame"));
  fmt::print("{}{}. {}\n", bugs == 0 ? "No bugs found" : counted(bugs, "bug"),
             notes == 0 ? "" : ", " + counted(notes, "note"), frames);
  const std::vector<diagnosis::Kind> checked = diagnosis.checked();
  if (bugs == 0 && !checked.empty()) print_kinds("Checked for", report::names_of(checked));
  for (const diagnosis::Unjudged& unjudged : diagnosis.unjudged)
    print_kinds("Not checked in " + report::describe(unjudged), report::names_of(unjudged.kinds));
}

Json json_of(const std::vector<diagnosis::Unjudged>& all) {
  Json entries = Json::array();
  for (const diagnosis::Unjudged& each : all) {
    entries.push_back({{"frame", each.frame},
                       {"draws", each.draws},
                       {"kinds", report::names_of(each.kinds)},
                       {"reason", each.reason},
                       {"frames", each.frames}});
  }
  return entries;
}

Json json_of(const Trace& trace, const Finding& finding) {
  const Citations citations = citations_for(trace, finding);
  const auto of_draw = [&](const std::optional<diagnosis::NamedDraw>& draw) {
    return draw ? Json{{"draw", draw->number}, {"call", draw->origin.call}, {"source", citations.source(draw->origin)}}
                : Json();
  };
  return {{"kind", name_of(finding.kind)},
          {"severity", finding.is_bug ? "bug" : "note"},
          {"frame", finding.frame.value_or(trace.index().frames)},
          {"call", finding.blamed.compiled},
          {"message", report::message_of(finding, citations)},
          {"fix", finding.fix},
          {"pixels", finding.pixels},
          {"source", citations.source(finding.blamed)},
          {"cause", citations.json(finding.blamed)},
          {"draw", finding.draw ? Json(finding.draw->number) : Json()},
          {"drawn_by", of_draw(finding.draw)},
          {"other", of_draw(finding.other)},
          {"frames", finding.frames},
          {"effects", report::names_of(finding.effects)},
          {"repeats", finding.repeats},
          {"fix_works", or_null(finding.is_cured)},
          {"replay_options", finding.replay_options}};
}

/// Returns the files by what they show.
Json write_pictures(const std::filesystem::path& folder, std::size_t rank, const Finding& finding) {
  Json files = Json::object();
  const auto write = [&](const char* part, const driver::ColorImage& picture) {
    const std::filesystem::path path = folder / fmt::format("{:02}-{}.{}.png", rank, name_of(finding.kind), part);
    replay::write_png(path, picture);
    files[part] = path.string();
  };
  if (!finding.picture.empty()) write("frame", finding.picture);
  if (!finding.affected.empty()) write("affected", picture_of_affected(finding));
  if (!finding.fixed.empty()) write("fixed", finding.fixed);
  return files;
}

}  // namespace

int run(const DiagnoseOptions& options) {
  const Trace trace(options.file);
  const auto chosen = choose_frames(options.frames, trace);
  if (!options.pictures.empty()) replay::make_folder(options.pictures);
  const auto platform = replay::open_headless_platform(trace.index().renderer);
  replay::Seeker seeker(trace, *platform, warn_once());
  const Diagnosis diagnosis = diagnosis::diagnose(
      seeker, chosen, [line = std::make_shared<ProgressLine>()](const std::string& text) { line->show(text); });

  Json findings = Json::array();
  for (const Finding& finding : diagnosis.findings) {
    findings.push_back(options.is_json ? json_of(trace, finding) : Json());
    if (!options.pictures.empty())
      findings.back()["pictures"] = write_pictures(options.pictures, findings.size(), finding);
    if (!options.is_json) print_as_text(trace, finding);
  }
  options.is_json ? print_json({{"findings", findings},
                                {"examined_frames", diagnosis.frames},
                                {"examined_draws", diagnosis.draws},
                                {"checked", report::names_of(diagnosis.checked())},
                                {"unjudged", json_of(diagnosis.unjudged)}})
                  : print_summary(trace, diagnosis);
  if (diagnosis.damage) std::rethrow_exception(diagnosis.damage);
  trace.check_whole();
  return std::ranges::any_of(diagnosis.findings, &Finding::is_bug) ? exit_status::differs : exit_status::done;
}

}  // namespace glreel::cli
