// Records what the program has written into mapped memory.
#pragma once

#include <span>

#include "driver/buffers.h"

namespace glreel::capture {

/// The offset counts from the start of the mapping.
void record_mapped(driver::BufferRef buffer, GLintptr offset, std::span<const std::byte> bytes);
/// Records where `memory` differs from `copy`, and brings the copy up to date. Returns how many bytes it recorded.
std::size_t record_changes(driver::BufferRef buffer, GLintptr offset, std::span<const std::byte> memory,
                           std::span<std::byte> copy);

}  // namespace glreel::capture
