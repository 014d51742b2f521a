// Builds stored calls by hand, independently of the recorder's encoder.
#pragma once

#include <bit>
#include <vector>

#include "schema/call.h"

namespace glreel::test {

using Words = std::vector<Word>;

inline Word word(float value) { return std::bit_cast<Word>(value); }

inline Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

inline Words call(Command command, const Words& arguments = {}) {
  return Words{number(command) | static_cast<Word>(arguments.size() << 16)} + arguments;
}

inline Words payload(std::string_view bytes) {
  Words words(1 + (bytes.size() + 3) / 4);
  words[0] = bytes.size();
  bytes.copy(reinterpret_cast<char*>(words.data() + 1), bytes.size());
  return words;
}

inline Call view(const Words& words) { return made_up_call(words); }

}  // namespace glreel::test
