// All that the rules are told about one frame.
#pragma once

#include <glm/gtc/type_ptr.hpp>

#include "inspector/analysis/frame_facts.h"

namespace glreel::diagnosis {

using namespace analysis;

enum class Blending : std::uint8_t {
  none,         // also blending of what is fully opaque
  over,         // by alpha, so that the order counts
  commutative,  // adding, multiplying, and whatever else is no surface
};

/// The calls that last set some state. Nothing where it has its default.
struct Setters {
  std::optional<Origin> depth_test, depth_mask, depth_function, depth_clear_value, scissor_test, culling, front_face,
      viewport, projection, modelview, normal, color;
};

struct MatrixInUse {
  std::string name;
  std::vector<double> values;  // 9 or 16
  std::optional<Origin> setter;

  /// Only for one of 16.
  [[nodiscard]] glm::mat4 value() const { return glm::make_mat4(values.data()); }
};

struct SceneDraw {
  DrawSummary summary;
  std::size_t pass = 0;
  Positions positions;
  /// For each position, a place in a space that has eye space's straight lines. Under fixed function it is eye space.
  std::vector<glm::vec3> points;
  std::optional<Camera> camera;  // without the pointers into its uniform
  std::optional<DepthScale> scale;
  bool is_perspective = false;
  /// Draws of one space have depths that can be compared.
  int space = 0;
  bool is_fixed_function = false;
  glm::mat4 modelview{1};  // for a shader, a stand-in that differs when any of its matrices does
  std::vector<MatrixInUse> uniform_matrices;

  bool tests_depth = false;
  bool writes_depth = false;  // by the mask alone
  GLenum depth_function = GL_LESS;
  std::array<float, 2> polygon_offset{};
  bool writes_color = true;
  bool is_filled = true;
  bool is_stencilled = false;
  bool is_cut_out = false;     // by an alpha test or discard
  bool has_own_depth = false;  // from its fragment shader
  bool is_opacity_known = true;
  bool is_textured = false;
  bool is_fogged = false;
  std::optional<std::array<GLint, 4>> scissor;
  Blending blending = Blending::none;
  float opacity = 1;  // the mean of what is not fully clear

  bool is_lit = false;
  bool normalizes = false;
  /// As given, one for each vertex, if it is lit or its shader reads them.
  std::vector<glm::vec3> normals;
  bool has_own_normals = false;
  /// The colours of its vertices, or its uniforms that are named like one: the one with the largest component.
  std::optional<glm::vec4> brightest;
  bool has_many_colors = false;  // among the calls of its block
  Setters setters;

  [[nodiscard]] bool is_opaque() const { return writes_color && blending == Blending::none; }
};

struct SceneClear {
  Origin origin;
  std::size_t pass = 0;
  std::size_t draws_before = 0;
  GLbitfield asked = 0;
  GLbitfield reached = 0;  // what the masks leave of that
  float depth = 1;
  glm::vec4 color{0};
  std::optional<std::array<GLint, 4>> scissor;
  Setters setters;
};

/// A read or copy between framebuffers, textures and memory.
struct SceneCopy {
  std::size_t draws_before = 0;
  std::optional<TargetName> from;
  std::optional<std::size_t> to_pass;
  GLbitfield buffers = 0;
};

struct ScenePass : Pass {
  /// Passes with the same one share their depth buffer.
  TargetName depth_image;
};

/// A call that GL rejected, or that is of a kind that some rule looks at.
struct SceneCall {
  Origin origin;
  CallBuffer stored;
  std::size_t draws_before = 0;
  GLenum error = GL_NO_ERROR;
  GLenum matrix_mode = GL_NONE;
  bool is_in_block = false;

  [[nodiscard]] Call call() const { return stored.front(); }
};

/// Of the modelview and projection stacks.
struct StackState {
  std::array<GLint, 2> depths{};
  std::array<glm::mat4, 2> tops{};
};

/// Of each list of calls in a scene.
inline constexpr std::size_t most_noted_calls = 4096;

struct Scene {
  std::uint64_t frame = 0;
  std::vector<ScenePass> passes;
  std::vector<SceneDraw> draws;
  std::vector<SceneClear> clears;
  std::vector<SceneCopy> copies;
  std::vector<SceneCall> rejected;
  std::vector<SceneCall> matrix_calls;
  std::vector<SceneCall> color_calls;  // those with an odd value
  /// Where the program asked for an error and got one.
  std::vector<std::uint64_t> error_reads;
  std::optional<StackState> stacks_before, stacks_after;
  bool uses_queries = false;
  Pass presented;
  driver::ColorImage picture;

  [[nodiscard]] const ScenePass& pass_of(const SceneDraw& draw) const { return passes[draw.pass]; }
  [[nodiscard]] bool is_on_screen(const SceneDraw& draw) const { return pass_of(draw).name == presented.name; }
};

}  // namespace glreel::diagnosis
