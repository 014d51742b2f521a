// The textures, arrays, programs and uniforms that a draw uses, with the trace's names.
#pragma once

#include "inspector/analysis/state_values.h"
#include "inspector/analysis/walker.h"

namespace glreel::analysis {

struct TextureInUse {
  GLint unit = 0;
  GLenum target = GL_NONE;
  GLuint name = 0;
  std::string sampler;  // the uniform that reads it; empty under fixed function
  std::array<GLint, 3> size{};
  GLint levels = 0;
  GLenum format = GL_NONE;
  std::vector<StateValue> parameters;
};

struct ArrayInUse {
  std::string name;  // of the input
  driver::ArrayState array;
  GLuint buffer = 0;
  GLint buffer_size = 0;

  [[nodiscard]] std::uintptr_t offset() const {
    return buffer != 0 ? reinterpret_cast<std::uintptr_t>(array.pointer) : 0;
  }
};

struct UniformInUse {
  const Uniform* uniform = nullptr;
  GLint location = -1;
  GLuint buffer = 0;  // for one in a block
  std::vector<double> values;
};

struct ProgramInUse {
  GLuint name = 0;
  std::shared_ptr<const Program> program;  // which the uniforms point into
  std::vector<UniformInUse> uniforms;
};

struct Resources {
  std::vector<TextureInUse> textures;
  std::vector<ArrayInUse> arrays;
  std::vector<ProgramInUse> programs;
};

/// A place that a draw takes a texture from.
struct Sampled {
  GLint unit = 0;
  GLenum target = GL_NONE;
  std::string_view sampler;  // the uniform; empty under fixed function
};

std::vector<Sampled> sampled_units(Walker& walker);
UniformInUse read_uniform_in_use(replay::Player& player, const Program& program, const Uniform& uniform);
/// For the draw that is next.
Resources read_resources(Walker& walker, const Draw& draw);

/// A value that goes into the vertex stage.
struct Input {
  std::string name;
  ArraySlot slot = ArraySlot::none;
};

/// The attributes of the vertex shader, or those of fixed function.
std::vector<Input> inputs_in_use(Walker& walker);

}  // namespace glreel::analysis
