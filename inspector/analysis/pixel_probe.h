// Finds what each primitive of one draw does to one pixel, by drawing them one at a time on the real target.
#pragma once

#include "inspector/analysis/positions.h"

namespace glreel::analysis {

/// Each is missing if the target has no such buffer. Of several samples, the mean colour and the first of the others.
struct PixelValue {
  std::optional<driver::Rgba> color;
  std::optional<float> depth;
  std::optional<int> stencil;

  bool operator==(const PixelValue&) const = default;
};

bool differ_by_rounding(const PixelValue& first, const PixelValue& second);

enum class Result : std::uint8_t { passed, culled, clipped, scissor, discarded, alpha, stencil, depth, unprobed };
const char* name_of(Result result);

struct Fragment {
  std::optional<std::uint64_t> primitive;  // nothing if the draw could only be taken as a whole
  std::optional<std::uint32_t> instance;   // only for an instanced draw
  Result result = Result::passed;
  /// Its own, before blending. A clipped or discarded one has no colour.
  std::optional<driver::Rgba> color;
  std::optional<double> depth;
  unsigned clipping_planes = 0;
  std::optional<int> samples;  // that passed, on a target with several
  PixelValue before, after;
};

/// `pixel` is a part of one pixel of the target.
PixelValue read_pixel(const driver::Features& features, const driver::Target& pixel);
/// Whether the program's scissor leaves the pixel out.
bool is_scissored(const driver::Target& pixel);
/// Probes the draw that is next, and executes it. There must be no obstacle_to_probing().
std::vector<Fragment> probe_pixel(Walker& walker, const Draw& draw, const Positions& positions,
                                  const driver::Target& pixel);

}  // namespace glreel::analysis
