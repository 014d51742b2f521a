// Changes to try on a replay: calls to leave out, and state to override.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "schema/gl_types.h"

namespace glreel::analysis {

/// Of calls or draws.
class NumberSet {
 public:
  /// Adds a list like "3,5-9". Throws Error, which says `what` it was for, if it is none.
  void add_list(std::string_view text, std::string_view what);
  void add(std::uint64_t first, std::uint64_t last);

  [[nodiscard]] bool empty() const { return ranges_.empty(); }
  [[nodiscard]] bool contains(std::uint64_t number) const;
  [[nodiscard]] std::uint64_t lowest() const { return ranges_.front().first; }
  [[nodiscard]] std::uint64_t highest() const { return ranges_.back().second; }

 private:
  std::vector<std::pair<std::uint64_t, std::uint64_t>> ranges_;  // apart, and in order
};

enum class DrawOrder : std::uint8_t { last, back_to_front };

/// What is nothing stays as the program had it.
struct DrawOverride {
  NumberSet draws;  // empty for all
  std::optional<bool> is_drawn, tests_depth, writes_depth, blends, normalizes, inverts;
  std::optional<bool> clears_depth;  // just before the draw
  std::optional<float> depth_clear_value;
  std::optional<GLenum> depth_function, front_face;
  std::optional<GLenum> culled_face;  // GL_NONE for none
  std::optional<std::array<GLenum, 2>> blend_function;
  std::optional<std::array<float, 2>> polygon_offset;  // factor and units
  std::optional<double> near_plane, far_plane;
  std::optional<double> stretch;  // of the picture's width
  std::optional<DrawOrder> order;
  std::optional<std::size_t> after;  // the draw that it is made after, if `order` is nothing

  [[nodiscard]] bool changes_projection() const { return near_plane || far_plane || stretch; }
};

struct UniformEdit {
  GLuint program = 0;  // as the trace names it
  std::string name;
  std::vector<double> values;
  std::optional<std::size_t> draw;  // nothing for all

  bool operator==(const UniformEdit&) const = default;
};

struct WhatIf {
  NumberSet skipped_calls;
  std::vector<DrawOverride> overrides;  // a later one wins
  std::optional<bool> clears_depth;
  std::optional<float> depth_clear_value;
  std::optional<int> depth_bits;
  /// If there are any, a polygon offset goes to these primitives alone, each so many times. By draw, then by primitive.
  std::map<std::size_t, std::map<std::uint64_t, int>> offset_steps;
  std::vector<UniformEdit> uniforms;
  std::map<GLuint, std::string> shader_sources;  // by the trace's names for shaders

  /// Takes "NAME=VALUE" or "NAME=VALUE@DRAWS". Throws Error, with the choices, if it is neither.
  void set(std::string_view setting);
  /// Whether it changes what the chosen frames build on.
  [[nodiscard]] bool reaches_back() const { return !skipped_calls.empty() || depth_bits || clears_depth == false; }
  /// All that apply to a draw, as one.
  [[nodiscard]] DrawOverride override_for(std::size_t draw) const;
};

}  // namespace glreel::analysis
