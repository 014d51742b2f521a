// A call as the strict driver gets it, and the ways in which that reaches into memory.
#pragma once

#include <sanitizer/asan_interface.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <utility>

#include "schema/gl_types.h"
#include "tests/every_command/fake_driver.h"

namespace glreel::test {

/// For the message of a failure.
inline Command latest_command{};

struct StrictCall {
  StrictCall(Command called, const Arguments& given) : command(called), name(name_of(called) + 2), arguments(given) {
    latest_command = called;
    for (const std::string_view suffix : {"ARB", "EXT", "OES", "APPLE"}) {
      if (name.ends_with(suffix)) name.remove_suffix(suffix.size());
    }
  }

  [[nodiscard]] bool mentions(std::string_view part) const { return name.find(part) != std::string_view::npos; }
  [[nodiscard]] std::optional<std::uint64_t> find(std::string_view param) const {
    for (std::size_t position = 0; position < arguments.size(); ++position) {
      if (info_of(command).params[position].name == param) return arguments[position];
    }
    return std::nullopt;
  }
  [[nodiscard]] GLint integer(std::string_view param, GLint otherwise = 0) const {
    return static_cast<GLint>(find(param).value_or(otherwise));
  }
  template <typename T = GLint>
  [[nodiscard]] T at(std::size_t position) const {
    return from_bits<T>(arguments.at(position));
  }

  Command command;
  std::string_view name;  // without prefix and suffix
  const Arguments& arguments;
};

inline void require(bool holds, const char* otherwise) {
  if (holds) return;
  std::fprintf(stderr, "in %s the driver %s\n", name_of(latest_command), otherwise);
  std::abort();
}

/// Fails unless the bytes are the process's to read.
inline void touch(std::uintptr_t start, std::int64_t size) {
  if (size <= 0) return;
  constexpr std::int64_t most_checked = 1 << 16;
  require(size <= std::int64_t{1} << 31, "reads more than any argument holds");
  for (const std::uintptr_t address : {start, start + size - 1}) {
    [[maybe_unused]] const char read = *reinterpret_cast<const volatile char*>(address);
  }
  require(!__asan_region_is_poisoned(reinterpret_cast<void*>(start), std::min(size, most_checked)),
          "reads past an allocation");
}

}  // namespace glreel::test
