// A pbuffer, unlike a framebuffer object, has exactly the pixels of a window.
#include <fmt/format.h>

#include <array>
#include <vector>

#include "driver/features.h"
#include "driver/gl_api.h"
#include "replay/closest_format.h"
#include "replay/devices.h"
#include "replay/platform.h"
#include "schema/descriptions.h"

#include "driver/config_formats.h"

#include <EGL/eglext.h>

namespace glreel::replay {
namespace {

fb::FormatT format_of(EGLDisplay display, EGLConfig config) {
  return driver::egl_format([=](EGLint attribute) {
    EGLint value = 0;
    eglGetConfigAttrib(display, config, attribute, &value);
    return value;
  });
}

struct Context : NativeContext {
  Context(EGLDisplay display, EGLContext handle, EGLenum api) : display(display), handle(handle), api(api) {}
  ~Context() override { eglDestroyContext(display, handle); }

  EGLDisplay display;
  EGLContext handle;
  EGLenum api;
  bool was_current = false;
};

class Pbuffer : public NativeSurface {
 public:
  Pbuffer(EGLDisplay display, EGLConfig config, const fb::SurfaceT& wanted, const std::atomic<GLenum>& buffer_name)
      : display_(display), config_(config), buffer_name_(buffer_name), is_srgb_(wanted.format->srgb) {
    Pbuffer::resize(wanted.width, wanted.height);
  }
  ~Pbuffer() override { eglDestroySurface(display_, handle_); }

  [[nodiscard]] EGLSurface handle() const { return handle_; }
  [[nodiscard]] GLenum only_color_buffer() const override { return buffer_name_; }
  [[nodiscard]] fb::FormatT format() const override {
    fb::FormatT format = format_of(display_, config_);
    format.double_buffered = false;
    format.srgb = is_srgb_;
    return format;
  }

  void resize(unsigned width, unsigned height) override {
    if (handle_ != EGL_NO_SURFACE) eglDestroySurface(display_, handle_);
    handle_ = create(width, height);
    if (handle_ == EGL_NO_SURFACE && std::exchange(is_srgb_, false)) handle_ = create(width, height);
    if (handle_ == EGL_NO_SURFACE) {
      throw Error(fmt::format("the driver cannot make a {}x{} pbuffer; replay in a window instead", width, height));
    }
  }

  /// A pbuffer has nothing to swap, but its frame must still be drawn.
  void swap() override { gl::Flush(); }

 private:
  [[nodiscard]] EGLSurface create(unsigned width, unsigned height) const {
    const std::array<EGLint, 7> attributes = {EGL_WIDTH,
                                              static_cast<EGLint>(width),
                                              EGL_HEIGHT,
                                              static_cast<EGLint>(height),
                                              is_srgb_ ? EGL_GL_COLORSPACE : EGL_NONE,
                                              EGL_GL_COLORSPACE_SRGB,
                                              EGL_NONE};
    return eglCreatePbufferSurface(display_, config_, attributes.data());
  }

  EGLDisplay display_;
  EGLConfig config_;
  const std::atomic<GLenum>& buffer_name_;
  bool is_srgb_;
  EGLSurface handle_ = EGL_NO_SURFACE;
};

class HeadlessPlatform : public Platform {
 public:
  explicit HeadlessPlatform(EGLDisplay display) : display_(display) {
    driver::set_resolver([](const char* name) { return reinterpret_cast<void*>(eglGetProcAddress(name)); });
  }

  std::unique_ptr<NativeContext> create_context(const fb::ContextT& wanted, NativeContext* shared_with) override {
    const EGLenum api = wanted.profile == fb::Profile::es ? EGL_OPENGL_ES_API : EGL_OPENGL_API;
    std::vector<EGLint> attributes = {EGL_CONTEXT_MAJOR_VERSION, wanted.major_version, EGL_CONTEXT_MINOR_VERSION,
                                      wanted.minor_version};
    const auto add = [&](EGLint name, EGLint value) { attributes.insert(attributes.end(), {name, value}); };
    if (api == EGL_OPENGL_API) {
      add(EGL_CONTEXT_OPENGL_PROFILE_MASK, wanted.profile == fb::Profile::core
                                               ? EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT
                                               : EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT);
    }
    if (wanted.forward_compatible) add(EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE, EGL_TRUE);
    if (wanted.robust) add(EGL_CONTEXT_OPENGL_ROBUST_ACCESS, EGL_TRUE);
    attributes.push_back(EGL_NONE);
    eglBindAPI(api);
    EGLContext handle =
        eglCreateContext(display_, EGL_NO_CONFIG_KHR,
                         shared_with ? static_cast<Context*>(shared_with)->handle : EGL_NO_CONTEXT, attributes.data());
    return handle == EGL_NO_CONTEXT ? nullptr : std::make_unique<Context>(display_, handle, api);
  }

  std::unique_ptr<NativeSurface> create_surface(const fb::SurfaceT& wanted) override {
    const std::array<EGLint, 5> filter = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                                          EGL_NONE};
    std::vector<EGLConfig> configs(1024);
    EGLint count = 0;
    eglChooseConfig(display_, filter.data(), configs.data(), static_cast<EGLint>(configs.size()), &count);
    auto* config = closest_config<EGLConfig>(*wanted.format, std::span(configs).first(count),
                                             [this](EGLConfig offered) { return format_of(display_, offered); });
    return std::make_unique<Pbuffer>(display_, config, wanted, buffer_name_);
  }

  void make_current(NativeContext* context, NativeSurface* draw, NativeSurface* read) override {
    const auto handle = [](NativeSurface* surface) {
      return surface ? static_cast<Pbuffer*>(surface)->handle() : EGL_NO_SURFACE;
    };
    auto* own = static_cast<Context*>(context);
    if (own) eglBindAPI(own->api);
    if (!eglMakeCurrent(display_, handle(draw), handle(read), own ? own->handle : EGL_NO_CONTEXT) && own) {
      throw Error(
          fmt::format("the driver cannot bind a context (EGL error {:#x}); replay in a window instead", eglGetError()));
    }
    // Mesa calls a pbuffer's one buffer the front, and NVIDIA the back. A new context starts on it.
    if (own && !std::exchange(own->was_current, true) && draw && own->api == EGL_OPENGL_API) {
      buffer_name_ = driver::get_integer(GL_DRAW_BUFFER);
    }
  }

  [[nodiscard]] bool allows_threads() const override { return true; }

 private:
  EGLDisplay display_;
  std::atomic<GLenum> buffer_name_ = GL_BACK;
};

}  // namespace

std::unique_ptr<Platform> open_headless_platform(std::string_view recorded_renderer) {
  const std::optional<Device> device = choose_device(recorded_renderer);
  return std::make_unique<HeadlessPlatform>(device ? device->display : open_first_device());
}

}  // namespace glreel::replay
