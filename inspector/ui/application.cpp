#include "inspector/ui/application.h"

#include "driver/gl_api.h"
#include "inspector/ui/inspector.h"
#include "inspector/ui/theme.h"
#include "replay/png.h"
#include "replay/targets.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>

namespace glreel::ui {
namespace {

constexpr int start_width = 1440;
constexpr int start_height = 810;
/// Dear ImGui needs a few frames to settle after a change.
constexpr int frames_to_settle = 4;

std::unique_ptr<Inspector> open(const Start& start, replay::Platform& platform, std::function<void()> wake) {
  const Request request{start.frame, start.primitive ? start.draw.value_or(0) : start.draw, start.primitive};
  const auto pixel = start.pixel ? std::optional(glm::ivec2((*start.pixel)[0], (*start.pixel)[1])) : std::nullopt;
  return std::make_unique<Inspector>(start.file, platform, request, pixel, std::move(wake));
}

void draw_frame(const std::function<void()>& content) {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
  ImGui::Begin("glreel", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse);
  content();
  ImGui::End();
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

std::optional<Key> key_for(int glfw_key) {
  switch (glfw_key) {
    case GLFW_KEY_LEFT: return Key::left;
    case GLFW_KEY_RIGHT: return Key::right;
    case GLFW_KEY_UP: return Key::up;
    case GLFW_KEY_DOWN: return Key::down;
    case GLFW_KEY_PAGE_UP: return Key::page_up;
    case GLFW_KEY_PAGE_DOWN: return Key::page_down;
    case GLFW_KEY_HOME: return Key::home;
    case GLFW_KEY_END: return Key::end;
    case GLFW_KEY_O: return Key::outline;
    default: return std::nullopt;
  }
}

/// A GLFW window with a context that is current.
class Frame {
 public:
  Frame() {
    if (!glfwInit()) throw Error("there is no display to open the inspector on; set DISPLAY, or use --screenshot");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 2);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    const GLFWvidmode* screen = glfwGetPrimaryMonitor() ? glfwGetVideoMode(glfwGetPrimaryMonitor()) : nullptr;
    handle =
        glfwCreateWindow(screen ? std::min(start_width, screen->width) : start_width,
                         screen ? std::min(start_height, screen->height) : start_height, "glreel", nullptr, nullptr);
    if (!handle) throw Error("cannot open a window with OpenGL 3.2; check the display's driver, or use --screenshot");
    glfwMakeContextCurrent(handle);
    glfwSwapInterval(1);
    glfwGetWindowContentScale(handle, &scale, nullptr);
  }
  Frame(const Frame&) = delete;
  Frame& operator=(const Frame&) = delete;
  ~Frame() { glfwTerminate(); }

  GLFWwindow* handle = nullptr;
  float scale = 1;
};

class Application {
 public:
  Application() {
    glfwSetWindowUserPointer(frame_.handle, this);
    // Before Dear ImGui's, which then passes the events on.
    glfwSetKeyCallback(frame_.handle, [](GLFWwindow* window, int key, int, int action, int) {
      if (action != GLFW_RELEASE) of(window).press(key);
    });
    glfwSetDropCallback(frame_.handle,
                        [](GLFWwindow* window, int, const char** paths) { of(window).chosen_ = paths[0]; });
    ImGui_ImplGlfw_InitForOpenGL(frame_.handle, true);
  }
  Application(const Application&) = delete;
  Application& operator=(const Application&) = delete;
  ~Application() { ImGui_ImplGlfw_Shutdown(); }

  void run(const Start& start) {
    if (!start.file.empty()) inspector_ = open(start, *platform_, glfwPostEmptyEvent);
    for (int frames_left = frames_to_settle; !glfwWindowShouldClose(frame_.handle); --frames_left) {
      if (frames_left > 0) {
        glfwPollEvents();
      } else {
        // Idle, it sleeps; busy, it wakes to show progress.
        inspector_ && inspector_->is_busy() ? glfwWaitEventsTimeout(0.2) : glfwWaitEvents();
        frames_left = frames_to_settle;
      }
      if (!chosen_.empty()) open_chosen();
      ImGui_ImplGlfw_NewFrame();
      draw_frame([this] { inspector_ ? inspector_->show() : ask_for_file(); });
      glfwSwapBuffers(frame_.handle);
      if (inspector_ && inspector_->title() != title_)
        glfwSetWindowTitle(frame_.handle, (title_ = inspector_->title()).c_str());
    }
    if (inspector_) inspector_->trace().check_whole();
  }

 private:
  static Application& of(GLFWwindow* window) { return *static_cast<Application*>(glfwGetWindowUserPointer(window)); }

  void press(int glfw_key) {
    if (ImGui::GetIO().WantTextInput) return;
    if (glfw_key == GLFW_KEY_Q) glfwSetWindowShouldClose(frame_.handle, GLFW_TRUE);
    if (const auto key = key_for(glfw_key); key && inspector_) inspector_->press(*key);
  }

  void ask_for_file() {
    text("Drop a trace on this window, or type its path and press Enter.");
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    if (ImGui::InputText("##path", typed_.data(), typed_.size(), ImGuiInputTextFlags_EnterReturnsTrue))
      chosen_ = typed_.data();
    text("To make one:  glreel record -- PROGRAM", color::dim);
    wrapped_text(failure_, color::warning);
  }

  void open_chosen() {
    inspector_.reset();
    try {
      inspector_ = open({std::exchange(chosen_, {})}, *platform_, glfwPostEmptyEvent);
    } catch (const Error& error) {
      failure_ = error.what();
    }
  }

  std::unique_ptr<replay::Platform> platform_ = replay::open_headless_platform();
  Frame frame_;
  Theme theme_{frame_.scale};
  std::unique_ptr<Inspector> inspector_;
  std::array<char, 4096> typed_{};
  std::string chosen_, failure_, title_;
};

}  // namespace

void run_window(const Start& start) {
  // A bad file is reported before a window flashes up.
  if (!start.file.empty()) Trace(start.file).check_frame(start.frame.value_or(0));
  Application().run(start);
}

void save_screenshot(const Start& start, const std::filesystem::path& png) {
  const auto platform = replay::open_headless_platform();
  replay::Stage stage(*platform, [](const std::string&) {});
  fb::ContextT context;
  context.id = context.share_group = 1;
  context.profile = fb::Profile::core;
  context.major_version = 3;
  context.minor_version = 2;
  fb::SurfaceT surface;
  surface.id = 1;
  surface.width = start_width;
  surface.height = start_height;
  surface.format = std::make_unique<fb::FormatT>();
  surface.format->red = surface.format->green = surface.format->blue = 8;
  stage.create_context(context);
  stage.create_surface(std::move(surface));
  stage.make_current(1, 1, 1);

  const Theme theme(1);
  ImGui::GetIO().DisplaySize = {start_width, start_height};
  const auto inspector = open(start, *platform, [] {});
  inspector->wait_until_answered();
  for (int frame = 0; frame < frames_to_settle; ++frame) draw_frame([&inspector] { inspector->show(); });
  replay::write_png(png, driver::read_color(stage.context().features, replay::window_target(stage, GL_BACK)));
  inspector->trace().check_whole();
}

}  // namespace glreel::ui
