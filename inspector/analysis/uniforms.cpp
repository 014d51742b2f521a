#include "inspector/analysis/uniforms.h"

#include "driver/buffers.h"
#include "driver/errors.h"
#include "driver/state_changes.h"
#include "schema/arguments.h"
#include "schema/enum_names.h"

namespace glreel::analysis {
namespace {

std::string_view name_of_type(GLenum type) {
  const char* name = find_enum_name(type);
  return name ? name : "";
}

bool has(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

/// From the uniform's offset in its block.
std::size_t place_of(const Uniform& uniform, const UniformShape& shape, int index) {
  const int column = index / shape.rows;
  const int row = index % shape.rows;
  const auto stride = static_cast<std::size_t>(std::max(uniform.matrix_stride, 0));
  return uniform.is_row_major ? row * stride + column * size_of(shape.scalar)
                              : column * stride + row * size_of(shape.scalar);
}

template <typename T>
std::vector<T> converted(const std::vector<double>& values) {
  std::vector<T> result(values.size());
  std::ranges::transform(values, result.begin(), [](double value) { return static_cast<T>(value); });
  return result;
}

void write_matrix(GLint location, const UniformShape& shape, const std::vector<double>& values) {
  const auto index = static_cast<std::size_t>((shape.columns - 2) * 3 + shape.rows - 2);
  if (shape.scalar == Scalar::f64) {
    constexpr std::array setters = {gl::UniformMatrix2dv,   gl::UniformMatrix2x3dv, gl::UniformMatrix2x4dv,
                                    gl::UniformMatrix3x2dv, gl::UniformMatrix3dv,   gl::UniformMatrix3x4dv,
                                    gl::UniformMatrix4x2dv, gl::UniformMatrix4x3dv, gl::UniformMatrix4dv};
    return setters.at(index)(location, 1, GL_FALSE, values.data());
  }
  constexpr std::array setters = {gl::UniformMatrix2fv,   gl::UniformMatrix2x3fv, gl::UniformMatrix2x4fv,
                                  gl::UniformMatrix3x2fv, gl::UniformMatrix3fv,   gl::UniformMatrix3x4fv,
                                  gl::UniformMatrix4x2fv, gl::UniformMatrix4x3fv, gl::UniformMatrix4fv};
  setters.at(index)(location, 1, GL_FALSE, converted<GLfloat>(values).data());
}

void write_vector(GLint location, const UniformShape& shape, const std::vector<double>& values) {
  const auto write = [&]<typename T>(std::array<void (*)(GLint, GLsizei, const T*), 4> setters) {
    setters.at(shape.rows - 1)(location, 1, converted<T>(values).data());
  };
  switch (shape.scalar) {
    case Scalar::f32: return write(std::array{gl::Uniform1fv, gl::Uniform2fv, gl::Uniform3fv, gl::Uniform4fv});
    case Scalar::f64: return write(std::array{gl::Uniform1dv, gl::Uniform2dv, gl::Uniform3dv, gl::Uniform4dv});
    case Scalar::u32: return write(std::array{gl::Uniform1uiv, gl::Uniform2uiv, gl::Uniform3uiv, gl::Uniform4uiv});
    default: return write(std::array{gl::Uniform1iv, gl::Uniform2iv, gl::Uniform3iv, gl::Uniform4iv});
  }
}

}  // namespace

// The registry's names tell all of this, as in GL_FLOAT_MAT3x4 and GL_INT_SAMPLER_2D_ARRAY.
UniformShape shape_of_uniform(GLenum type) {
  const std::string_view name = name_of_type(type);
  UniformShape shape;
  if (has(name, "SAMPLER") || has(name, "IMAGE") || has(name, "ATOMIC")) return shape;
  if (name.starts_with("GL_FLOAT")) shape.scalar = Scalar::f32;
  if (name.starts_with("GL_DOUBLE")) shape.scalar = Scalar::f64;
  if (name.starts_with("GL_UNSIGNED")) shape.scalar = Scalar::u32;
  const auto digit_at = [name](std::size_t position) { return std::clamp(name.at(position) - '0', 1, 4); };
  if (has(name, "_VEC")) shape.rows = digit_at(name.find("_VEC") + 4);
  if (has(name, "_MAT")) {
    shape.columns = digit_at(name.find("_MAT") + 4);
    shape.rows = has(name, "x") ? digit_at(name.find('x') + 1) : shape.columns;
  }
  return shape;
}

GLenum target_of_sampler(GLenum type) {
  constexpr std::array<std::pair<std::string_view, GLenum>, 11> targets = {
      {{"2D_MULTISAMPLE_ARRAY", GL_TEXTURE_2D_MULTISAMPLE_ARRAY},
       {"2D_MULTISAMPLE", GL_TEXTURE_2D_MULTISAMPLE},
       {"CUBE_MAP_ARRAY", GL_TEXTURE_CUBE_MAP_ARRAY},
       {"2D_ARRAY", GL_TEXTURE_2D_ARRAY},
       {"1D_ARRAY", GL_TEXTURE_1D_ARRAY},
       {"RECT", GL_TEXTURE_RECTANGLE},
       {"CUBE", GL_TEXTURE_CUBE_MAP},
       {"BUFFER", GL_TEXTURE_BUFFER},
       {"1D", GL_TEXTURE_1D},
       {"2D", GL_TEXTURE_2D},
       {"3D", GL_TEXTURE_3D}}};
  const std::string_view name = name_of_type(type);
  const auto* found = std::ranges::find_if(targets, [name](const auto& target) { return has(name, target.first); });
  return has(name, "SAMPLER") && found != targets.end() ? found->second : GL_NONE;
}

BufferRange range_of_block(const Program& program, GLint block) {
  GLint binding = 0;
  GLint buffer = 0;
  GLint64 start = 0;
  gl::GetActiveUniformBlockiv(program.name, block, GL_UNIFORM_BLOCK_BINDING, &binding);
  gl::GetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, binding, &buffer);
  gl::GetInteger64i_v(GL_UNIFORM_BUFFER_START, binding, &start);
  return {static_cast<GLuint>(buffer), start};
}

std::vector<double> read_uniform(const driver::Features& features, const Program& program, const Uniform& uniform) {
  const UniformShape shape = shape_of_uniform(uniform.type);
  const int count = shape.columns * shape.rows;
  std::vector<double> values(count);
  if (uniform.block >= 0) {
    const auto [buffer, start] = range_of_block(program, uniform.block);
    const std::size_t size = place_of(uniform, shape, count - 1) + size_of(shape.scalar);
    const auto bytes = buffer == 0 ? std::vector<std::byte>()
                                   : driver::read_named_buffer(features, buffer, start + uniform.offset, size);
    if (bytes.size() < size) return {};
    for (int index = 0; index < count; ++index)
      values[index] = read_number(shape.scalar, &bytes[place_of(uniform, shape, index)]);
    return values;
  }
  const auto read = [&]<typename T>(void (*get)(GLuint, GLint, T*)) {
    std::array<T, 16> stored{};
    get(program.name, uniform.location, stored.data());
    std::copy_n(stored.begin(), count, values.begin());
    return values;
  };
  if (shape.scalar == Scalar::f32) return read(gl::GetUniformfv);
  if (shape.scalar == Scalar::f64) return read(gl::GetUniformdv);
  return shape.scalar == Scalar::u32 ? read(gl::GetUniformuiv) : read(gl::GetUniformiv);
}

void write_uniform(const driver::Features& features, const Program& program, const Uniform& uniform,
                   const std::vector<double>& values) {
  const UniformShape shape = shape_of_uniform(uniform.type);
  if (std::ssize(values) != std::ptrdiff_t{shape.columns} * shape.rows) return;
  const driver::ErrorWatch watch(features);
  driver::StateChanges changes;
  if (uniform.block < 0) {
    changes.set_integer(GL_CURRENT_PROGRAM, static_cast<GLint>(program.name), gl::UseProgram);
    return (shape.columns > 1 ? write_matrix : write_vector)(uniform.location, shape, values);
  }
  // Through a copy, which a buffer accepts even if its storage is immutable or mapped for good.
  const auto [buffer, start] = range_of_block(program, uniform.block);
  GLuint staging = 0;
  gl::GenBuffers(1, &staging);
  changes.on_undo([staging] { gl::DeleteBuffers(1, &staging); });
  changes.bind_buffer(GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING, staging);
  changes.bind_buffer(GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING, buffer);
  const auto size = static_cast<GLsizeiptr>(size_of(shape.scalar));
  const auto stage = [&](const auto& stored) {
    gl::BufferData(GL_COPY_READ_BUFFER, size * std::ssize(stored), stored.data(), GL_STREAM_COPY);
  };
  if (shape.scalar == Scalar::f64) stage(values);
  if (shape.scalar == Scalar::f32) stage(converted<GLfloat>(values));
  if (shape.scalar == Scalar::u32) stage(converted<GLuint>(values));
  if (shape.scalar == Scalar::i32) stage(converted<GLint>(values));
  for (int index = 0; index < std::ssize(values); ++index) {
    gl::CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, index * size,
                          start + uniform.offset + static_cast<GLintptr>(place_of(uniform, shape, index)), size);
  }
}

UniformValues read_uniforms(const driver::Features& features, const Program& program) {
  UniformValues values;
  for (const Uniform& uniform : program.uniforms) values.push_back(read_uniform(features, program, uniform));
  return values;
}

void write_uniforms(const driver::Features& features, const Program& program, const UniformValues& values) {
  for (std::size_t index = 0; index < values.size(); ++index) {
    const Uniform& uniform = program.uniforms[index];
    if (!values[index].empty() && values[index] != read_uniform(features, program, uniform))
      write_uniform(features, program, uniform, values[index]);
  }
}

}  // namespace glreel::analysis
