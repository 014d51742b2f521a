// The inspector as a program: in a window, or drawn once into a file.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>

namespace glreel::ui {

struct Start {
  std::filesystem::path file;  // may be empty for a window, which then asks for one
  std::optional<std::uint64_t> frame, draw, primitive;
  std::optional<std::array<int, 2>> pixel;
};

/// Both throw Error if they cannot show the start, and Damage, after all else, if the trace is damaged.
void run_window(const Start& start);
/// Needs no display.
void save_screenshot(const Start& start, const std::filesystem::path& png);

}  // namespace glreel::ui
