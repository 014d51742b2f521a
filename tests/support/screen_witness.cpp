// A preload library that saves what a GLFW program's window shows after each glfwSwapBuffers, as WITNESS/N.png.
// It asks the X server and makes no GL call, so it owes nothing to glreel.
#include <dlfcn.h>
#include <png.h>

#include <cstdlib>
#include <string>

#define GLFW_INCLUDE_NONE
#define GLFW_EXPOSE_NATIVE_X11
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>
#include <X11/Xutil.h>

extern "C" __attribute__((visibility("default"))) void witness_window(GLFWwindow* window) {
  static int pictures = 0;
  XWindowAttributes size{};
  XGetWindowAttributes(glfwGetX11Display(), glfwGetX11Window(window), &size);
  XImage* image =
      XGetImage(glfwGetX11Display(), glfwGetX11Window(window), 0, 0, size.width, size.height, AllPlanes, ZPixmap);
  for (int alpha = 3; alpha < image->bytes_per_line * image->height; alpha += 4) image->data[alpha] = '\xFF';
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = static_cast<png_uint_32>(size.width),
                .height = static_cast<png_uint_32>(size.height),
                .format = PNG_FORMAT_BGRA};
  const std::string path = getenv("WITNESS") + ("/" + std::to_string(1000 + pictures++)) + ".png";
  png_image_write_to_file(&png, path.c_str(), 0, image->data, image->bytes_per_line, nullptr);
  XDestroyImage(image);
}

extern "C" __attribute__((visibility("default"))) void glfwSwapBuffers(GLFWwindow* window) {
  reinterpret_cast<decltype(&glfwSwapBuffers)>(dlsym(RTLD_NEXT, "glfwSwapBuffers"))(window);
  witness_window(window);
}
