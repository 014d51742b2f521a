#include "replay/inputs.h"

#include "schema/limits.h"

namespace glreel::replay {

Inputs::Scratch& Inputs::scratch() {
  if (!scratch_) scratch_ = std::make_unique<Scratch>();
  return *scratch_;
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
  return scratch().index_lists.data();
}

}  // namespace glreel::replay
