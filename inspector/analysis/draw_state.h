// All state at a draw, with where each value came from.
#pragma once

#include "inspector/analysis/open_frame.h"
#include "inspector/analysis/resources.h"

namespace glreel::analysis {

struct Setting {
  std::string name;
  Json value;
  std::optional<Json> default_value;  // only if the value is another
  std::optional<Origin> setter;
  bool is_variable = false;  // one of GL's, which has a default
  bool affects_drawing = true;

  /// Whether it helps decide what is in front, and so is worth a look even at its default.
  [[nodiscard]] bool decides_order() const;
  [[nodiscard]] bool is_of_matrices() const { return name.ends_with("_MATRIX") || name.ends_with("_STACK_DEPTH"); }
};

struct ExplainedMatrix {
  glm::mat4 value{1};
  std::optional<Projection> projection;
  std::optional<Placement> placement;  // with a projection, of what comes before that
  replay::MatrixHistory history;
};

/// A matrix stack, or a uniform as a stack of one.
struct ExplainedStack {
  std::string name;
  bool is_uniform = false;
  bool is_camera = false;
  std::vector<ExplainedMatrix> levels;  // the top first

  [[nodiscard]] bool is_unused_texture_stack() const {
    return name.starts_with("Texture") && !is_uniform && levels.size() == 1 && levels[0].value == glm::mat4(1);
  }
};

struct DrawState {
  DrawSummary summary;
  Pass pass;
  std::vector<Setting> settings;
  std::vector<ExplainedStack> matrices;
  Resources resources;
  /// Parallel to the lists of `resources`.
  struct TextureOrigins {
    std::optional<Origin> binding, image;
    std::vector<std::optional<Origin>> parameters;
  };
  struct ArrayOrigins {
    std::optional<Origin> pointer, data;
  };
  std::vector<TextureOrigins> texture_origins;
  std::vector<ArrayOrigins> array_origins;
  std::vector<std::vector<std::optional<Origin>>> uniform_origins;

  /// The numbers of all calls that are named here.
  [[nodiscard]] std::set<std::uint64_t> calls() const;
};

/// The values that a new context like the current one has.
std::vector<StateValue> read_default_values(replay::Stage& stage);
/// For the draw that is next, in a walker with Logging::state, under those values.
DrawState describe_state(Walker& walker, const Draw& draw, const std::vector<StateValue>& values,
                         const std::vector<StateValue>& defaults);
/// Just before the draw. Texture units and generic attributes that have their defaults are left out, but for unit 0.
/// Throws Error, with the valid range, if the frame has no such draw.
DrawState state_at(OpenFrame& frame, std::size_t draw);
/// For a walker with Logging::state.
std::optional<Origin> setter_of(const replay::StateLog& log, const StateVariable& variable,
                                std::uint64_t qualifier = 0);
/// The program is named as in the trace.
std::optional<Origin> setter_of_uniform(const replay::StateLog& log, GLuint program, const UniformInUse& uniform);

}  // namespace glreel::analysis
