#pragma once

#include <filesystem>

#include "driver/image.h"

namespace glreel::replay {

/// Without alpha, as a window shows it.
void write_png(const std::filesystem::path& path, const driver::ColorImage& image);
/// 16 bits of grey.
void write_png(const std::filesystem::path& path, const driver::DepthImage& image);

}  // namespace glreel::replay
