// The values of uniforms, in blocks too.
#pragma once

#include "inspector/analysis/programs.h"

namespace glreel::analysis {

/// How many columns and rows a type has, and what glGetUniform gives for it.
struct UniformShape {
  int columns = 1;
  int rows = 1;
  Scalar scalar = Scalar::i32;
};

UniformShape shape_of_uniform(GLenum type);
/// The target that a sampler reads; GL_NONE for other types.
GLenum target_of_sampler(GLenum type);

struct BufferRange {
  GLuint buffer = 0;  // the driver's name
  GLint64 start = 0;
};

BufferRange range_of_block(const Program& program, GLint block);
/// Matrices column by column. Empty if the block has no buffer, or too small a one.
std::vector<double> read_uniform(const driver::Features& features, const Program& program, const Uniform& uniform);
/// Writes into the buffer if the uniform is in a block.
void write_uniform(const driver::Features& features, const Program& program, const Uniform& uniform,
                   const std::vector<double>& values);

/// One for each of a program's uniforms.
using UniformValues = std::vector<std::vector<double>>;
UniformValues read_uniforms(const driver::Features& features, const Program& program);
/// Only those that differ, and none whose values are empty.
void write_uniforms(const driver::Features& features, const Program& program, const UniformValues& values);

}  // namespace glreel::analysis
