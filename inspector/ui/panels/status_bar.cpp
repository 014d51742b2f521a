// Progress, notices, and what has gone wrong.
#include <fmt/ranges.h>

#include "inspector/ui/panels/parts.h"
#include "schema/call_printer.h"

namespace glreel::ui {
namespace {

using session::Clock;

void show_progress(Workspace& workspace) {
  const auto reached = workspace.frames.frame_reached();
  const std::uint64_t goal = workspace.playhead();
  const bool is_seeking = reached && *reached < goal;
  ImGui::ProgressBar(is_seeking ? static_cast<float>(*reached) / static_cast<float>(goal) : 1,
                     {10 * em(), ImGui::GetFrameHeight()}, "");
  if (button("Cancel", "Stops the replay (Escape)")) workspace.cancel();
  ImGui::SameLine();
  label(is_seeking ? fmt::format("At frame {} on the way to {}", *reached, goal)
                   : fmt::format("Replaying frame {}, for {:.0f} s now", goal, workspace.frames.seconds_at_work()),
        color::text);
}

void show_crash(Workspace& workspace, const session::Crash& crash) {
  const session::Citation* call = crash.call ? workspace.frames.ask(session::CiteQuery{*crash.call}).fresh() : nullptr;
  if (!crash.call) {
    wrapped(fmt::format("The replay has ended ({}). It starts again when it is needed.", crash.how), color::warning);
  } else {
    wrapped(
        fmt::format("The replay has ended ({}) in call {}{}.", crash.how, *crash.call,
                    call ? fmt::format(", {}{}", call->text, call->place() ? " at " + call->place()->label : "") : ""),
        color::warning);
  }
  if (button("Try again", {}, Flow::new_line)) {
    workspace.frames.forget_crash();
    workspace.frames.try_again();
  }
  if (call && call->place() && button("Show the line")) workspace.cited = *call;
}

}  // namespace

void show_status(Workspace& workspace) {
  // Shorter work would only make the bar flicker.
  constexpr double patience = 0.3;
  if (workspace.frames.work()) screen().wake_in(std::max(patience - workspace.frames.seconds_at_work(), 0.1));
  if (workspace.frames.work() && workspace.frames.seconds_at_work() > patience) return show_progress(workspace);
  const double notice_time = std::chrono::duration<double>(screen().notice_end - Clock::now()).count();
  if (notice_time > 0) {
    screen().wake_in(notice_time);
    return label(screen().notice, color::text);
  }
  const std::vector<std::string>& warnings = workspace.frames.warnings();
  if (!warnings.empty()) {
    label(fmt::format("Pictures may differ: {}{}", warnings[0],
                      warnings.size() > 1 ? fmt::format(" (and {} more)", warnings.size() - 1) : ""),
          color::warning);
    return tip(fmt::format("{}", fmt::join(warnings, "\n")));
  }
  if (const auto& info = workspace.info)
    label(fmt::format("{}: {} and {}, recorded on {}", std::filesystem::path(info->program).filename().string(),
                      counted(info->frames, "frame"), counted(info->calls, "call"), info->renderer));
}

void show_alerts(Workspace& workspace) {
  if (const auto crash = workspace.frames.crash()) return show_crash(workspace, *crash);
  if (const std::string damage = workspace.damage(); !damage.empty()) wrapped(damage, color::warning);
  if (workspace.failure.empty()) return;
  wrapped(workspace.failure, color::warning);
  if (!workspace.tree && button("Try again", {}, Flow::new_line)) {
    workspace.failure.clear();
    workspace.frames.try_again();
  }
}

}  // namespace glreel::ui
