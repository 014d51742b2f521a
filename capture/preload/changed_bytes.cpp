#include "capture/preload/changed_bytes.h"

#include "capture/preload/payloads.h"

namespace glreel::capture {
namespace {

/// Changes that are closer than about this are recorded as one.
constexpr std::size_t block = 1024;

/// Memory and its copy. All comparing is left to memcmp, which has the processor's widest instructions.
struct Pair {
  std::span<const std::byte> memory, copy;

  [[nodiscard]] bool is_same(std::size_t start, std::size_t size) const {
    return std::memcmp(&memory[start], &copy[start], std::min(size, memory.size() - start)) == 0;
  }

  /// Or the size, if there is none.
  [[nodiscard]] std::size_t first_change(std::size_t start) const {
    for (const std::size_t step : {16 * block, block, block / 16, block / 128, std::size_t{1}}) {
      while (start < memory.size() && is_same(start, step)) start += step;
    }
    return std::min(start, memory.size());
  }

  /// Just past the last changed byte, since the GPU may be writing beside it.
  [[nodiscard]] std::size_t end_of_change(std::size_t start) const {
    std::size_t end = start + block;
    while (end < memory.size() && !is_same(end, block)) end += block;
    end = std::min(end, memory.size());
    for (const std::size_t step : {block / 16, block / 128, std::size_t{1}}) {
      while (end > start + step && is_same(end - step, step)) end -= step;
    }
    return end;
  }
};

}  // namespace

void record_mapped(driver::BufferRef buffer, GLintptr offset, std::span<const std::byte> bytes) {
  record(Command::mappedWrite, buffer.target, buffer.name, std::int64_t{offset},
         static_cast<std::int64_t>(bytes.size()), save::bytes(bytes.data(), bytes.size()));
}

std::size_t record_changes(driver::BufferRef buffer, GLintptr offset, std::span<const std::byte> memory,
                           std::span<std::byte> copy) {
  const Pair pair{memory, copy};
  std::size_t recorded = 0;
  for (std::size_t start = pair.first_change(0); start < memory.size();) {
    const std::size_t size = pair.end_of_change(start) - start;
    // Recorded from the copy, which another thread cannot change meanwhile.
    std::memcpy(&copy[start], &memory[start], size);
    record_mapped(buffer, offset + static_cast<GLintptr>(start), copy.subspan(start, size));
    recorded += size;
    start = pair.first_change(start + size);
  }
  return recorded;
}

}  // namespace glreel::capture
