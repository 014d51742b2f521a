// How a call is laid out, in the recorder's memory and in a chunk alike: a header word, then the arguments in order,
// each padded to whole words. A pointer argument is a payload: a tag word and what the tag announces.
#pragma once

#include <cstddef>
#include <cstdint>

namespace glreel {

using Word = std::uint32_t;

inline constexpr std::size_t max_argument_words = 0xFFFF;

constexpr Word call_header(unsigned command, std::size_t argument_words) {
  return command | static_cast<Word>(argument_words) << 16;
}
constexpr unsigned command_in(Word header) { return header & 0xFFFF; }
/// The whole call, header included.
constexpr std::size_t words_in(Word header) { return 1 + (header >> 16); }
constexpr std::size_t words_for(std::size_t bytes) { return (bytes + sizeof(Word) - 1) / sizeof(Word); }

/// Any other tag is the number of bytes that follow.
namespace payload_tag {
inline constexpr Word null = 0xFFFFFFFF;
inline constexpr Word address = 0xFFFFFFFE;  // two words follow: a buffer offset, or a pointer that was not followed
inline constexpr Word blob = 0xFFFFFFFD;     // one word follows: the id of one of the chunk's blobs
}  // namespace payload_tag

}  // namespace glreel
