// The kinds of finding.
#pragma once

#include <array>
#include <cstdint>

namespace glreel::diagnosis {

/// One that can be the cause of another comes before it.
enum class Kind : std::uint8_t {
  bad_projection,
  bad_matrix,
  matrix_stack,
  never_presented,
  gl_error,
  no_depth_buffer,
  depth_func_mismatch,
  depth_not_cleared,
  no_depth_test,
  depth_writes_off,
  depth_precision,
  culled_winding,
  bad_polygon,
  outside_view,
  transparent_order,
  z_fighting,
  color_range,
  aspect_mismatch,
  incomplete_primitive,
  bad_normals,
};

inline constexpr std::array kind_names = {
    "bad-projection",  "bad-matrix",          "matrix-stack",      "never-presented",      "gl-error",
    "no-depth-buffer", "depth-func-mismatch", "depth-not-cleared", "no-depth-test",        "depth-writes-off",
    "depth-precision", "culled-winding",      "bad-polygon",       "outside-view",         "transparent-order",
    "z-fighting",      "color-range",         "aspect-mismatch",   "incomplete-primitive", "bad-normals"};

inline const char* name_of(Kind kind) { return kind_names.at(static_cast<std::size_t>(kind)); }

}  // namespace glreel::diagnosis
