#include "inspector/ui/start_screen.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "inspector/ui/kit/versions.h"
#include "inspector/ui/kit/widgets.h"

namespace glreel::ui {
namespace {

namespace fs = std::filesystem;

/// Traces, and then folders.
std::vector<fs::directory_entry> list_folder(const fs::path& folder) {
  constexpr std::size_t most = 2000;
  std::error_code error;
  std::vector<fs::directory_entry> entries;
  for (fs::directory_iterator entry(folder, error);
       !error && entry != fs::directory_iterator() && entries.size() < most; entry.increment(error)) {
    std::error_code ignored;
    const bool is_wanted = entry->is_directory(ignored) || strcasecmp(entry->path().extension().c_str(), ".reel") == 0;
    if (is_wanted && !entry->path().filename().string().starts_with('.')) entries.push_back(*entry);
  }
  std::ranges::sort(entries, {}, [&error](const fs::directory_entry& entry) {
    return std::pair(entry.is_directory(error), entry.path());
  });
  return entries;
}

/// As people type or paste one: with spaces or quotes around it, or a tilde for the home folder.
fs::path path_from(std::string typed) {
  typed.erase(typed.find_last_not_of(" '\"\r\n") + 1);
  typed.erase(0, typed.find_first_not_of(" '\""));
  const char* home = getenv("HOME");
  return home && (typed == "~" || typed.starts_with("~/")) ? home + typed.substr(1) : typed;
}

bool entry_row(std::size_t index, const std::string& name, ImU32 color, const std::string& remark = {}) {
  const Id id(index);
  const bool is_pressed = row(false);
  const Box box = Box::of_item();
  const float end = put_text({box.low.x + em() / 3, box.centre().y - em() / 2}, name, color, box.high.x);
  put_text({end + em(), box.centre().y - em() / 2}, remark, color::dim, box.high.x);
  return is_pressed;
}

}  // namespace

void StartScreen::choose(const fs::path& path) {
  std::error_code ignored;
  if (!fs::is_directory(path, ignored)) {
    chosen_ = path;
    return;
  }
  folder_ = path;
  typed_.clear();
  refresh();
}

void StartScreen::show_folder() {
  std::error_code ignored;
  folder_ = fs::weakly_canonical(folder_, ignored);
  if (!listed_) listed_ = list_folder(folder_);
  put_text(ImGui::GetCursorScreenPos(), folder_.string(), color::dim, ImGui::GetCursorScreenPos().x + room().x);
  ImGui::NewLine();
  ImGui::BeginChild("folder");
  std::optional<fs::path> clicked;
  if (entry_row(listed_->size(), "../", color::text)) clicked = folder_.parent_path();
  for (std::size_t index = 0; index < listed_->size(); ++index) {
    const fs::directory_entry& entry = (*listed_)[index];
    const bool is_folder = entry.is_directory(ignored);
    if (entry_row(index, entry.path().filename().string() + (is_folder ? "/" : ""),
                  is_folder ? color::text : color::link))
      clicked = entry.path();
  }
  ImGui::EndChild();
  if (clicked) choose(*clicked);
}

void StartScreen::show_opening(const Settings& settings) {
  heading("Open a trace", "or drop one on this window");
  // A pane takes no focus in the round in which it appears.
  if (std::exchange(wants_focus_, !listed_)) focus_next_item();
  const bool is_entered = text_field("Path of a trace", typed_, room().x - 4 * em());
  if ((button("Open") || is_entered) && !path_from(typed_).empty()) choose(folder_ / path_from(typed_));
  ImGui::Spacing();
  if (!settings.recent.empty()) text("Recent", color::dim);
  for (std::size_t index = 0; index < settings.recent.size(); ++index) {
    const fs::path path = settings.recent[index];
    if (entry_row(index, path.filename(), color::link, path.parent_path())) choose(path);
  }
  ImGui::Dummy({1, em() / 2});
  show_folder();
}

void StartScreen::show_recording(Settings& settings) {
  heading("Record a program");
  if (recording_) {
    recorder_output_ = recording_->output();
    screen().wake_in(0.2);
    wrapped("Recording to " + recording_->trace().string() + ". The trace opens when the program ends.");
    if (button("Stop", "Ends the program", Flow::new_line)) recording_->stop();
    std::error_code ignored;
    if (!recording_->is_running()) {
      recorder_output_ = recording_->output();
      if (fs::exists(recording_->trace(), ignored)) chosen_ = recording_->trace();
      recording_.reset();
    }
  } else {
    const bool is_entered = text_field("Program and arguments", settings.command, room().x - 5 * em());
    if ((button("Record") || is_entered) && !path_from(settings.command).empty()) recording_.emplace(settings.command);
    wrapped(
        "As you would type it in a terminal, in the folder that glreel was started in. The trace is written there. "
        "Build the program with -g to see its source lines.",
        color::dim);
  }
  const Font code(code_font());
  wrapped(recorder_output_, color::dim);
}

std::optional<fs::path> StartScreen::show(Settings& settings, const std::string& failure) {
  const Point size = ImGui::GetIO().DisplaySize;
  const float width = std::min(size.x - 2 * em(), 66 * em());
  const Box box{{(size.x - width) / 2, size.y / 10}, {(size.x + width) / 2, size.y - 2 * em()}};
  float top = box.low.y;
  pane("welcome", box, Scrolling::none, [&] {
    heading("glreel", "Why is this drawn in the wrong order, flickering, or missing?");
    wrapped(failure, color::warning);
    ImGui::Separator();
    top = ImGui::GetCursorScreenPos().y;
  });
  pane("open", {{box.low.x, top}, {box.centre().x - em(), box.high.y}}, Scrolling::none,
       [&] { show_opening(settings); });
  pane("record", {{box.centre().x + em(), top}, box.high}, Scrolling::vertical, [&] { show_recording(settings); });
  return std::exchange(chosen_, std::nullopt);
}

}  // namespace glreel::ui
