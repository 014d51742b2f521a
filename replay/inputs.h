// Turns the payloads of one call back into pointers. Each method is the twin of one in capture/preload/payloads.h.
// A payload that is shorter than what GL will read throws Damage.
#pragma once

#include <forward_list>
#include <optional>

#include "driver/pixel_store.h"
#include "replay/guard/array_sources.h"
#include "replay/player.h"
#include "schema/sizes.h"

namespace glreel::replay {

class Inputs {
 public:
  explicit Inputs(Player& player) : player_(player) {}  // NOLINT(*-member-init): see parameters_

  /// False if the driver would be handed a pointer to nothing: the program's call failed, or crashed it, or only
  /// fetched a result.
  [[nodiscard]] bool usable() const {
    if (!is_usable_) player_.verifier().note_call_left_out();
    return is_usable_;
  }

  template <typename T>
  const T* optional_array(const Payload& stored, std::int64_t count) {
    if (stored.kind != Payload::Kind::bytes) return nullptr;
    return array<T>(stored, count);
  }
  /// With no count, GL should refuse the call unread. A driver may look first, or know a name that glreel does not.
  template <typename T>
  const T* array(const Payload& stored, std::int64_t count) {
    if (count <= 0) return reinterpret_cast<const T*>(zeros.data());
    is_usable_ &= stored.kind == Payload::Kind::bytes;
    if (stored.kind == Payload::Kind::bytes && count > std::ssize(stored.bytes) / element_size<T>)
      throw_malformed_call();
    return stored.kind == Payload::Kind::bytes ? reinterpret_cast<const T*>(stored.bytes.data()) : nullptr;
  }
  /// The values of a parameter name. Zeros follow them, since a driver may take more than it needs.
  template <typename T>
  const T* parameters(const Payload& stored, int count) {
    const T* values = array<T>(stored, count);
    parameters_.fill({});
    if (values) std::memcpy(parameters_.data(), values, count * sizeof(T));
    return reinterpret_cast<const T*>(parameters_.data());
  }

  template <typename T>
  const T* buffered(const Payload& stored, GLenum binding, std::int64_t count) {
    if (stored.kind == Payload::Kind::bytes) return array<T>(stored, count);
    // Without a buffer these calls fail before they read anything.
    const bool cannot_read =
        count == 0 || (binding == GL_DRAW_INDIRECT_BUFFER_BINDING && !player_.features().is_compatibility());
    return cannot_read && stored.address == 0 ? nullptr : buffer_offset<T>(stored, binding);
  }
  template <typename T>
  const T* optional_buffered(const Payload& stored, GLenum binding, std::int64_t count) {
    return stored.kind == Payload::Kind::null ? nullptr : buffered<T>(stored, binding, count);
  }
  template <typename T>
  T* buffer_offset(const Payload& stored, GLenum binding) {
    is_usable_ &= driver::bound_buffer(player_.features(), binding) != 0;
    return reinterpret_cast<T*>(stored.address);
  }
  template <typename T>
  T* destination(const Payload& stored, GLenum binding) {
    const bool is_offset = driver::bound_buffer(player_.features(), binding) != 0;
    is_usable_ &= is_offset || player_.verifier().is_on();
    if (is_offset || !is_usable_) return reinterpret_cast<T*>(stored.address);
    if (binding == GL_PIXEL_PACK_BUFFER_BINDING) make_tight(driver::Direction::pack);
    return address<T>(stored);
  }
  /// The call has to be made through verify_read_back.
  template <typename T, typename Extent>
  T* read_back(const Payload& stored, GLenum binding, const Extent& extent) {
    if (stored.kind != Payload::Kind::bytes && binding != GL_NONE) return buffer_offset<T>(stored, binding);
    is_usable_ &= player_.verifier().is_on();
    if constexpr (std::is_integral_v<Extent>) is_usable_ = is_usable_ && (binding == GL_NONE || !packs_blocks());
    return is_usable_ ? room_for(stored, {player_.features(), extent}) : nullptr;
  }
  void verify_read_back(const std::function<void()>& read);

  template <typename T>
  const T* compressed(const Payload& stored, GLsizei size, GLsizei width, GLsizei height, GLsizei depth) {
    if (stored.kind != Payload::Kind::bytes) return optional_buffered<T>(stored, GL_PIXEL_UNPACK_BUFFER_BINDING, 0);
    return compressed_bytes(stored, size, width, height, depth);
  }

  template <typename T>
  const T* image(const Payload& stored, const ImageShape& shape) {
    if (stored.kind != Payload::Kind::bytes) return optional_buffered<T>(stored, GL_PIXEL_UNPACK_BUFFER_BINDING, 0);
    make_tight(driver::Direction::unpack);
    // A format that glreel cannot size must not be read by a driver that can.
    return shape.size() == 0 ? nullptr : array<T>(stored, shape.size());
  }

  template <typename T>
  const T* array_pointer(const Payload& stored, ArraySlot slot, GLsizei stride) {
    return static_cast<const T*>(point_array(stored, slot, stride));
  }
  template <typename T>
  const void* interleaved_pointer(const Payload& stored, GLsizei stride) {
    player_.arrays().forget();
    for (const ArraySlot slot : interleaved_slots) player_.arrays().note_enabled(slot);
    return point_array(stored, ArraySlot::vertex, stride);
  }

  template <typename T>
  T* kept_buffer(const Payload& stored, GLsizei count) {
    if (stored.kind == Payload::Kind::null && count <= 0) return nullptr;
    return reinterpret_cast<T*>(player_.client_memory().results(saturated_product(count, sizeof(T))));
  }
  template <typename T>
  const void* sync_pointer(const Payload& stored) {
    return player_.sync(reinterpret_cast<GLsync>(stored.address));
  }
  /// For an answer that nothing reads.
  template <typename T>
  T* address(const Payload& /*stored*/, std::size_t room = answer_room) {
    return reinterpret_cast<T*>(player_.answers().writable(room));
  }
  template <typename T>
  T* output(const Payload& stored, std::int64_t /*count*/) {
    return address<T>(stored, value_room);
  }

  template <typename T>
  const T* optional_text(const Payload& stored, GLsizei length) {
    return stored.kind == Payload::Kind::bytes ? static_cast<const T*>(terminated(stored, length)) : nullptr;
  }
  template <typename T>
  const T* text(const Payload& stored, GLsizei length) {
    is_usable_ &= stored.kind == Payload::Kind::bytes;
    return optional_text<T>(stored, length);
  }
  template <typename T>
  const GLchar** texts(const Payload& stored, GLsizei count) {
    return split_texts(stored, count);
  }
  template <typename T>
  const GLint* text_lengths(const Payload& /*stored*/) {
    return scratch().lengths.data();
  }

  template <typename T>
  const void** index_lists(const Payload& stored, const GLsizei* counts, GLenum type, GLsizei list_count) {
    return split_index_lists(stored, counts, type, list_count);
  }

  const GLuint* renamed(Namespace kind, const GLuint* recorded, std::int64_t count);
  /// Room for the driver's answer, which pair_new_names then matches with the recorded one.
  template <typename T>
  GLuint* new_names(const Payload& stored, std::int64_t count) {
    scratch().recorded_names = array<GLuint>(stored, count);
    return new_list(is_usable_ ? count : 0);
  }
  void pair_new_names(Namespace kind);

 private:
  template <typename T>
  static constexpr std::int64_t element_size = sizeof(std::conditional_t<std::is_void_v<T>, char, T>);

  /// More than any answer takes that has no size of its own, such as a log or a program binary.
  static constexpr std::size_t answer_room = 256 << 20;

  /// Likewise for the values of one parameter name.
  static constexpr std::size_t value_room = 1 << 20;

  alignas(8) static inline const std::array<std::byte, 4096> zeros{};

  /// Made on demand, so that a call such as glVertex3fv pays nothing for it.
  struct Scratch {
    std::forward_list<std::vector<GLuint>> name_lists;
    const GLuint* recorded_names = nullptr;
    std::forward_list<std::string> texts;
    std::vector<const GLchar*> strings;
    std::vector<GLint> lengths;
    std::vector<const void*> index_lists;
    std::optional<driver::Written> written;
    driver::Digest recorded_digest = 0;
  };

  Scratch& scratch();
  void make_tight(driver::Direction direction);
  [[nodiscard]] bool packs_blocks() const;
  const void* compressed_bytes(const Payload& stored, GLsizei size, GLsizei width, GLsizei height, GLsizei depth);
  const void* point_array(const Payload& stored, ArraySlot slot, GLsizei stride);
  const void* terminated(const Payload& stored, GLsizei length);
  void* room_for(const Payload& stored, const driver::Written& written);
  GLuint* new_list(std::int64_t count);
  const GLchar** split_texts(const Payload& stored, GLsizei count);
  const void** split_index_lists(const Payload& stored, const GLsizei* counts, GLenum type, GLsizei list_count);

  Player& player_;
  bool is_usable_ = true;
  std::unique_ptr<Scratch> scratch_;
  std::optional<driver::TightPixels> tight_pixels_;
  std::array<GLdouble, 16> parameters_;  // cleared only for the calls that use it
};

}  // namespace glreel::replay
