// Programs that are heavy on calls and light on pixels, for the benchmark: `workloads NAME FRAMES`.
#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLEXT
#include <GLFW/glfw3.h>

#include <array>
#include <cmath>
#include <cstdlib>
#include <map>
#include <random>
#include <string>
#include <vector>

namespace {

/// A knot in lit triangle strips, worked out afresh for every frame: 160,000 calls.
void knot(int frame) {
  constexpr int rings = 1000;
  constexpr int sides = 40;
  static const auto circle = [] {
    std::array<std::array<float, 2>, sides> points{};
    for (int side = 0; side < sides; ++side) {
      const double angle = 2 * M_PI * side / (sides - 1);
      points.at(side) = {static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle))};
    }
    return points;
  }();
  const auto centre = [frame](int ring) {
    const auto along = static_cast<float>(2 * M_PI * ring / rings);
    const float reach = 0.55F + 0.2F * std::cos(3 * along + 0.05F * static_cast<float>(frame));
    return std::array{reach * std::cos(2 * along), reach * std::sin(2 * along), 0.3F * std::sin(3 * along)};
  };
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  for (int ring = 0; ring < rings; ++ring) {
    const std::array ends = {centre(ring), centre(ring + 1)};
    glBegin(GL_TRIANGLE_STRIP);
    for (const auto& [across, up] : circle) {
      for (const auto& end : ends) {
        glNormal3f(across, 0, up);
        glVertex3f(end[0] + 0.05F * across, end[1], end[2] + 0.05F * up);
      }
    }
    glEnd();
  }
}

/// An assembly of 5,000 parts, each a matrix, a material and a display list.
void assembly(int frame) {
  if (frame == 0) {
    glNewList(1, GL_COMPILE);
    glRectf(0, 0, 0.01F, 0.01F);
    glEndList();
  }
  glLoadIdentity();
  glRotated(frame, 0, 1, 1);
  for (int part = 0; part < 5000; ++part) {
    const auto place = static_cast<float>(part);
    glPushMatrix();
    glMultMatrixf(
        std::array<float, 16>{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, std::fmod(place / 71, 1.0F), place / 5000, 0, 1}
            .data());
    glMaterialfv(GL_FRONT, GL_DIFFUSE, std::array<float, 4>{place / 5000, 0.5F, 0.5F, 1}.data());
    glCallList(1);
    glPopMatrix();
  }
}

/// 2,000 batches of sprites from client arrays, one in ten of them moving.
void sprites(int frame) {
  glEnableClientState(GL_VERTEX_ARRAY);
  glEnableClientState(GL_COLOR_ARRAY);
  std::array<std::array<float, 2>, 64> corners{};
  std::array<GLuint, 64> colors{};
  for (int batch = 0; batch < 2000; ++batch) {
    for (int corner = 0; corner < 64; ++corner) {
      corners.at(corner) = {static_cast<float>(corner + (batch % 10 == 0 ? frame : 0)) / 900,
                            static_cast<float>(batch + corner % 4) / 2100};
      colors.at(corner) = batch * 2654435761U;
    }
    glVertexPointer(2, GL_FLOAT, 0, corners.data());
    glColorPointer(4, GL_UNSIGNED_BYTE, 0, colors.data());
    glDrawArrays(GL_QUADS, 0, 64);
  }
}

/// A new, slightly noisy picture of a megabyte for every frame.
void video(int frame) {
  static std::vector<GLuint> picture(512UL * 512);
  static std::minstd_rand random;
  for (std::size_t pixel = 0; pixel < picture.size(); ++pixel)
    picture[pixel] = (pixel / 2048 + frame) * 0x010101 + (random() & 0x030303);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 512, 512, 0, GL_RGBA, GL_UNSIGNED_BYTE, picture.data());
}

/// 1,000 draws whose corners are streamed through a persistent mapping of 16 MiB, with a fence for each frame.
void ring(int frame) {
  using Corner = std::array<float, 2>;
  constexpr GLint corners = (16 << 20) / sizeof(Corner);
  constexpr GLint in_draw = 64;
  static auto* const mapped = [] {
    constexpr GLbitfield flags = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    glBindBuffer(GL_ARRAY_BUFFER, 1);
    glBufferStorage(GL_ARRAY_BUFFER, corners * sizeof(Corner), nullptr, flags);
    glVertexPointer(2, GL_FLOAT, 0, nullptr);
    glEnableClientState(GL_VERTEX_ARRAY);
    return static_cast<Corner*>(glMapBufferRange(GL_ARRAY_BUFFER, 0, corners * sizeof(Corner), flags));
  }();
  static GLint next = 0;
  for (int draw = 0; draw < 1000; ++draw, next = (next + in_draw) % corners) {
    for (int corner = 0; corner < in_draw; ++corner) {
      mapped[next + corner] = {static_cast<float>(corner + frame) / 900, static_cast<float>(draw + corner % 4) / 1100};
    }
    glDrawArrays(GL_QUADS, next, in_draw);
  }
  GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, GL_TIMEOUT_IGNORED);
  glDeleteSync(fence);
}

}  // namespace

int main(int argc, char** argv) {
  const std::map<std::string, void (*)(int)> workloads = {
      {"knot", knot}, {"assembly", assembly}, {"sprites", sprites}, {"video", video}, {"ring", ring}};
  if (argc != 3 || !workloads.contains(argv[1]) || !glfwInit()) return EXIT_FAILURE;
  GLFWwindow* window = glfwCreateWindow(256, 256, argv[1], nullptr, nullptr);
  if (!window) return EXIT_FAILURE;
  glfwMakeContextCurrent(window);
  glfwSwapInterval(0);
  for (int frame = 0; frame < std::strtol(argv[2], nullptr, 10); ++frame) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    workloads.find(argv[1])->second(frame);
    glfwSwapBuffers(window);
  }
  glfwTerminate();
}
