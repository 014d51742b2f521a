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

/// Just before the draw. Texture units and generic attributes that have their defaults are left out, but for unit 0.
/// Throws Error, with the valid range, if the frame has no such draw.
DrawState state_at(OpenFrame& frame, std::size_t draw);
/// For a walker with Logging::state.
std::optional<Origin> setter_of(const replay::StateLog& log, const StateVariable& variable,
                                std::uint64_t qualifier = 0);
/// The program is named as in the trace.
std::optional<Origin> setter_of_uniform(const replay::StateLog& log, GLuint program, const UniformInUse& uniform);

}  // namespace glreel::analysis
