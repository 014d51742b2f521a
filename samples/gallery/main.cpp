// A gallery of rendering bugs. Each has a twin in which only the fault is mended, and beside them stand sound scenes
// that look like bugs. Pictures depend on the frame's number alone, so every run is the same.
#include <cstdio>
#include <cstdlib>
#include <string>

#include "samples/gallery/scene.h"

// Last, because of its macros.
#include <X11/Xlib.h>

namespace gallery {
namespace {

constexpr int wrong_usage = 2;

// One way to run a scene.
struct Exhibit {
  std::string name;
  const char* kind = "";
  std::string_view role;
  Scene scene;
  bool is_glsl = false;
  unsigned style = 0;
};

std::vector<Exhibit> list_exhibits() {
  std::vector<Exhibit> exhibits;
  // Counts scenes, so that neighbours are drawn in different ways and twins in the same way.
  unsigned style = 0;
  const auto add = [&](const Kind& kind, const Scene& scene, std::string_view role) {
    std::string name = kind.name;
    if (*scene.name) name.append(".").append(scene.name);
    if (role == "fixed") name += ".fixed";
    exhibits.push_back({name, kind.name, role, scene, false, style});
    if (kind.has_glsl && scene.has_glsl) exhibits.push_back({name + ".glsl", kind.name, role, scene, true, style});
  };
  for (const Kind& kind :
       {no_depth_test(),  no_depth_buffer(), depth_not_cleared(), depth_writes_off(),     depth_func_mismatch(),
        z_fighting(),     depth_precision(), bad_projection(),    outside_view(),         transparent_order(),
        culled_winding(), aspect_mismatch(), bad_polygon(),       incomplete_primitive(), matrix_stack(),
        bad_matrix(),     gl_error(),        bad_normals(),       color_range(),          never_presented()}) {
    for (const Scene& scene : kind.bugs) {
      add(kind, scene, "bug");
      add(kind, scene, "fixed");
      ++style;
    }
    for (const Scene& scene : kind.practices) {
      add(kind, scene, "sound");
      ++style;
    }
  }
  return exhibits;
}

GLFWwindow* open_window(const Exhibit& exhibit) {
  glfwSetErrorCallback([](int, const char* message) { std::fprintf(stderr, "%s\n", message); });
  if (!glfwInit()) return nullptr;
  glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
  glfwWindowHint(GLFW_DEPTH_BITS, 24);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  if (exhibit.is_glsl) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  }
  if (exhibit.scene.hint) exhibit.scene.hint(exhibit.role == "bug");
  // GLFW clears a window before it is mapped. If that has one buffer, softpipe tries to read it from the X server.
  XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
  return glfwCreateWindow(400, 300, exhibit.name.c_str(), nullptr, nullptr);
}

void copy_to_window(const Stage& stage, const Target& window, Route route) {
  if (route == Route::blit) {
    blit(stage.screen, window);
  } else if (route == Route::textured_quad) {
    draw_into(window);
    glDisable(GL_DEPTH_TEST);
    draw_picture(stage, stage.screen.color);
    glEnable(GL_DEPTH_TEST);
  }
}

// Runs until the window is closed if `frames` is negative.
int run(const Exhibit& exhibit, long frames) {
  GLFWwindow* handle = open_window(exhibit);
  if (!handle) return EXIT_FAILURE;
  glfwMakeContextCurrent(handle);
  glfwSwapInterval(1);
  Target window;
  glfwGetFramebufferSize(handle, &window.width, &window.height);
  const Route route = exhibit.scene.route;
  const bool is_off_screen = route == Route::blit || route == Route::textured_quad;
  Stage stage{.painter = exhibit.is_glsl ? glsl_painter(exhibit.style) : fixed_painter(exhibit.style),
              .screen = is_off_screen ? make_target(window.width, window.height) : window,
              .is_faulty = exhibit.role == "bug",
              .is_glsl = exhibit.is_glsl};
  glClearColor(0.09F, 0.10F, 0.13F, 1);
  glEnable(GL_DEPTH_TEST);
  for (; stage.frame != frames && !glfwWindowShouldClose(handle); ++stage.frame) {
    draw_into(stage.screen);
    exhibit.scene.draw(stage);
    if (route == Route::by_hand) {
      // There may be no swap to set the pace.
      glfwWaitEventsTimeout(1.0 / 60);
    } else {
      copy_to_window(stage, window, route);
      glfwSwapBuffers(handle);
      glfwPollEvents();
    }
  }
  // No glfwTerminate, which softpipe does not survive with a window that has one buffer.
  return EXIT_SUCCESS;
}

bool read_count(const char* text, long& count) {
  char* end = nullptr;
  count = std::strtol(text, &end, 10);
  return end != text && *end == '\0' && count >= 0;
}

}  // namespace
}  // namespace gallery

int main(int argc, char** argv) {
  const auto exhibits = gallery::list_exhibits();
  if (argc == 2 && argv[1] == std::string_view("--list")) {
    for (const auto& exhibit : exhibits) {
      std::printf("%s %s %s\n", exhibit.name.c_str(), exhibit.kind, std::string(exhibit.role).c_str());
    }
    return EXIT_SUCCESS;
  }
  long frames = -1;
  if (argc == 2 || (argc == 3 && gallery::read_count(argv[2], frames))) {
    for (const auto& exhibit : exhibits) {
      if (exhibit.name == argv[1]) return gallery::run(exhibit, frames);
    }
  }
  std::fputs("usage: gallery NAME [FRAMES] | gallery --list\n", stderr);
  for (const auto& exhibit : exhibits) std::fprintf(stderr, "  %s\n", exhibit.name.c_str());
  return gallery::wrong_usage;
}
