#include "replay/inputs.h"

#include "schema/error.h"
#include "schema/limits.h"

namespace glreel::replay {

namespace {

void check_text(const Payload& stored) {
  if (stored.bytes.size() > limits::text_bytes) throw Damage("a text is over the size limit");
}

}  // namespace

Inputs::Scratch& Inputs::scratch() {
  if (!scratch_) scratch_ = std::make_unique<Scratch>();
  return *scratch_;
}

void Inputs::make_tight(driver::Direction direction) {
  if (!tight_pixels_) tight_pixels_.emplace(player_.features(), direction);
}

bool Inputs::packs_blocks() const {
  return player_.features().has(Feature::compressed_pixel_storage) &&
         driver::get_integer(GL_PACK_COMPRESSED_BLOCK_SIZE) != 0;
}

const void* Inputs::compressed_bytes(const Payload& stored, GLsizei size, GLsizei width, GLsizei height,
                                     GLsizei depth) {
  const driver::Features& features = player_.features();
  const void* bytes = array<void>(
      stored, std::max<std::int64_t>(size, driver::compressed_extent(features, size, width, height, depth)));
  const std::int64_t reach = driver::compressed_reach(features, size, width, height, depth);
  if (reach <= std::ssize(stored.bytes)) return bytes;
  is_usable_ &= reach <= static_cast<std::int64_t>(limits::client_array_bytes);
  if (!is_usable_) return nullptr;
  return std::memcpy(player_.answers().writable(stored.bytes.size() + 1), stored.bytes.data(), stored.bytes.size());
}

const void* Inputs::point_array(const Payload& stored, ArraySlot slot, GLsizei stride) {
  using Source = ArraySources::Source;
  if (driver::bound_buffer(player_.features(), GL_ARRAY_BUFFER_BINDING) != 0) {
    player_.arrays().note_pointer(slot, Source::buffer, stride);
    return reinterpret_cast<const void*>(stored.address);
  }
  slot = driver::resolve_slot(player_.features(), slot);
  const void* pointer = player_.client_memory().point_at(slot, stored.address);
  player_.arrays().note_pointer(slot, pointer ? Source::client_memory : Source::nothing, stride);
  return pointer;
}

/// Even if the text has a length, since some drivers look for its end.
const void* Inputs::terminated(const Payload& stored, GLsizei length) {
  check_text(stored);
  const bool is_terminated = !stored.bytes.empty() && stored.bytes.back() == std::byte{0};
  if (length < 0 ? !is_terminated : length > std::ssize(stored.bytes)) throw_malformed_call();
  return is_terminated ? static_cast<const void*>(stored.bytes.data())
                       : scratch().texts.emplace_front(stored.text()).c_str();
}

void* Inputs::room_for(const Payload& stored, const driver::Written& written) {
  is_usable_ &= written.end() <= static_cast<std::int64_t>(limits::client_array_bytes);
  if (!is_usable_) return nullptr;
  if (stored.bytes.size() == sizeof(driver::Digest)) {
    scratch().written = written;
    std::memcpy(&scratch().recorded_digest, stored.bytes.data(), stored.bytes.size());
  }
  return player_.answers().writable(std::max<std::size_t>(written.end(), answer_room));
}

void Inputs::verify_read_back(const std::function<void()>& read) {
  if (!scratch_ || !scratch_->written) return read();
  const driver::Written& written = *scratch_->written;
  const auto digest_over = [&](std::byte fill) {
    std::byte* room = player_.answers().writable(written.end());
    std::fill(room + written.start(), room + written.end(), fill);
    read();
    return written.digest(room);
  };
  const driver::Digest replayed = digest_over(std::byte{0});
  // Bytes that GL did not write held whatever the program had there.
  if (replayed != scratch_->recorded_digest && replayed != digest_over(std::byte{0xFF}))
    return player_.verifier().note_incomparable();
  player_.verifier().check_read_back(scratch_->recorded_digest, replayed);
}

GLuint* Inputs::new_list(std::int64_t count) {
  return scratch().name_lists.emplace_front(std::max<std::int64_t>(count, 0)).data();
}

const GLuint* Inputs::renamed(Namespace kind, const GLuint* recorded, std::int64_t count) {
  if (!recorded || count <= 0) return recorded;
  GLuint* names = new_list(count);
  const NameMap& map = player_.names(kind);
  std::transform(recorded, recorded + count, names, [&map](GLuint name) { return map.to_driver(name); });
  return names;
}

void Inputs::pair_new_names(Namespace kind) {
  const GLuint* recorded = scratch().recorded_names;
  for (const GLuint given : scratch().name_lists.front()) player_.names(kind).pair(*recorded++, given);
}

const GLchar** Inputs::split_texts(const Payload& stored, GLsizei count) {
  check_text(stored);
  is_usable_ &= stored.kind == Payload::Kind::bytes;
  for (const std::string_view text : stored.texts()) {
    scratch().strings.push_back(text.data());
    scratch().lengths.push_back(static_cast<GLint>(text.size()));
  }
  if (is_usable_ && count > std::ssize(scratch().strings)) throw_malformed_call();
  // GL treats no array differently from an empty one.
  scratch().strings.push_back(nullptr);
  return scratch().strings.data();
}

const void** Inputs::split_index_lists(const Payload& stored, const GLsizei* counts, GLenum type, GLsizei list_count) {
  is_usable_ &= stored.kind == Payload::Kind::bytes || list_count <= 0;
  if (!is_usable_) return nullptr;
  const bool are_offsets = driver::bound_buffer(player_.features(), GL_ELEMENT_ARRAY_BUFFER_BINDING) != 0;
  Bytes rest = stored.bytes;
  for (GLsizei list = 0; list < list_count; ++list) {
    const std::size_t size = are_offsets ? sizeof(void*) : indices_size(counts[list], type);
    if (size > rest.size()) throw_malformed_call();
    const void* indices = rest.data();
    if (are_offsets) std::memcpy(&indices, rest.data(), size);
    scratch().index_lists.push_back(indices);
    rest = rest.subspan(size);
  }
  // A driver may look at the first before it looks at the count.
  scratch().index_lists.push_back(nullptr);
  return scratch().index_lists.data();
}

}  // namespace glreel::replay
