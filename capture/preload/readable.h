// Finds out, without touching it, whether memory can be read.
#pragma once

#include <cstddef>
#include <cstdint>

namespace glreel::capture {

inline constexpr std::uintptr_t page_bytes = 4096;

/// Less than this is read on trust. More may belong to a call that GL rejects without reading.
inline constexpr std::int64_t most_unchecked_bytes = page_bytes;

/// It takes a system call, but for pages that have been readable before and that no allocator can have handed back.
bool is_readable(const void* data, std::uint64_t size);
/// Whether the program is built with AddressSanitizer, and that would end it for a copy of these bytes.
bool is_poisoned(const void* data, std::size_t size);

}  // namespace glreel::capture
