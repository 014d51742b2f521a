// Encodes one call into the thread's lane.
#pragma once

#include <concepts>
#include <cstring>

#include "capture/preload/lanes.h"
#include "capture/preload/runs.h"
#include "schema/command.h"

namespace glreel::capture {

/// A pointer argument, ready to be encoded. payloads.h makes these.
struct Saved {
  Word tag = payload_tag::null;
  const void* data = nullptr;  // or, under the other tags, the address or the blob's id
};

template <typename T>
[[gnu::always_inline]] inline std::uint64_t bits_of(T value) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof value);  // NOLINT(bugprone-sizeof-expression)
  return bits;
}

template <typename T>
constexpr std::size_t encoded_words(const T& argument) {
  if constexpr (std::is_pointer_v<T>) {
    return 2;  // in a 32-bit program too
  } else if constexpr (!std::derived_from<T, Saved>) {
    return words_for(sizeof argument);
  } else if (argument.tag < payload_tag::blob) {
    return 1 + words_for(argument.tag);
  } else {
    return argument.tag == payload_tag::null ? 1 : (argument.tag == payload_tag::blob ? 2 : 3);
  }
}

template <typename T>
[[gnu::always_inline]] inline void encode(Word*& out, const T& argument) {
  const std::size_t words = encoded_words(argument);
  out[words - 1] = 0;  // padding, or the upper half of a narrow pointer
  if constexpr (!std::derived_from<T, Saved>) {
    std::memcpy(out, &argument, sizeof argument);  // NOLINT(bugprone-sizeof-expression)
  } else {
    *out = argument.tag;
    if (argument.tag >= payload_tag::blob) {
      const std::uint64_t bits = bits_of(argument.data);
      std::memcpy(out + 1, &bits, (words - 1) * sizeof(Word));
    } else if (argument.tag > 0) {
      std::memcpy(out + 1, argument.data, argument.tag);
    }
  }
  out += words;
}

using spool::no_site;

/// For a call that may end the program before it is appended. The writer then makes it up from these values.
template <typename... Arguments>
[[gnu::always_inline]] inline void note_unsent(spool::OpenCall& open, Word site, Command command,
                                               const Arguments&... arguments) {
  static_assert(sizeof...(arguments) <= std::tuple_size_v<decltype(open.arguments)>);
  [[maybe_unused]] auto* next = open.arguments.data();
  (next++->store(bits_of(arguments), std::memory_order_relaxed), ...);
  open.state.store(spool::OpenCall::unsent | std::uint64_t{site} << 16 | number(command), std::memory_order_release);
  // No pointer may be followed before that.
  std::atomic_signal_fence(std::memory_order_seq_cst);
}

/// Keeps no order with other threads, which is right for what stays inside a block. The arguments must have exactly the
/// types that the command declares, with std::int64_t for GLintptr and GLsizeiptr. `open` is null for what is no call
/// of the program's.
template <typename... Arguments>
[[gnu::always_inline]] inline void append(spool::OpenCall* open, Word site, Command command,
                                          const Arguments&... arguments) {
  const std::size_t words = (encoded_words(arguments) + ... + 1);
  const std::size_t site_words = site == no_site ? 0 : 2;
  Word* out = reserve(site_words + words);
  if (!out) return;
  if (site != no_site) {
    *out++ = call_header(spool::message::site, 1);
    *out++ = site;
  }
  *out++ = call_header(number(command), words - 1);
  (encode(out, arguments), ...);
  publish(site_words + words, open);
}

template <typename... Arguments>
[[gnu::always_inline]] inline void append_in_order(spool::OpenCall* open, Word site, Command command,
                                                   const Arguments&... arguments) {
  keep_order();
  append(open, site, command, arguments...);
}

template <typename... Arguments>
[[gnu::always_inline]] inline void record(Command command, const Arguments&... arguments) {
  append_in_order(nullptr, no_site, command, arguments...);
}

/// Marks the trace: something reached the driver that replay cannot repeat.
void record_unsupported(const char* what, spool::OpenCall* open = nullptr);

}  // namespace glreel::capture
