// Ten textured cubes in the core profile, with model, view and projection uniforms. GL is loaded by glad.
#include <glad/gl.h>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <vector>

#include "samples/cube.h"
#include "samples/window.h"

namespace {

constexpr const char* vertex_shader = R"(#version 330 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 place;
uniform mat4 model, view, projection;
out vec2 texel;
void main() {
  texel = place;
  gl_Position = projection * view * model * vec4(position, 1);
})";

constexpr const char* fragment_shader = R"(#version 330 core
uniform sampler2D tiles;
in vec2 texel;
out vec4 color;
void main() { color = texture(tiles, texel); })";

GLuint program = 0;

void make_program() {
  program = glCreateProgram();
  for (const char* source : {vertex_shader, fragment_shader}) {
    const GLuint shader = glCreateShader(source == vertex_shader ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
  }
  glLinkProgram(program);
  glUseProgram(program);
}

void make_cube() {
  struct Vertex {
    std::array<float, 3> position;
    glm::vec2 place;
  };
  std::vector<Vertex> vertices;
  for (const sample::CubeFace& face : sample::cube_faces) {
    for (const int turn : {0, 1, 2, 0, 2, 3}) {
      vertices.push_back({sample::cube_corner(face.corners.at(turn)), {turn == 1 || turn == 2 ? 1 : 0, turn / 2}});
    }
  }
  GLuint name = 0;
  glGenVertexArrays(1, &name);
  glBindVertexArray(name);
  glGenBuffers(1, &name);
  glBindBuffer(GL_ARRAY_BUFFER, name);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size() * sizeof(Vertex)), vertices.data(),
               GL_STATIC_DRAW);
  glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), nullptr);
  glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), reinterpret_cast<void*>(offsetof(Vertex, place)));
  glEnableVertexAttribArray(0);
  glEnableVertexAttribArray(1);
}

void make_texture() {
  constexpr int side = 128;
  std::vector<glm::u8vec4> texels;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      texels.push_back((x / 32 + y / 32) % 2 == 0 ? glm::u8vec4(240, 90 + x, 60, 255)
                                                  : glm::u8vec4(40, 70, 110 + y, 255));
    }
  }
  GLuint name = 0;
  glGenTextures(1, &name);
  glBindTexture(GL_TEXTURE_2D, name);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
  glGenerateMipmap(GL_TEXTURE_2D);
}

void set_up() {
  gladLoadGL(glfwGetProcAddress);
  make_program();
  make_cube();
  make_texture();
  glEnable(GL_DEPTH_TEST);
}

void set_matrix(const char* name, const glm::mat4& matrix) {
  glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, glm::value_ptr(matrix));
}

void draw(float frame, float aspect) {
  set_matrix("projection", glm::perspective(glm::radians(45.0F), aspect, 0.5F, 60.0F));
  set_matrix("view", glm::lookAt(glm::vec3(0, 1, 12), glm::vec3(0), glm::vec3(0, 1, 0)));
  for (int cube = 0; cube < 10; ++cube) {
    const auto turn = static_cast<float>(cube);
    const glm::vec3 place(3 * std::cos(turn * 0.9F), 3 * std::sin(turn * 0.9F), -1.8F * turn);
    set_matrix("model", glm::rotate(glm::translate(glm::mat4(1), place), turn + frame / 40, glm::vec3(1, 0.6F, 0.2F)));
    glDrawArrays(GL_TRIANGLES, 0, 36);
  }
}

}  // namespace

int main(int argc, char** argv) {
  return sample::run({argv, argv + argc}, {.title = "Textured cubes", .is_core = true, .set_up = set_up, .draw = draw});
}
