#include "inspector/analysis/pixel_backup.h"

#include "driver/errors.h"
#include "driver/queries.h"
#include "driver/readback.h"
#include "schema/error.h"

namespace glreel::analysis {
namespace {

[[noreturn]] void throw_uncopied() {
  throw Error("this driver cannot copy a pixel of the target, which its history needs; try with Mesa");
}

GLuint link_depth_writer() {
  const GLuint program = gl::CreateProgram();
  for (const auto& [stage, source] :
       {std::pair(GL_VERTEX_SHADER,
                  "#version 300 es\nvoid main() { gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 1.0; }"),
        std::pair(GL_FRAGMENT_SHADER,
                  "#version 300 es\nuniform highp float depth; void main() { gl_FragDepth = depth; }")}) {
    const GLuint shader = gl::CreateShader(stage);
    gl::ShaderSource(shader, 1, std::array{source}.data(), nullptr);
    gl::CompileShader(shader);
    gl::AttachShader(program, shader);
    gl::DeleteShader(shader);
  }
  gl::LinkProgram(program);
  return program;
}

}  // namespace

PixelBackup::PixelBackup(const driver::Features& features, const driver::Target& pixel)
    : features_(features), pixel_(pixel) {
  const driver::ErrorWatch watch(features);
  if (copy_.emplace(features, pixel, pixel.samples).is_filled()) return;
  if (!features.is_es || pixel.samples > 0) throw_uncopied();
  driver::Target colors = pixel;
  colors.depth_bits = 0;
  copy_.emplace(features, colors, 0);
  depth_ = 0;
  update();
}

void PixelBackup::update() {
  copy_->update();
  if (!depth_) return;
  const driver::DepthImage depth = driver::read_depth(features_, pixel_);
  if (depth.empty()) throw_uncopied();
  depth_ = depth.pixels[0];
}

void PixelBackup::restore() {
  if (!copy_->restore()) throw_uncopied();
  if (depth_) draw_depth();
}

/// A clear would round it otherwise than a fragment's depth is rounded.
void PixelBackup::draw_depth() {
  if (depth_program_ == 0) {
    depth_program_ = link_depth_writer();
    objects_.on_undo([program = depth_program_] { gl::DeleteProgram(program); });
  }
  driver::StateChanges changes;
  GLuint no_arrays = 0;
  gl::GenVertexArrays(1, &no_arrays);
  changes.on_undo(
      [no_arrays, viewport = driver::get_integers<4>(GL_VIEWPORT), range = driver::get_floats<2>(GL_DEPTH_RANGE)] {
        gl::DeleteVertexArrays(1, &no_arrays);
        std::apply(gl::Viewport, viewport);
        std::apply(gl::DepthRangef, range);
      });
  changes.set_integer(GL_VERTEX_ARRAY_BINDING, static_cast<GLint>(no_arrays), gl::BindVertexArray);
  changes.set_integer(GL_CURRENT_PROGRAM, static_cast<GLint>(depth_program_), gl::UseProgram);
  changes.set_integer(GL_DEPTH_FUNC, GL_ALWAYS, gl::DepthFunc);
  changes.set_enabled(GL_DEPTH_TEST, true);
  for (const GLenum hindrance : {GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_RASTERIZER_DISCARD})
    changes.set_enabled(hindrance, false);
  changes.set_write_masks(false, true, false);
  gl::Viewport(pixel_.x, pixel_.y, 1, 1);
  gl::DepthRangef(0, 1);
  gl::Uniform1f(gl::GetUniformLocation(depth_program_, "depth"), *depth_);
  gl::DrawArrays(GL_POINTS, 0, 1);
}

}  // namespace glreel::analysis
