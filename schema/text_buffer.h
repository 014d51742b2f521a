#pragma once

#include <fmt/format.h>

#include <cstring>
#include <string_view>

namespace glreel {

/// Unlike the buffer's own append, this is a plain store for a short literal.
[[gnu::always_inline]] inline void append(fmt::memory_buffer& out, std::string_view text) {
  const std::size_t size = out.size();
  out.resize(size + text.size());
  std::memcpy(out.data() + size, text.data(), text.size());
}

}  // namespace glreel
