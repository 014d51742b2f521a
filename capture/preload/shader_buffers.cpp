#include "capture/preload/shader_buffers.h"

#include "capture/preload/guards.h"
#include "driver/errors.h"

namespace glreel::capture {
namespace {

struct Target {
  GLenum target, binding, start, size;
};

constexpr std::array<Target, 3> targets = {{
    {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE},
    {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START,
     GL_SHADER_STORAGE_BUFFER_SIZE},
    {GL_ATOMIC_COUNTER_BUFFER, GL_ATOMIC_COUNTER_BUFFER_BINDING, GL_ATOMIC_COUNTER_BUFFER_START,
     GL_ATOMIC_COUNTER_BUFFER_SIZE},
}};

/// Several times what drivers have.
constexpr std::int64_t most_points = 1024;

GLint64 indexed(GLenum pname, std::size_t index) {
  GLint64 value = 0;
  gl::GetInteger64i_v(pname, index, &value);
  return value;
}

}  // namespace

bool ShaderBuffers::note_binding(GLenum target, GLuint first, GLsizei count) {
  const std::size_t kind = std::ranges::find(targets, target, &Target::target) - targets.begin();
  const std::int64_t end = std::int64_t{first} + count;
  if (kind == targets.size() || end > most_points) return false;
  std::vector<Point>& points = points_.at(kind);
  const KeepErrno keep_errno;
  if (end > std::ssize(points)) points.resize(end);
  for (std::int64_t index = first; index < end; ++index) points[index].is_known = false;
  return true;
}

void ShaderBuffers::save(const driver::Features& features, PersistentMappings& mappings) {
  for (std::size_t kind = 0; kind < targets.size(); ++kind) {
    for (std::size_t index = 0; index < points_.at(kind).size(); ++index) {
      Point& point = points_.at(kind)[index];
      if (!point.is_known) {
        const driver::ErrorWatch watch(features);
        const Target& names = targets.at(kind);
        // A buffer that is bound whole has a size of 0.
        const GLint64 size = indexed(names.size, index);
        point = {true, static_cast<GLuint>(indexed(names.binding, index)),
                 size > 0 ? driver::ByteRange{indexed(names.start, index), size} : whole_buffer};
      }
      mappings.save(point.buffer, point.range);
    }
  }
}

}  // namespace glreel::capture
