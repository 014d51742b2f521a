#include "inspector/ui/panels/model_renderer.h"

#include <algorithm>
#include <bit>
#include <glm/gtc/type_ptr.hpp>
#include <span>
#include <utility>

#include "driver/gl_api.h"
#include "inspector/ui/kit/screen.h"
#include "inspector/ui/kit/theme.h"

namespace glreel::ui {
namespace {

using illustration::Model;
using illustration::ModelVertex;

constexpr const char* vertex_shader = R"(#version 150
uniform mat4 view, projection;
in vec3 position;
in vec4 clip, color;
in uint step;
out vec3 at;
out vec4 own_clip;
flat out vec4 own_color;
flat out uint own_step;
void main() {
  at = (view * vec4(position, 1)).xyz;
  own_clip = clip;
  own_color = color;
  own_step = step;
  gl_Position = projection * vec4(at, 1);
})";

constexpr const char* fragment_shader = R"(#version 150
uniform vec4 paint;  // in the place of the primitive's own colour, if it has any alpha
uniform vec3 cut_off, beside, of_draw;
uniform uvec2 steps;
uniform bool is_surface, shows_outside;
in vec3 at;
in vec4 own_clip;
flat in vec4 own_color;
flat in uint own_step;
out vec4 result;
void main() {
  vec3 normal = cross(dFdx(at), dFdy(at));
  result = paint;
  if (paint.a > 0) return;
  // Holes in a fixed pattern let the rest show through, however many layers there are.
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  bool is_hole = pixel.x % 2 != 0 || pixel.y % 2 != 0;
  bool is_later = own_step > steps.y;
  bool is_cut_off = abs(own_clip.z) > own_clip.w * 1.00001;
  bool is_beside = max(abs(own_clip.x), abs(own_clip.y)) > own_clip.w;
  int sides = int(own_color.a * 255 + 0.5);
  if ((is_cut_off || is_beside) && !shows_outside) discard;
  // As in the program, so that a room can be looked into.
  if (is_surface && sides == 1 && !gl_FrontFacing) discard;
  if (is_surface && is_hole && (is_later || (is_beside && !is_cut_off))) discard;
  if (is_surface && is_cut_off && (pixel.x + pixel.y) % 2 != 0) discard;
  if (is_surface && sides == 2 && !gl_FrontFacing && (pixel.x + pixel.y) % 6 >= 2) discard;
  vec3 color = is_cut_off ? cut_off : (is_beside ? beside : own_color.rgb);
  if (own_step >= steps.x && !is_later) color = mix(color, of_draw, 0.2);
  if (is_surface && dot(normal, normal) > 0) color *= 0.55 + 0.45 * abs(dot(normalize(normal), normalize(vec3(0.3, 0.5, 1))));
  result = vec4(color, 1);
})";

glm::vec4 as_floats(driver::Rgba color) { return glm::vec4(color[0], color[1], color[2], color[3]) / 255.0F; }
glm::vec4 as_floats(ImU32 color) { return as_floats(std::bit_cast<driver::Rgba>(color)); }

GLuint link_program() {
  const GLuint program = gl::CreateProgram();
  for (const auto& [stage, source] :
       {std::pair(GL_VERTEX_SHADER, vertex_shader), std::pair(GL_FRAGMENT_SHADER, fragment_shader)}) {
    const GLuint shader = gl::CreateShader(stage);
    gl::ShaderSource(shader, 1, &source, nullptr);
    gl::CompileShader(shader);
    gl::AttachShader(program, shader);
    gl::DeleteShader(shader);
  }
  GLuint location = 0;
  for (const char* input : {"position", "clip", "color", "step"}) gl::BindAttribLocation(program, location++, input);
  gl::LinkProgram(program);
  return program;
}

}  // namespace

ModelRenderer::ModelRenderer() : program_(link_program()) {
  gl::GenVertexArrays(1, &arrays_);
  gl::GenBuffers(1, &buffer_);
  gl::GenFramebuffers(1, &framebuffer_);
  gl::GenTextures(1, &color_);
  gl::GenRenderbuffers(1, &depth_);
  objects_.on_undo([this] {
    gl::DeleteProgram(program_);
    gl::DeleteVertexArrays(1, &arrays_);
    gl::DeleteBuffers(1, &buffer_);
    gl::DeleteFramebuffers(1, &framebuffer_);
    gl::DeleteTextures(1, &color_);
    gl::DeleteRenderbuffers(1, &depth_);
  });
  gl::BindVertexArray(arrays_);
  gl::BindBuffer(GL_ARRAY_BUFFER, buffer_);
  const auto at = [](std::size_t offset) { return reinterpret_cast<const void*>(offset); };
  gl::VertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(ModelVertex), at(offsetof(ModelVertex, position)));
  gl::VertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, sizeof(ModelVertex), at(offsetof(ModelVertex, clip)));
  gl::VertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(ModelVertex), at(offsetof(ModelVertex, color)));
  gl::VertexAttribIPointer(3, 1, GL_UNSIGNED_INT, sizeof(ModelVertex), at(offsetof(ModelVertex, step)));
  for (GLuint input = 0; input < 4; ++input) gl::EnableVertexAttribArray(input);
}

void ModelRenderer::load(const Model& model) {
  frustum_lines_.clear();
  frustum_planes_.clear();
  for (std::size_t index = 0; index < 4 && model.frustum; ++index) {
    const auto corner = [&](std::size_t number, bool is_far) {
      return ModelVertex{model.frustum->at(number % 4 + (is_far ? 4 : 0))};
    };
    frustum_lines_.insert(frustum_lines_.end(),
                          {{model.eye.value_or(corner(index, false).position)}, corner(index, true)});
    for (const bool is_far : {false, true}) {
      if (is_far && model.far_label.empty() && model.eye) continue;
      frustum_lines_.insert(frustum_lines_.end(), {corner(index, is_far), corner(index + 1, is_far)});
      if (index % 2 == 0)
        frustum_planes_.insert(frustum_planes_.end(),
                               {corner(index, is_far), corner(index + 1, is_far), corner(index + 2, is_far)});
    }
  }
  const auto parts = {std::span(model.triangles), std::span(model.lines), std::span(model.points),
                      std::span<const ModelVertex>(frustum_lines_), std::span<const ModelVertex>(frustum_planes_)};
  GLsizeiptr size = 0;
  for (const auto part : parts) size += static_cast<GLsizeiptr>(part.size_bytes());
  gl::BindBuffer(GL_ARRAY_BUFFER, buffer_);
  gl::BufferData(GL_ARRAY_BUFFER, std::exchange(size, 0), nullptr, GL_STATIC_DRAW);
  for (const auto part : parts) {
    gl::BufferSubData(GL_ARRAY_BUFFER, size, static_cast<GLsizeiptr>(part.size_bytes()), part.data());
    size += static_cast<GLsizeiptr>(part.size_bytes());
  }
}

void ModelRenderer::resize(glm::ivec2 size) const {
  gl::BindTexture(GL_TEXTURE_2D, color_);
  gl::TexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  gl::TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  gl::TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  gl::BindRenderbuffer(GL_RENDERBUFFER, depth_);
  gl::RenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, size.x, size.y);
  gl::FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, color_, 0);
  gl::FramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth_);
}

void ModelRenderer::draw(const ModelView& wanted) const {
  const auto uniform = [this](const char* name) { return gl::GetUniformLocation(program_, name); };
  const auto set_paint = [&](glm::vec4 paint) { gl::Uniform4fv(uniform("paint"), 1, glm::value_ptr(paint)); };
  gl::UniformMatrix4fv(uniform("view"), 1, GL_FALSE, glm::value_ptr(wanted.view));
  gl::UniformMatrix4fv(uniform("projection"), 1, GL_FALSE, glm::value_ptr(wanted.projection));
  gl::Uniform3fv(uniform("cut_off"), 1, glm::value_ptr(as_floats(model_color::cut_off)));
  gl::Uniform3fv(uniform("beside"), 1, glm::value_ptr(as_floats(model_color::beside)));
  gl::Uniform3fv(uniform("of_draw"), 1, glm::value_ptr(as_floats(color::draw)));
  gl::Uniform1i(uniform("shows_outside"), wanted.shows_outside);
  gl::Uniform2ui(uniform("steps"), wanted.first_step, wanted.step);
  const Model& model = *wanted.model;
  // With `only_current` it is drawn again through whatever hides it.
  const auto draw_geometry = [&](bool only_current) {
    GLint start = 0;
    for (const auto& [mode, vertices] : {std::pair(GL_TRIANGLES, &model.triangles), std::pair(GL_LINES, &model.lines),
                                         std::pair(GL_POINTS, &model.points)}) {
      const auto part = only_current ? std::ranges::equal_range(*vertices, wanted.step, {}, &ModelVertex::step)
                                     : std::ranges::subrange(*vertices);
      gl::Uniform1i(uniform("is_surface"), mode == GL_TRIANGLES);
      gl::DrawArrays(mode, start + static_cast<GLint>(part.begin() - vertices->begin()),
                     static_cast<GLsizei>(part.size()));
      start += static_cast<GLint>(vertices->size());
    }
    return start;
  };
  set_paint(glm::vec4(0));
  const GLint frustum = draw_geometry(false);
  driver::StateChanges changes;
  changes.set_enabled(GL_BLEND, true);
  changes.set_integer(GL_DEPTH_WRITEMASK, GL_FALSE, gl::DepthMask);
  gl::BlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  set_paint({glm::vec3(as_floats(model_color::frustum)), 0.13F});
  gl::DrawArrays(GL_TRIANGLES, frustum + static_cast<GLint>(frustum_lines_.size()),
                 static_cast<GLsizei>(frustum_planes_.size()));
  for (const float alpha : {0.8F, 0.2F}) {
    set_paint({glm::vec3(as_floats(model_color::frustum)), alpha});
    gl::DrawArrays(GL_LINES, frustum, static_cast<GLsizei>(frustum_lines_.size()));
    changes.set_enabled(GL_DEPTH_TEST, false);
  }
  set_paint({glm::vec3(as_floats(color::primitive)), 0.6F});
  draw_geometry(true);
}

GLuint ModelRenderer::render(const ModelView& wanted) {
  if (wanted == drawn_) return color_;
  driver::StateChanges changes;
  changes.bind_framebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
  if (wanted.model != drawn_.model) load(*wanted.model);
  if (wanted.size != drawn_.size) resize(wanted.size);
  drawn_ = wanted;
  screen().has_new_textures = true;
  changes.set_enabled(GL_DEPTH_TEST, true);
  changes.set_enabled(GL_DEPTH_CLAMP, true);
  gl::DepthFunc(GL_LEQUAL);
  gl::PointSize(3);
  gl::Viewport(0, 0, wanted.size.x, wanted.size.y);
  const glm::vec4 backdrop = as_floats(color::backdrop);
  gl::ClearColor(backdrop.r, backdrop.g, backdrop.b, 1);
  gl::Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  gl::UseProgram(program_);
  gl::BindVertexArray(arrays_);
  draw(wanted);
  return color_;
}

}  // namespace glreel::ui
