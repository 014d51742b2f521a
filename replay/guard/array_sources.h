// Sees to it that each enabled vertex array lies in a buffer object or in ClientMemory. A trace can leave one at any
// address: with a null pointer, or with an offset into a buffer that it then deletes. Such an array is given zeros.
//
// Only the driver knows which calls have failed, so it is asked. The notes tell which arrays need no asking.
#pragma once

#include <unordered_map>
#include <vector>

#include "driver/array_state.h"

namespace glreel::replay {

struct Context;

class ArraySources {
 public:
  explicit ArraySources(Context& context) : context_(context) {}

  /// False if an array still leads nowhere, or if GL does not answer, as between glBegin and glEnd.
  bool settle() { return (unsettled_objects_ == 0 && !is_lost_) || ask_driver(); }
  /// As the program left it, but with a null pointer if it leads nowhere. Nothing if it is disabled.
  std::optional<driver::ArrayState> find(ArraySlot slot);
  /// As the driver has them. None if they cannot be settled.
  std::vector<driver::ArrayState> enabled_arrays();

  [[nodiscard]] bool has_client_arrays() const { return widest_step_ > 0; }
  /// No client array has more bytes from one element to the next.
  [[nodiscard]] int widest_step() const { return widest_step_; }
  /// Grows with each note.
  [[nodiscard]] std::uint64_t changes() const { return changes_; }

  enum class Source : std::uint8_t { buffer, client_memory, nothing };

  void note_change() { ++changes_; }
  void note_pointer(ArraySlot slot, Source source, GLsizei stride);
  void note_enabled(ArraySlot slot);
  /// For a command that names its vertex array object.
  void note_enabled(GLuint object, Slots slots);
  void note_object_bound();
  void note_objects_deleted(GLsizei count, const GLuint* objects);
  /// Any array of the current object, or of that one, may have lost its buffer.
  void forget();
  void forget(GLuint object);
  /// From now on an attribute may take its buffer and stride from another's binding.
  ArraySources& with_bindings();

 private:
  struct Known {
    Slots sourced = 0;    // whether enabled or not
    Slots unsettled = 0;  // perhaps enabled, and perhaps without a source
  };

  /// Null if GL does not say.
  Known* current();
  void doubt(Known& known, Slots slots);
  bool ask_driver();
  [[nodiscard]] bool has_source(const driver::ArrayState& array) const;
  bool give_zeros(driver::ArrayState array);

  Context& context_;
  std::unordered_map<GLuint, Known> objects_;
  Known* current_ = &objects_[0];
  std::size_t unsettled_objects_ = 0;
  Slots ever_enabled_ = 0;
  int widest_step_ = 0;
  std::uint64_t changes_ = 0;
  GLuint zeros_ = 0;
  bool uses_bindings_ = false;
  bool is_lost_ = false;  // a note could not be taken, so the driver is always asked
};

}  // namespace glreel::replay
