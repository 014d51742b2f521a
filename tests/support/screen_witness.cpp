// A preload library that saves what a GLFW program's window shows after each glfwSwapBuffers, as WITNESS/N.png.
// It asks the X server and makes no GL call, so it owes nothing to glreel.
#include <dlfcn.h>
#include <png.h>

#include <chrono>
#include <cstdlib>
#include <map>
#include <string>
#include <thread>
#include <vector>

#define GLFW_INCLUDE_NONE
#define GLFW_EXPOSE_NATIVE_X11
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>
#include <X11/Xutil.h>

namespace {

struct Screenshot {
  int width = 0, height = 0;
  std::vector<char> bytes;

  bool operator==(const Screenshot&) const = default;
};

Screenshot picture_of(GLFWwindow* window) {
  XWindowAttributes size{};
  XGetWindowAttributes(glfwGetX11Display(), glfwGetX11Window(window), &size);
  XImage* image =
      XGetImage(glfwGetX11Display(), glfwGetX11Window(window), 0, 0, size.width, size.height, AllPlanes, ZPixmap);
  Screenshot picture{size.width, size.height, {image->data, image->data + 4L * size.width * size.height}};
  XDestroyImage(image);
  for (std::size_t alpha = 3; alpha < picture.bytes.size(); alpha += 4) picture.bytes[alpha] = '\xFF';
  return picture;
}

/// Of each window, before its present.
std::map<GLFWwindow*, Screenshot> last;

/// A driver may present on a thread of its own, some time after the call has returned.
Screenshot next_picture_of(GLFWwindow* window) {
  const auto is_blank = [](const Screenshot& picture) {
    return std::equal(picture.bytes.begin() + 4, picture.bytes.end(), picture.bytes.begin());
  };
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  Screenshot picture = picture_of(window);
  while ((picture == last[window] || is_blank(picture)) && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    picture = picture_of(window);
  }
  return last[window] = picture;
}

}  // namespace

extern "C" __attribute__((visibility("default"))) void witness_window(GLFWwindow* window) {
  static int pictures = 0;
  const Screenshot picture = next_picture_of(window);
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = static_cast<png_uint_32>(picture.width),
                .height = static_cast<png_uint_32>(picture.height),
                .format = PNG_FORMAT_BGRA};
  const std::string path = getenv("WITNESS") + ("/" + std::to_string(1000 + pictures++)) + ".png";
  png_image_write_to_file(&png, path.c_str(), 0, picture.bytes.data(), 0, nullptr);
}

extern "C" __attribute__((visibility("default"))) void glfwSwapBuffers(GLFWwindow* window) {
  last[window] = picture_of(window);
  reinterpret_cast<decltype(&glfwSwapBuffers)>(dlsym(RTLD_NEXT, "glfwSwapBuffers"))(window);
  witness_window(window);
}
