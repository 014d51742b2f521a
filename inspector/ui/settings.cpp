#include "inspector/ui/settings.h"

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

namespace glreel::ui {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Settings, window_width, window_height, zoom, left_width, right_width,
                                                findings_height, source_height, strip_height, view, panel,
                                                shows_outlines, recent, command)

namespace {

namespace fs = std::filesystem;

fs::path settings_file() {
  const char* folder = getenv("XDG_CONFIG_HOME");
  const char* home = getenv("HOME");
  return (folder && *folder ? fs::path(folder) : fs::path(home ? home : "/") / ".config") / "glreel/inspector.json";
}

}  // namespace

Settings Settings::load() try {
  auto settings = nlohmann::json::parse(std::ifstream(settings_file())).get<Settings>();
  settings.view = std::min(settings.view, CentreView::model);
  settings.panel = std::min(settings.panel, SidePanel::what_if);
  return settings;
} catch (const nlohmann::json::exception&) {
  return {};
}

void Settings::save() const {
  std::error_code ignored;
  fs::create_directories(settings_file().parent_path(), ignored);
  std::ofstream(settings_file()) << nlohmann::json(*this).dump(2, ' ', false, nlohmann::json::error_handler_t::replace)
                                 << '\n';
}

void Settings::add_recent(const fs::path& trace) {
  constexpr std::size_t most = 10;
  std::error_code ignored;
  const std::string path = fs::absolute(trace, ignored).lexically_normal();
  std::erase(recent, path);
  recent.insert(recent.begin(), path);
  recent.resize(std::min(recent.size(), most));
}

}  // namespace glreel::ui
