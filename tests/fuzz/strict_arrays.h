// The buffers and vertex arrays of the strict driver. It keeps them as Mesa does, and checks nothing that Mesa leaves
// to the program.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "tests/fuzz/strict_call.h"

namespace glreel::test {

using Buffers = std::map<GLuint, std::vector<std::byte>>;

class StrictArrays {
 public:
  explicit StrictArrays(Buffers& buffers) : buffers_(buffers) {}

  /// Whether the call was one about buffers or arrays.
  bool take(const StrictCall& call);
  [[nodiscard]] std::optional<std::int64_t> answer(GLenum pname);
  /// Reads what a draw or glArrayElement reads. With `is_on_cpu`, that is also true of buffers.
  void draw(const StrictCall& call, bool is_on_cpu);
  [[nodiscard]] GLuint bound(GLenum target);

 private:
  struct Array {
    bool is_enabled = false;
    GLint size = 4;
    GLenum type = GL_FLOAT;
    GLsizei stride = 0;
    std::uintptr_t pointer = 0;
    std::optional<unsigned> other_binding;
    // Of the binding that has the array's number
    GLuint buffer = 0;
    std::uintptr_t offset = 0;
    GLsizei step = 16;
    GLuint divisor = 0;
  };
  struct Object {
    std::map<unsigned, Array> arrays;
    GLuint indices = 0;
  };

  bool take_buffer_call(const StrictCall& call);
  bool take_object_call(const StrictCall& call);
  bool take_array_call(const StrictCall& call);
  bool take_question(const StrictCall& call);
  void point(unsigned slot, GLint size, GLenum type, GLsizei stride, std::uintptr_t pointer);
  void delete_buffer(GLuint name);
  Object& object() { return objects_[object_]; }
  Array& binding_of(unsigned slot);
  [[nodiscard]] std::optional<unsigned> slot_of(GLenum capability) const;
  std::optional<std::int64_t> array_value(unsigned slot, GLenum pname);
  void draw_part(const StrictCall& call, std::size_t part, bool is_on_cpu);
  void draw_indirect(const StrictCall& call);
  void draw_elements(std::uintptr_t indices, GLenum type, std::int64_t count, GLint base, bool is_on_cpu);
  void read_element(std::int64_t element, bool is_on_cpu, bool is_instance = false);
  bool has_client_arrays();

  Buffers& buffers_;
  std::map<GLenum, GLuint> bound_;
  std::map<GLuint, Object> objects_ = {{0, {}}};
  GLuint object_ = 0;
  unsigned texture_ = 0;
  std::vector<std::pair<GLuint, Object>> pushed_;
};

}  // namespace glreel::test
