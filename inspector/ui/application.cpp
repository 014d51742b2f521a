#include "inspector/ui/application.h"

#include <fmt/format.h>

#include "inspector/ui/kit/painter.h"
#include "inspector/ui/shell.h"
#include "inspector/ui/window.h"
#include "replay/png.h"
#include "replay/targets.h"
#include "schema/error.h"

namespace glreel::ui {
namespace {

using namespace std::chrono_literals;
using session::Clock;

/// Dear ImGui learns sizes and scroll positions a round or two late.
constexpr int rounds_to_settle = 3;

void check_whole(Shell& shell) {
  if (shell.workspace() && !shell.workspace()->damage().empty()) throw Damage(shell.workspace()->damage());
}

/// Lets go of what lives in the GL context before that goes.
struct PanelGuard {
  ~PanelGuard() { shell.close_panels(); }
  Shell& shell;
};

class Application {
 public:
  Application(const Start& start, Settings& settings, Shell& shell)
      : start_(start),
        settings_(settings),
        shell_(shell),
        window_(start.size ? glm::ivec2((*start.size)[0], (*start.size)[1])
                           : glm::ivec2(settings.window_width, settings.window_height)),
        painter_(start.transcript) {
    window_.connect_input();
  }
  Application(const Application&) = delete;
  Application& operator=(const Application&) = delete;
  ~Application() { Window::disconnect_input(); }

  void run() {
    const PanelGuard guard{shell_};
    while (!window_.is_closed() && !shell_.wants_to_quit()) {
      lay_out();
      const bool has_changed = window_.is_exposed || !painter_.is_unchanged();
      if (has_changed) {
        painter_.draw(window_.target());
        window_.present(shell_.title());
      }
      painter_.transcribe(shell_.title(), shell_.workspace() && shell_.workspace()->is_busy());
      // A held button repeats, and a text field's cursor blinks.
      if (ImGui::IsAnyItemActive()) screen().wake_in(ImGui::IsAnyMouseDown() ? 0.03 : 0.2);
      Window::wait(has_changed || shell_.wants_to_quit() ? 0 : screen().sleep);
    }
    if (!start_.size)
      std::tie(settings_.window_width, settings_.window_height) = std::pair(window_.size().x, window_.size().y);
  }

 private:
  void lay_out_once() {
    settings_.zoom = std::clamp(settings_.zoom, 0.6F, 3.0F);
    painter_.set_scale(start_.scale.value_or(window_.scale()) * settings_.zoom);
    for (const KeyPress key : std::exchange(window_.keys, {})) shell_.press(key);
    if (const auto file = std::exchange(window_.dropped, std::nullopt)) shell_.open(*file);
    window_.start_round();
    painter_.lay_out([this] { shell_.show(); });
  }

  /// To draw takes a software renderer far longer than to lay out, and takes the cores from the worker. So a round
  /// waits a moment for the answers that it has just asked for.
  void lay_out() {
    constexpr auto patience = 45ms;
    const auto limit = Clock::now() + patience;
    const auto waits_for_answer = [&] {
      session::Worker* worker = shell_.workspace() ? &shell_.workspace()->frames : nullptr;
      return worker && worker->work() && session::is_quick(*worker->work()) && worker->seconds_at_work() < 0.01 &&
             worker->wait_until(limit);
    };
    for (int rounds_left = rounds_to_settle; rounds_left > 0; --rounds_left) {
      lay_out_once();
      if (waits_for_answer() && Clock::now() < limit) rounds_left = std::max(rounds_left, 2);
    }
  }

  const Start& start_;
  Settings& settings_;
  Shell& shell_;
  Window window_;
  Painter painter_;
};

void make_headless_surface(replay::Stage& stage, std::array<int, 2> size) {
  fb::ContextT context;
  context.id = context.share_group = 1;
  context.profile = fb::Profile::core;
  context.major_version = 3;
  context.minor_version = 2;
  fb::SurfaceT surface;
  surface.id = 1;
  surface.width = size[0];
  surface.height = size[1];
  surface.format = std::make_unique<fb::FormatT>();
  surface.format->red = surface.format->green = surface.format->blue = 8;
  stage.create_context(context);
  stage.create_surface(std::move(surface));
  stage.make_current(1, 1, 1);
}

}  // namespace

void run_window(const Start& start) {
  Settings settings = Settings::load();
  Shell shell(start, settings, Window::wake);
  Application(start, settings, shell).run();
  settings.save();
  check_whole(shell);
}

void save_screenshot(const Start& start, const std::filesystem::path& png) {
  // For thumbnails and findings, which a long trace has only after a while.
  constexpr auto patience = 3s;
  Settings settings;
  Shell shell(start, settings, [] {});
  const auto size = start.size.value_or(std::array{1440, 810});
  const auto platform = replay::open_headless_platform();
  replay::Stage stage(*platform, [](const std::string&) {});
  make_headless_surface(stage, size);
  Painter painter(start.transcript);
  const PanelGuard guard{shell};
  painter.set_scale(start.scale.value_or(1));
  ImGui::GetIO().DisplaySize = Point(glm::vec2(size[0], size[1]));
  Workspace& workspace = *shell.workspace();
  auto limit = Clock::now() + patience;
  for (int rounds_left = rounds_to_settle; rounds_left > 0; --rounds_left) {
    painter.lay_out([&shell] { shell.show(); });
    if (workspace.is_busy()) limit = Clock::now() + patience;
    if (!workspace.is_busy() && (Clock::now() > limit || (!workspace.film.work() && !workspace.doctor.work())))
      continue;
    rounds_left = rounds_to_settle + 1;
    (workspace.frames.work() ? workspace.frames : (workspace.film.work() ? workspace.film : workspace.doctor))
        .wait_until(Clock::now() + 10ms);
  }
  const driver::Target target = replay::window_target(stage, GL_BACK);
  painter.draw(target);
  painter.transcribe(shell.title(), false);
  replay::write_png(png, painter.read(target));
  check_whole(shell);
  if (const auto& crash = workspace.frames.crash())
    throw Error(fmt::format("the replay has ended ({}); the screenshot says where", crash->how));
}

}  // namespace glreel::ui
