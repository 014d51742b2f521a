#include "inspector/ui/window.h"

#include <mutex>

#include "driver/dispatch.h"
#include "schema/error.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>

namespace glreel::ui {
namespace {

std::mutex glfw_mutex;
bool is_glfw_running = false;

void set_glfw_running(bool is_running) {
  const std::lock_guard lock(glfw_mutex);
  is_glfw_running = is_running;
}

}  // namespace

Window::Window(glm::ivec2 size) {
#ifdef GLFW_PLATFORM_X11
  // To try Wayland where there is none prints an error.
  if (!getenv("WAYLAND_DISPLAY")) glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
  if (!glfwInit()) throw Error("there is no display to open the inspector on; set DISPLAY, or use --screenshot");
  set_glfw_running(true);
  glm::ivec2 screen_size(1920, 1080);
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &screen_size.x, &screen_size.y);
    glfwGetMonitorContentScale(monitor, &scale_, nullptr);
  }
#ifdef GLFW_PLATFORM_WAYLAND
  // There the compositor scales the window, and finds its icon by this name.
  if (glfwGetPlatform() == GLFW_PLATFORM_WAYLAND) scale_ = 1;
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, "glreel");
#endif
  // Many X servers claim 96 dots an inch whatever the screen.
  if (scale_ == 1 && screen_size.y >= 2000) scale_ = 2;
  if (size.x <= 0 || size.y <= 0) size = glm::vec2(1440, 810) * scale_;
  size = glm::clamp(size, glm::ivec2(200), glm::max(screen_size, 200));
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 2);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "glreel");
  handle_ = glfwCreateWindow(size.x, size.y, "glreel", nullptr, nullptr);
  if (!handle_) throw Error("cannot open a window with OpenGL 3.2; check the display's driver, or use --screenshot");
  glfwMakeContextCurrent(handle_);
  glfwSwapInterval(1);
  driver::set_resolver([](const char* name) { return reinterpret_cast<void*>(glfwGetProcAddress(name)); });
}

Window::~Window() {
  set_glfw_running(false);
  glfwTerminate();
}

void Window::wake() {
  const std::lock_guard lock(glfw_mutex);
  if (is_glfw_running) glfwPostEmptyEvent();
}

Window& Window::of(GLFWwindow* handle) { return *static_cast<Window*>(glfwGetWindowUserPointer(handle)); }

void Window::connect_input() {
  glfwSetWindowUserPointer(handle_, this);
  // Before Dear ImGui's, which then passes the events on.
  glfwSetKeyCallback(handle_, [](GLFWwindow* handle, int key, int scancode, int action, int modifiers) {
    of(handle).take_key(key, scancode, action, modifiers);
  });
  glfwSetCharCallback(handle_, [](GLFWwindow* handle, unsigned letter) {
    if (!ImGui::GetIO().WantTextInput && letter > ' ' && letter < 128)
      of(handle).keys.push_back(
          {std::tolower(static_cast<int>(letter)), false, std::isupper(static_cast<int>(letter)) != 0});
  });
  glfwSetDropCallback(handle_,
                      [](GLFWwindow* handle, int /*count*/, const char** paths) { of(handle).dropped = paths[0]; });
  glfwSetWindowRefreshCallback(handle_, [](GLFWwindow* handle) { of(handle).is_exposed = true; });
  ImGui_ImplGlfw_InitForOpenGL(handle_, true);
}

void Window::disconnect_input() { ImGui_ImplGlfw_Shutdown(); }

void Window::take_key(int key, int scancode, int action, int modifiers) {
  if (action == GLFW_RELEASE || key < 0) return;
  pressed_.push_back(key);
  const bool has_control = (modifiers & GLFW_MOD_CONTROL) != 0;
  // It may have gone down in an earlier round, and be up again before the next.
  if (has_control) pressed_.push_back(GLFW_KEY_LEFT_CONTROL);
  // Without Control, what has a character comes as that, so that the keyboard's layout counts.
  const char* name = glfwGetKeyName(key, scancode);
  if (!ImGui::GetIO().WantTextInput && (!name || has_control))
    keys.push_back({name ? name[0] : key, has_control, (modifiers & GLFW_MOD_SHIFT) != 0});
}

void Window::wait(double seconds) {
  if (seconds <= 0) return glfwPollEvents();
  std::isinf(seconds) ? glfwWaitEvents() : glfwWaitEventsTimeout(seconds);
}

void Window::start_round() {
  hold_keys(handle_, held_, pressed_);
  held_ = std::exchange(pressed_, {});
  ImGui_ImplGlfw_NewFrame();
}

void Window::present(const std::string& title) {
  glfwSwapBuffers(handle_);
  is_exposed = false;
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(handle_, title.c_str());
}

bool Window::is_closed() const { return glfwWindowShouldClose(handle_) != 0; }

glm::ivec2 Window::size() const {
  glm::ivec2 size{0};
  glfwGetWindowSize(handle_, &size.x, &size.y);
  return size;
}

driver::Target Window::target() const {
  driver::Target target{0, GL_BACK};
  glfwGetFramebufferSize(handle_, &target.width, &target.height);
  return target;
}

}  // namespace glreel::ui
