// Conversion between sRGB and linear values, rounded as the driver rounds when it clears an sRGB buffer.
#pragma once

#include <array>
#include <cstdint>

#include "driver/features.h"

namespace glreel::replay {

float from_srgb(std::uint8_t encoded);

class SrgbEncoder {
 public:
  /// Finds the steps by experiment in the current context, since GL allows each driver its own approximation.
  explicit SrgbEncoder(const driver::Features& features);

  [[nodiscard]] std::uint8_t encode(float linear) const;

 private:
  std::array<float, 255> steps_{};  // the least value that gives 1, 2 and so on
};

}  // namespace glreel::replay
