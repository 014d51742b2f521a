#include "capture/preload/persistent_mappings.h"

#include "capture/preload/payloads.h"

namespace glreel::capture {
namespace {

void save_changes(GLuint buffer, std::span<const std::byte> memory, std::span<std::byte> recorded) {
  constexpr std::size_t block = 1024;
  const auto differs = [&](std::size_t start) {
    return std::memcmp(&memory[start], &recorded[start], std::min(block, memory.size() - start)) != 0;
  };
  for (std::size_t start = 0; start < memory.size(); start += block) {
    if (!differs(start)) continue;
    std::size_t end = start + block;
    while (end < memory.size() && differs(end)) end += block;
    // Only from the first changed byte to the last, since the GPU may be writing beside them.
    std::size_t first = start;
    std::size_t last = std::min(end, memory.size()) - 1;
    while (first < last && memory[first] == recorded[first]) ++first;
    while (last > first && memory[last] == recorded[last]) --last;
    // Recorded from the copy, which another thread cannot change meanwhile.
    std::ranges::copy(memory.subspan(first, last + 1 - first), &recorded[first]);
    record_mapped({.name = buffer}, static_cast<GLintptr>(first), recorded.subspan(first, last + 1 - first));
    start = end;
  }
}

}  // namespace

void record_mapped(driver::BufferRef buffer, GLintptr offset, std::span<const std::byte> bytes) {
  record(Command::mappedWrite, buffer.target, buffer.name, offset, static_cast<GLsizeiptr>(bytes.size()),
         save::bytes(bytes.data(), bytes.size()));
}

void PersistentMappings::add(GLuint buffer, std::span<const std::byte> memory) {
  const KeepErrno keep_errno;
  const std::lock_guard lock(mutex_);
  // All of it at first: what is undefined here may be something else on replay.
  record_mapped({.name = buffer}, 0, (mappings_[buffer] = {memory, {memory.begin(), memory.end()}}).recorded);
  any_ = true;
}

void PersistentMappings::remove(GLuint buffer) {
  const std::lock_guard lock(mutex_);
  mappings_.erase(buffer);
  any_ = !mappings_.empty();
}

void PersistentMappings::save() {
  const std::lock_guard lock(mutex_);
  for (auto& [buffer, mapping] : mappings_) save_changes(buffer, mapping.memory, mapping.recorded);
}

}  // namespace glreel::capture
