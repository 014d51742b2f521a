// GLFW makes the windows and handles input. It ties one context to each window, which traces do not, so the contexts
// come from GLX and draw on a child window. The child also has the recorded visual and size, whatever a window manager
// does to its parent.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <vector>

#include "driver/dispatch.h"
#include "driver/features.h"
#include "replay/closest_format.h"
#include "replay/devices.h"
#include "replay/platform.h"
#include "schema/error.h"

#include "driver/config_formats.h"

#define GLFW_INCLUDE_NONE
#define GLFW_EXPOSE_NATIVE_X11
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>

namespace glreel::replay {
namespace {

void* find_function(const char* name) {
  return reinterpret_cast<void*>(glXGetProcAddressARB(reinterpret_cast<const GLubyte*>(name)));
}

bool has_extension(Display* display, std::string_view name) {
  return std::string_view(glXQueryExtensionsString(display, DefaultScreen(display))).find(name) !=
         std::string_view::npos;
}

fb::FormatT format_of(Display* display, GLXFBConfig config) {
  return driver::glx_format([=](int attribute) {
    int value = 0;
    glXGetFBConfigAttrib(display, config, attribute, &value);
    return value;
  });
}

struct Context : NativeContext {
  Context(Display* display, GLXContext handle) : display(display), handle(handle) {}
  ~Context() override { glXDestroyContext(display, handle); }

  Display* display;
  GLXContext handle;
};

class Surface : public NativeSurface {
 public:
  Surface(Display* display, GLXFBConfig config) : display_(display), config_(config) {}

  [[nodiscard]] GLXDrawable drawable() const { return drawable_; }
  [[nodiscard]] fb::FormatT format() const override { return format_of(display_, config_); }
  [[nodiscard]] GLenum only_color_buffer() const override { return GL_FRONT; }
  void swap() override { glXSwapBuffers(display_, drawable_); }
  virtual void on_current() {}

 protected:
  Display* display_;
  GLXFBConfig config_;
  GLXDrawable drawable_ = 0;
};

class Pbuffer : public Surface {
 public:
  Pbuffer(Display* display, GLXFBConfig config, const fb::SurfaceT& wanted) : Surface(display, config) {
    Pbuffer::resize(wanted.width, wanted.height);
  }
  ~Pbuffer() override { glXDestroyPbuffer(display_, drawable_); }

  void resize(unsigned width, unsigned height) override {
    if (drawable_ != 0) glXDestroyPbuffer(display_, drawable_);
    const std::array<int, 5> size = {GLX_PBUFFER_WIDTH, static_cast<int>(width), GLX_PBUFFER_HEIGHT,
                                     static_cast<int>(height), 0};
    drawable_ = glXCreatePbuffer(display_, config_, size.data());
  }
};

class ShownWindow : public Surface {
 public:
  ShownWindow(Display* display, GLXFBConfig config, const fb::SurfaceT& wanted, const std::string& title,
              bool& is_stop_wanted)
      : Surface(display, config),
        frame_(glfwCreateWindow(static_cast<int>(wanted.width), static_cast<int>(wanted.height), title.c_str(), nullptr,
                                nullptr)) {
    if (!frame_) throw Error("cannot open a window; replay with --headless");
    glfwSetWindowUserPointer(frame_, &is_stop_wanted);
    glfwSetWindowCloseCallback(frame_, stop);
    glfwSetKeyCallback(frame_, [](GLFWwindow* window, int key, int, int, int) {
      if (key == GLFW_KEY_ESCAPE) stop(window);
    });
    XVisualInfo* visual = glXGetVisualFromFBConfig(display, config);
    XSetWindowAttributes attributes{};
    attributes.colormap = colormap_ = XCreateColormap(display, DefaultRootWindow(display), visual->visual, AllocNone);
    child_ = XCreateWindow(display, glfwGetX11Window(frame_), 0, 0, wanted.width, wanted.height, 0, visual->depth,
                           InputOutput, visual->visual, CWColormap | CWBorderPixel, &attributes);
    XFree(visual);
    XMapWindow(display, child_);
    drawable_ = glXCreateWindow(display, config, child_, nullptr);
  }

  ~ShownWindow() override {
    glXDestroyWindow(display_, drawable_);
    glfwDestroyWindow(frame_);
    XFreeColormap(display_, colormap_);
  }

  void resize(unsigned width, unsigned height) override {
    glfwSetWindowSize(frame_, static_cast<int>(width), static_cast<int>(height));
    XResizeWindow(display_, child_, width, height);
    XSync(display_, False);
  }

  [[nodiscard]] bool is_on_screen() const override { return true; }

  void on_current() override {
    if (std::exchange(is_unthrottled_, true) || !has_extension(display_, "GLX_EXT_swap_control")) return;
    reinterpret_cast<PFNGLXSWAPINTERVALEXTPROC>(find_function("glXSwapIntervalEXT"))(display_, drawable_, 0);
  }

 private:
  static void stop(GLFWwindow* window) { *static_cast<bool*>(glfwGetWindowUserPointer(window)) = true; }

  GLFWwindow* frame_;
  Window child_ = 0;
  Colormap colormap_ = 0;
  bool is_unthrottled_ = false;
};

class WindowPlatform : public Platform {
 public:
  explicit WindowPlatform(std::string title) : title_(std::move(title)) {
    driver::set_resolver(find_function);
    // GLX reports a refusal as an X error too, and Xlib's answer to those is to exit.
    XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
  }
  ~WindowPlatform() override { glfwTerminate(); }

  std::unique_ptr<NativeContext> create_context(const fb::ContextT& wanted, NativeContext* shared_with) override {
    int profile = GLX_CONTEXT_COMPATIBILITY_PROFILE_BIT_ARB;
    if (wanted.profile == fb::Profile::core) profile = GLX_CONTEXT_CORE_PROFILE_BIT_ARB;
    if (wanted.profile == fb::Profile::es) profile = GLX_CONTEXT_ES_PROFILE_BIT_EXT;
    const int flags = (wanted.forward_compatible ? GLX_CONTEXT_FORWARD_COMPATIBLE_BIT_ARB : 0) |
                      (wanted.robust ? GLX_CONTEXT_ROBUST_ACCESS_BIT_ARB : 0);
    std::vector<int> attributes = {GLX_CONTEXT_MAJOR_VERSION_ARB, wanted.major_version,
                                   GLX_CONTEXT_MINOR_VERSION_ARB, wanted.minor_version,
                                   GLX_CONTEXT_PROFILE_MASK_ARB,  profile,
                                   GLX_CONTEXT_FLAGS_ARB,         flags};
    GLXFBConfig config = nullptr;
    if (wanted.format || !has_extension(display_, "GLX_EXT_no_config_context")) {
      config = choose_config(wanted.format ? *wanted.format : usual_format());
    } else {
      attributes.insert(attributes.end(), {GLX_SCREEN, DefaultScreen(display_)});
    }
    attributes.push_back(0);
    const auto create =
        reinterpret_cast<PFNGLXCREATECONTEXTATTRIBSARBPROC>(find_function("glXCreateContextAttribsARB"));
    GLXContext handle = create(display_, config, shared_with ? static_cast<Context*>(shared_with)->handle : nullptr,
                               True, attributes.data());
    return handle ? std::make_unique<Context>(display_, handle) : nullptr;
  }

  std::unique_ptr<NativeSurface> create_surface(const fb::SurfaceT& wanted) override {
    GLXFBConfig config = choose_config(*wanted.format);
    if (wanted.kind != fb::SurfaceKind::window) return std::make_unique<Pbuffer>(display_, config, wanted);
    return std::make_unique<ShownWindow>(display_, config, wanted, title_, is_stop_wanted_);
  }

  void make_current(NativeContext* context, NativeSurface* draw, NativeSurface* read) override {
    const auto drawable = [](NativeSurface* surface) {
      return surface ? static_cast<Surface*>(surface)->drawable() : 0;
    };
    GLXContext handle = context ? static_cast<Context*>(context)->handle : nullptr;
    if (!glXMakeContextCurrent(display_, drawable(draw), drawable(read), handle) && handle) {
      throw Error("the driver cannot bind a context to its surface; replay with --headless");
    }
    if (draw) static_cast<Surface*>(draw)->on_current();
  }

  bool is_stop_wanted() override {
    glfwPollEvents();
    return is_stop_wanted_;
  }

  /// Of the device that GLX takes.
  std::string renderer() {
    fb::SurfaceT surface;
    surface.width = surface.height = 1;
    const auto context = create_context({}, nullptr);
    Pbuffer pbuffer(display_, choose_config(usual_format()), surface);
    make_current(context.get(), &pbuffer, &pbuffer);
    std::string name(context ? driver::get_string(GL_RENDERER) : "");
    make_current(nullptr, nullptr, nullptr);
    return name;
  }

 private:
  static fb::FormatT usual_format() {
    fb::FormatT format;
    format.red = format.green = format.blue = format.alpha = format.stencil = 8;
    format.depth = 24;
    format.double_buffered = true;
    return format;
  }

  GLXFBConfig choose_config(const fb::FormatT& wanted) {
    const std::array<int, 5> filter = {GLX_DRAWABLE_TYPE, GLX_WINDOW_BIT, GLX_X_VISUAL_TYPE, GLX_TRUE_COLOR, 0};
    int count = 0;
    GLXFBConfig* configs = glXChooseFBConfig(display_, DefaultScreen(display_), filter.data(), &count);
    auto* best = closest_config<GLXFBConfig>(wanted, std::span(configs, count), [this](GLXFBConfig offered) {
      const auto [known, is_new] = formats_.try_emplace(offered);
      if (is_new) known->second = format_of(display_, offered);
      return known->second;
    });
    XFree(configs);
    if (!best) throw Error("this display has no GL windows; replay with --headless");
    return best;
  }

  std::string title_;
  Display* display_ = glfwGetX11Display();
  std::map<GLXFBConfig, fb::FormatT> formats_;  // GLX searches all its configs for each attribute that it is asked
  bool is_stop_wanted_ = false;
};

std::unique_ptr<WindowPlatform> open_display(const std::string& title) {
#ifdef GLFW_PLATFORM_X11
  glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
  // Replay takes no text, and to parse the table of key sequences is a seventh of a short one.
  setenv("XCOMPOSEFILE", "/dev/null", 1);
  if (!glfwInit()) return nullptr;
  if (glXQueryExtension(glfwGetX11Display(), nullptr, nullptr)) return std::make_unique<WindowPlatform>(title);
  glfwTerminate();
  return nullptr;
}

}  // namespace

std::unique_ptr<Platform> open_window_platform(const std::string& title, std::string_view recorded_renderer) {
  const std::optional<Device> device = choose_device(recorded_renderer);
  auto platform = open_display(title);
  if (!platform || !device || platform->renderer() == device->renderer) return platform;
  // GLX chooses its device once for each connection.
  platform.reset();
  for (const auto& [name, value] : device->glx_environment) setenv(name.c_str(), value.c_str(), 1);
  platform = open_display(title);
  if (platform && getenv(device_variable) && platform->renderer() != device->renderer)
    throw Error(fmt::format("this display cannot show what {} draws; replay with --headless", device->renderer));
  return platform;
}

}  // namespace glreel::replay
