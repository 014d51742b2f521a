// A driver that has every command and only reports how it was called, and arguments to call each with.
#pragma once

#include <array>
#include <cstring>
#include <functional>
#include <optional>
#include <vector>

#include "schema/command_info.h"

namespace glreel::test {

/// Each argument's bits.
using Arguments = std::vector<std::uint64_t>;

/// Of a pointer argument, in elements, as the registry has it.
struct Length {
  int factor = 0;  // 0 if the registry does not say
  int times_argument = -1;
};
using Lengths = std::array<Length, 24>;

struct Fake {
  void* (*function)() = nullptr;
  /// Calls a function that has the command's type.
  void (*call)(void* function, const Arguments& arguments) = nullptr;
  Lengths lengths;
};

extern const std::array<Fake, command_count - event_count> fakes;
inline const Fake& fake_of(Command command) { return fakes.at(number(command) - event_count); }

struct FakeDriver {
  bool has_buffers_bound = false;
  std::function<void(Command, const Arguments&)> on_call;
  /// If set, answers in the place of the usual few values. It may give the result.
  std::function<std::optional<std::uint64_t>(Command, const Arguments&)> stand_in;
};

/// Also makes it the driver that glreel calls.
FakeDriver& install_fake_driver();
/// Returns the result's bits.
std::uint64_t report_call(Command command, const Arguments& arguments);
/// The same in every process, but for where the pointers lead. What they lead to is the same again.
Arguments arguments_for(Command command);

template <typename T>
std::uint64_t to_bits(T value) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof value);  // NOLINT(bugprone-sizeof-expression)
  return bits;
}

template <typename T>
T from_bits(std::uint64_t bits) {
  if constexpr (!std::is_void_v<T>) {
    T value;
    std::memcpy(&value, &bits, sizeof value);  // NOLINT(bugprone-sizeof-expression)
    return value;
  }
}

template <typename Result, typename... Params>
void call_as(void* function, const Arguments& arguments) {
  [&]<std::size_t... index>(std::index_sequence<index...>) {
    reinterpret_cast<Result (*)(Params...)>(function)(from_bits<Params>(arguments[index])...);
  }
  (std::index_sequence_for<Params...>());
}

template <typename Result, typename... Params>
Result report_as(Command command, Params... arguments) {
  return from_bits<Result>(report_call(command, {to_bits(arguments)...}));
}

template <Command command, typename Result, typename... Params>
constexpr Fake fake(Result (&/*for_its_type*/)(Params...), Lengths lengths) {
  const auto function = [] {
    return reinterpret_cast<void*>(+[](Params... arguments) { return report_as<Result>(command, arguments...); });
  };
  return {function, call_as<Result, Params...>, lengths};
}

}  // namespace glreel::test
