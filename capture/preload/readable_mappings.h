// The recorder has to read what the program writes into a mapping. GL leaves the reading of a write-only one undefined,
// and on a GPU its memory is write-combined, which is read hundreds of times more slowly. So the driver is asked for
// read access too. Where the program discards the range, that would make it wait for the GPU, so it gets a shadow in
// ordinary memory instead. The program sees the flags and the pointer that it would have.
#pragma once

#include <cstdlib>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "driver/buffers.h"

namespace glreel::capture {

/// Of one share group. Each function that is passed makes the program's call, with the flags or access that it is
/// given.
class ReadableMappings {
 public:
  using Features = driver::Features;
  using BufferRef = driver::BufferRef;

  void make_storage(const Features& features, BufferRef buffer, GLbitfield flags,
                    const std::function<void(GLbitfield)>& make);
  void* map_range(const Features& features, BufferRef buffer, GLsizeiptr length, GLbitfield access,
                  const std::function<void*(GLbitfield)>& map);
  void* map_whole(const Features& features, BufferRef buffer, GLenum access, const std::function<void*(GLenum)>& map);

  /// As the program sees it.
  driver::Mapping query(const Features& features, BufferRef buffer);
  /// What the program sees of a parameter for which the driver has that answer.
  GLint64 correct(const Features& features, BufferRef buffer, GLenum pname, GLint64 answer);
  /// Hands a part of what query() gave to the driver, before it is flushed or unmapped.
  void write_through(BufferRef buffer, std::span<const std::byte> part);
  void note_unmapped(BufferRef buffer);
  void forget(GLuint buffer);

 private:
  struct Shadow {
    std::unique_ptr<std::byte, void (*)(void*)> memory{nullptr, std::free};
    std::size_t size = 0;
  };

  struct Buffer {
    GLbitfield added_flags = 0;
    // These hold while the driver's pointer is `real`, since GL may unmap a buffer by itself.
    std::byte* real = nullptr;
    std::byte* shown = nullptr;
    GLbitfield access = 0;
    Shadow shadow;
  };

  GLbitfield flags_added_to(GLuint buffer);
  void* note_mapped(GLuint buffer, void* real, GLbitfield access, std::optional<std::size_t> shadowed_bytes);

  std::mutex mutex_;
  std::map<GLuint, Buffer> buffers_;
  Shadow spare_;
};

}  // namespace glreel::capture
