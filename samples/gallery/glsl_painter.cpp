// The GLSL 330 painter. It lights things as the fixed-function one does.
#include <array>
#include <map>
#include <string>

#include "samples/gallery/painter.h"

namespace gallery {
namespace {

enum class Matrices { separate, model_view, product, count };

// Normals go through the model-view matrix itself, which is right as long as only boxes and squares are stretched.
constexpr std::array matrix_sources = {
    R"(uniform mat4 model, view, projection;
vec4 to_clip(vec4 point) { return projection * view * model * point; }
vec3 to_eye(vec3 direction) { return mat3(view * model) * direction; })",
    R"(uniform mat4 uMVMatrix, uPMatrix;
vec4 to_clip(vec4 point) { return uPMatrix * (uMVMatrix * point); }
vec3 to_eye(vec3 direction) { return mat3(uMVMatrix) * direction; })",
    R"(uniform mat4 MVP;
uniform mat3 NormalMatrix;
vec4 to_clip(vec4 point) { return MVP * point; }
vec3 to_eye(vec3 direction) { return NormalMatrix * direction; })"};

constexpr const char* vertex_main = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 place;
uniform bool is_lit;
out float light;
out vec2 texel;
void main() {
  light = is_lit ? 0.3 + 0.7 * max(dot(normalize(to_eye(normal)), vec3(0.36, 0.48, 0.8)), 0.0) : 1.0;
  texel = place;
  gl_Position = to_clip(vec4(position, 1));
})";

constexpr const char* fragment_shader = R"(#version 330 core
uniform vec4 tint;
uniform sampler2D picture;
uniform bool is_textured, is_cut_out;
in float light;
in vec2 texel;
out vec4 color;
void main() {
  color = vec4(tint.rgb * light, tint.a);
  if (is_textured) color *= texture(picture, texel);
  if (is_cut_out && color.a <= 0.5) discard;
})";

std::string vertex_shader(Matrices matrices) {
  return std::string("#version 330 core\n") + matrix_sources.at(static_cast<std::size_t>(matrices)) + vertex_main;
}

void set_attribute(GLuint index, GLint size, std::size_t offset) {
  glVertexAttribPointer(index, size, GL_FLOAT, GL_FALSE, sizeof(Vertex), reinterpret_cast<void*>(offset));
  glEnableVertexAttribArray(index);
}

class GlslPainter final : public Painter {
 public:
  explicit GlslPainter(Matrices matrices)
      : matrices_(matrices), program_(make_program(vertex_shader(matrices).c_str(), fragment_shader)) {}

  void set_camera(const mat4& projection, const mat4& view) override {
    projection_ = projection;
    view_ = view;
    glUseProgram(program_);
    if (matrices_ == Matrices::separate) {
      set_matrix("projection", projection);
      set_matrix("view", view);
    } else if (matrices_ == Matrices::model_view) {
      set_matrix("uPMatrix", projection);
    }
  }

  void prepare(const mat4& model, const Paint& paint) override {
    glUseProgram(program_);
    if (matrices_ == Matrices::separate) {
      set_matrix("model", model);
    } else if (matrices_ == Matrices::model_view) {
      set_matrix("uMVMatrix", view_ * model);
    } else {
      const glm::mat3 normal_matrix(view_ * model);
      set_matrix("MVP", projection_ * view_ * model);
      glUniformMatrix3fv(uniform("NormalMatrix"), 1, GL_FALSE, &normal_matrix[0].x);
    }
    glUniform4fv(uniform("tint"), 1, &paint.color.x);
    glUniform1i(uniform("is_lit"), paint.is_lit);
    glUniform1i(uniform("is_cut_out"), paint.is_cut_out);
    glUniform1i(uniform("is_textured"), paint.texture != 0);
    glBindTexture(GL_TEXTURE_2D, paint.texture);
  }

  void bind(const Mesh& mesh) override {
    GLuint& array = arrays_[&mesh];
    const bool is_new = array == 0;
    if (is_new) glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    if (!is_new) return;
    make_buffer(mesh);
    set_attribute(0, 3, offsetof(Vertex, position));
    set_attribute(1, 3, offsetof(Vertex, normal));
    set_attribute(2, 2, offsetof(Vertex, texel));
  }

  void submit(const Mesh& mesh) override {
    bind(mesh);
    glDrawArrays(GL_TRIANGLES, 0, vertex_count(mesh));
  }

 private:
  GLint uniform(const char* name) const { return glGetUniformLocation(program_, name); }

  void set_matrix(const char* name, const mat4& matrix) const {
    glUniformMatrix4fv(uniform(name), 1, GL_FALSE, floats(matrix));
  }

  Matrices matrices_;
  GLuint program_;
  mat4 projection_{1};
  mat4 view_{1};
  std::map<const Mesh*, GLuint> arrays_;
};

void attach_shader(GLuint program, GLenum type, const char* source) {
  const GLuint shader = glCreateShader(type);
  glShaderSource(shader, 1, &source, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
}

}  // namespace

GLuint make_program(const char* vertex_source, const char* fragment_source) {
  const GLuint program = glCreateProgram();
  attach_shader(program, GL_VERTEX_SHADER, vertex_source);
  attach_shader(program, GL_FRAGMENT_SHADER, fragment_source);
  glLinkProgram(program);
  return program;
}

Painter& glsl_painter(unsigned style) {
  static GlslPainter painter(static_cast<Matrices>(style % static_cast<unsigned>(Matrices::count)));
  return painter;
}

}  // namespace gallery
