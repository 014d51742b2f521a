// Small GL programs for the tests, all in one executable: `scenes NAME [FRAMES [SEED]]`. Each draws frames that differ,
// three by default.
// A scene that sees something that it would not see without a recorder exits with status 9.
#pragma once

#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLEXT
#include <GLFW/glfw3.h>

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <thread>
#include <vector>

namespace scene {

inline constexpr int side = 128;
inline constexpr int frames = 3;

// With SCENE_DEBUG set, a scene prints GL's debug messages. With SCENE_ON_EGL it takes its context from EGL.

using Hints = std::vector<std::array<int, 2>>;

/// Defining one adds it. The window is cleared before `draw`, and presented after it, with no error pending.
struct Scene {
  Scene(const char* name, std::function<void(int frame)> draw, Hints hints = {},
        void (*before_clear)(int frame) = nullptr) noexcept;
};

GLFWwindow* window();
unsigned seed();
/// Swaps, or flushes a single-buffered window.
void present(GLFWwindow* shown = window());
/// Flushes what was drawn on the front buffer.
void show_front();
void check(bool condition, const char* file = __builtin_FILE(), int line = __builtin_LINE());
/// Ends the scene as tests/support/lacking.h says, unless the driver has the extension.
void require(const char* extension);

/// Runs `work` with a new context, and joins it when it goes.
std::jthread start_partner(GLFWwindow* shared_with, std::function<void()> work);

/// Repeatable bytes.
std::vector<GLubyte> noise(std::size_t size, unsigned seed);
/// A copy that ends where an unreadable page starts, so that reading one byte too many crashes.
void* before_guard_page(const void* data, std::size_t size);
template <typename Container>
auto* guarded(const Container& values) {
  return static_cast<Container::value_type*>(before_guard_page(values.data(), std::span(values).size_bytes()));
}

/// Makes the rest of the frame's drawing go to one cell of a 4 by 4 grid.
void enter_cell(int cell);
/// Fills the viewport with the 2D texture that is bound.
void show_texture();
/// Makes and binds one, with nearest filtering.
GLuint new_texture(GLenum target = GL_TEXTURE_2D);
GLuint new_buffer(GLenum target, std::size_t size, const void* data);
/// Binds a framebuffer object with a new colour texture, which is left bound, and with depth and stencil.
GLuint new_framebuffer(int size, GLuint* texture = nullptr);
/// Links and uses it.
GLuint new_program(const char* vertex, const char* fragment);

/// Three corners, which move with the frame, and their colours.
std::array<GLfloat, 6> triangle(int frame);
inline constexpr std::array<GLubyte, 9> corner_colors = {255, 40, 0, 0, 255, 40, 40, 0, 255};

}  // namespace scene
