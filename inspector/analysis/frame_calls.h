// Every call that GL executes in a frame, with display lists spelled out, and which of them make each primitive.
#pragma once

#include <cstdint>
#include <vector>

#include "schema/command.h"

namespace glreel::analysis {

/// Of positions in a frame's calls.
struct CallSpan {
  std::uint32_t first = 0;
  std::uint32_t end = 0;
};

struct FrameCalls {
  /// Later ones are not listed.
  static constexpr std::size_t most = 1 << 23;

  struct DrawCalls : CallSpan {
    /// For a glBegin block, where the ends of its primitives but the last start in `primitive_ends`, and their number.
    std::uint32_t first_end = 0;
    std::uint32_t ends = 0;
  };

  std::vector<std::uint64_t> numbers;  // in the trace
  std::vector<Command> commands;
  std::vector<DrawCalls> draws;
  std::vector<std::uint32_t> primitive_ends;

  /// In a block, those after the primitive before, up to its own last vertex. Otherwise the draw's one call.
  [[nodiscard]] CallSpan of_primitive(std::size_t draw, std::uint64_t primitive) const {
    const DrawCalls& own = draws.at(draw);
    if (own.ends == 0) return own;
    const auto end_of = [&](std::uint64_t index) {
      return index < own.ends ? primitive_ends.at(own.first_end + index) : own.end;
    };
    return {primitive > 0 ? end_of(primitive - 1) : own.first, end_of(primitive)};
  }
};

}  // namespace glreel::analysis
