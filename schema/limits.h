// The limits of the format, set well above real use. docs/limits.md lists them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace glreel::limits {

/// A chunk ends at this size. It is also zstd's window, so a frame below it can be stored as a copy of the one before.
inline constexpr std::size_t chunk_bytes = 4 << 20;
/// A chunk also ends once its blobs are this large, which bounds what a reader holds at a time.
inline constexpr std::size_t chunk_blob_bytes = 8 << 20;
/// A larger argument is stored as a blob. Smaller ones compress better among their neighbours.
inline constexpr std::size_t inline_bytes = 16 << 10;
inline constexpr std::size_t part_bytes = 4 << 20;
inline constexpr std::size_t record_bytes = 64 << 20;
inline constexpr std::int64_t argument_bytes = std::int64_t{2} << 30;
/// Shader sources, labels and names that one call passes.
inline constexpr std::size_t text_bytes = 64 << 20;
/// Parts that the blobs of one chunk list, repeated ones included.
inline constexpr std::size_t chunk_parts = 1 << 16;
inline constexpr std::uint32_t surface_side = 16384;
/// Contexts that exist at one time, and likewise surfaces.
inline constexpr std::size_t live_objects = 1024;
/// Calls in the display lists that one frame runs, where the inspector has to spell them out.
inline constexpr std::uint64_t listed_calls = 500'000'000;
/// GL_MAX_LIST_NESTING of Mesa and of NVIDIA's driver, and the least that GL allows.
inline constexpr std::size_t list_nesting = 64;
/// Lists that one call runs, directly and through others.
inline constexpr std::uint64_t list_runs = 1 << 24;
/// Vertices of one draw, all instances together, that the analysis follows through the spaces.
inline constexpr std::uint64_t analysed_vertices = 1 << 24;
/// Places in a program's code. The recorder notes no more than these.
inline constexpr std::size_t sites = 1 << 18;
/// How far from its pointer a draw may read a client array.
inline constexpr std::size_t client_array_bytes = 1 << 30;

}  // namespace glreel::limits
