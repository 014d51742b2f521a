#include "capture/preload/answers.h"

#include <sys/mman.h>

#include <mutex>
#include <set>
#include <utility>

#include "capture/preload/payloads.h"
#include "driver/errors.h"
#include "driver/programs.h"

namespace glreel::capture {
namespace {

bool is_hidden(std::string_view extension) { return std::ranges::binary_search(hidden_extensions, extension); }

/// The driver's indices of the extensions that the program sees.
const std::vector<GLuint>& shown_extensions() {
  std::vector<GLuint>& shown = current.context->shown_extensions;
  if (!shown.empty()) return shown;
  const KeepErrno keep_errno;
  const GLint count = driver::get_integer(GL_NUM_EXTENSIONS);
  for (GLint index = 0; index < count; ++index) {
    if (!is_hidden(reinterpret_cast<const char*>(gl::GetStringi(GL_EXTENSIONS, index)))) shown.push_back(index);
  }
  return shown;
}

/// Never destroyed: programs keep extension strings after their context, and use binaries in any context.
struct Kept {
  std::mutex mutex;
  std::set<std::string> extension_strings;
  std::set<driver::Digest> binaries;
};

Kept& kept() {
  static auto* const kept = new Kept;
  return *kept;
}

driver::Digest digest_of(const void* binary, GLsizei length) {
  return driver::digest_of({static_cast<const std::byte*>(binary), static_cast<std::size_t>(length)});
}

}  // namespace

GLenum answer_error() { return driver::next_error(current.context->features); }

void expect_answer() {
  if (!current.is_in_block) driver::hold_error(current.context->features);
}

bool was_answered() {
  // In a block glGetError says nothing and the call has failed, as this one then does, unless a list takes the block.
  if (current.is_in_block) return gl::GetString(GL_VERSION) != nullptr;
  return !driver::hold_error(current.context->features);
}

const void* blank_contents(GLsizeiptr size) {
  // A 32-bit program has no address space to spare.
  constexpr std::size_t most = sizeof(void*) == 8 ? limits::argument_bytes : 64 << 20;
  if (!current.context->has_buffers_in_heap || size <= 0 || std::cmp_greater(size, most)) return nullptr;
  const KeepErrno keep_errno;
  // It takes no memory, since it is only read.
  static void* const zeros = mmap(nullptr, most, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return zeros == MAP_FAILED ? nullptr : zeros;
}

const GLubyte* answer_string(GLenum name) {
  const GLubyte* answer = gl::GetString(name);
  if (name != GL_EXTENSIONS || !answer) return answer;
  const KeepErrno keep_errno;
  std::string shown;
  for (std::string_view rest = reinterpret_cast<const char*>(answer); !rest.empty();) {
    const std::string_view extension = rest.substr(0, rest.find(' '));
    const std::string_view with_space = rest.substr(0, extension.size() + 1);
    if (!is_hidden(extension)) shown += with_space;
    rest.remove_prefix(with_space.size());
  }
  const std::lock_guard lock(kept().mutex);
  return reinterpret_cast<const GLubyte*>(kept().extension_strings.insert(shown).first->c_str());
}

const GLubyte* answer_string(GLenum name, GLuint index) {
  if (name != GL_EXTENSIONS || !current.context->features.has(Feature::indexed_strings))
    return gl::GetStringi(name, index);
  return gl::GetStringi(name, index < shown_extensions().size() ? shown_extensions()[index] : ~GLuint{0});
}

GLint count_shown_extensions() { return static_cast<GLint>(shown_extensions().size()); }

void note_program_binary(GLuint program, const void* binary, GLsizei room) {
  const KeepErrno keep_errno;
  const driver::ErrorWatch watch(current.context->features);
  const GLint length = driver::program_parameter(program, GL_PROGRAM_BINARY_LENGTH);
  if (!binary || length <= 0 || length > room) return;
  const driver::Digest digest = digest_of(binary, length);
  record(Command::keepProgram, program, digest);
  const std::lock_guard lock(kept().mutex);
  kept().binaries.insert(digest);
}

void answer_program_binary(void (*load)(GLuint, GLenum, const void*, GLsizei), GLuint program, GLenum format,
                           const void* binary, GLsizei length) {
  if (!binary || length <= 0 || !is_readable(binary, length)) return load(program, format, binary, length);
  std::unique_lock lock(kept().mutex);
  const bool is_known = kept().binaries.contains(digest_of(binary, length));
  lock.unlock();
  load(program, format, is_known ? binary : std::vector<std::byte>(length).data(), length);
}

}  // namespace glreel::capture
