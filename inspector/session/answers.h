// What a worker process sends back. All text is worded, and escaped, and ready to be shown.
#pragma once

#include <glm/mat4x4.hpp>

#include "inspector/analysis/frame_calls.h"
#include "inspector/analysis/outline.h"
#include "inspector/analysis/view.h"
#include "inspector/illustration/figures.h"

namespace glreel::session {

using analysis::Moment;

struct Place {
  std::string label;  // as in "scene.c:88"
  std::string file;   // a path, as it is; empty if it is not known
  std::uint32_t line = 0;

  auto operator<=>(const Place&) const = default;
  void serialize(auto& archive) { archive(label, file, line); }
};

/// A call, and where the program made it.
struct Citation {
  std::uint64_t call = 0;
  std::string text;
  /// Its stack, innermost first, and then that of the call that ran its display list.
  std::vector<Place> places;

  /// The first that has a line, or else the first. Null if there is none.
  [[nodiscard]] const Place* place() const {
    const auto found = std::ranges::find_if(places, [](const Place& each) { return !each.file.empty(); });
    return places.empty() ? nullptr : (found == places.end() ? places.data() : &*found);
  }
  void serialize(auto& archive) { archive(call, text, places); }
};

struct TraceInfo {
  std::string program, renderer;
  std::uint64_t frames = 0;
  std::uint64_t calls = 0;
  std::string damage;

  void serialize(auto& archive) { archive(program, renderer, frames, calls, damage); }
};

/// A row of the draw tree.
struct Node {
  enum class Kind : std::uint8_t { pass, scope, draw, other };

  Kind kind = Kind::pass;
  std::uint32_t level = 0;
  std::string label;
  Moment moment;  // of a draw or other painting, just after it
  analysis::CallSpan calls;
  std::uint64_t call = 0;
  std::uint32_t stack = 0;  // among those of the tree
  bool is_out_of_view = false;

  void serialize(auto& archive) { archive(kind, level, label, moment, calls, call, stack, is_out_of_view); }
};

struct FrameTree {
  struct Target {
    std::string name, description;
    std::optional<analysis::DepthScale> depth_scale;

    void serialize(auto& archive) { archive(name, description, depth_scale); }
  };

  analysis::FrameOutline outline;
  analysis::FrameCalls calls;
  std::vector<Node> nodes;                 // each before its children
  std::vector<std::uint32_t> draw_nodes;   // for each draw
  std::vector<std::uint32_t> other_nodes;  // for each other painting
  std::vector<std::vector<Place>> stacks;
  std::vector<Target> targets;
  std::size_t presented_target = 0;
  std::optional<std::size_t> scene_draw;  // one that stands for the frame's scene

  [[nodiscard]] Citation citation_of(const Node& node) const { return {node.call, node.label, stacks.at(node.stack)}; }
  void serialize(auto& archive) {
    archive(outline, calls, nodes, draw_nodes, other_nodes, stacks, targets, presented_target, scene_draw);
  }
};

struct TargetView {
  analysis::View view;  // empty if the target has not been painted on yet
  std::size_t target = 0;
  bool is_painted_now = false;  // by the moment that was asked for

  void serialize(auto& archive) { archive(view, target, is_painted_now); }
};

struct Trial {
  analysis::View changed, original;
  driver::Image<std::uint8_t> differences;
  std::string remark;
  std::string shader_errors;

  void serialize(auto& archive) { archive(changed, original, differences, remark, shader_errors); }
};

struct Silhouette {
  std::vector<std::array<glm::ivec2, 2>> edges;

  void serialize(auto& archive) { archive(edges); }
};

struct CallTexts {
  std::vector<Citation> calls;

  void serialize(auto& archive) { archive(calls); }
};

struct Matches {
  std::vector<std::uint32_t> positions;  // among the frame's calls

  void serialize(auto& archive) { archive(positions); }
};

/// A named value.
struct Fact {
  std::string name, value;
  std::optional<Citation> set_by;
  std::optional<std::string> before;         // at the draw before, if it has changed since
  std::optional<std::string> default_value;  // if it is another
  bool is_notable = true;

  void serialize(auto& archive) { archive(name, value, set_by, before, default_value, is_notable); }
};

struct MatrixLevel {
  glm::mat4 value{1};
  std::string meaning;
  std::vector<Citation> calls;
  bool has_earlier_calls = false;

  void serialize(auto& archive) { archive(value, meaning, calls, has_earlier_calls); }
};

struct MatrixStack {
  std::string name;
  std::vector<MatrixLevel> levels;  // the top first

  void serialize(auto& archive) { archive(name, levels); }
};

struct StateSheet {
  std::vector<Fact> settings;
  std::vector<MatrixStack> matrices;
  std::optional<analysis::DepthScale> depth_scale;  // of the draw's projection
  analysis::DepthFormat depth_format;
  std::optional<glm::dvec2> distances;  // between which the draw lies

  void serialize(auto& archive) { archive(settings, matrices, depth_scale, depth_format, distances); }
};

struct ResourceSheet {
  /// A texture or an array.
  struct Object {
    std::string title;
    std::vector<Fact> facts;
    driver::ColorImage picture;

    void serialize(auto& archive) { archive(title, facts, picture); }
  };
  struct Shader {
    GLuint name = 0;
    std::string stage, source;

    void serialize(auto& archive) { archive(name, stage, source); }
  };
  struct Uniform {
    Fact fact;
    std::string name;  // as it is
    std::vector<double> values;
    int rows = 1;
    bool is_whole = false;

    void serialize(auto& archive) { archive(fact, name, values, rows, is_whole); }
  };
  struct Program {
    GLuint name = 0;
    std::vector<Shader> shaders;
    std::vector<Uniform> uniforms;

    void serialize(auto& archive) { archive(name, shaders, uniforms); }
  };

  std::vector<Object> textures, arrays;
  std::vector<Program> programs;

  void serialize(auto& archive) { archive(textures, arrays, programs); }
};

struct VertexTable {
  struct Row {
    std::uint32_t vertex = 0;
    std::vector<std::string> cells;
    std::optional<std::uint64_t> primitive;  // the first that has it
    std::string outside;                     // the planes that it lies beyond

    void serialize(auto& archive) { archive(vertex, cells, primitive, outside); }
  };

  std::vector<std::string> columns;
  std::uint32_t vertices = 0;
  std::vector<Row> page;
  std::vector<Row> corners;  // of the primitive
  std::string fate, remark;

  void serialize(auto& archive) { archive(columns, vertices, page, corners, fate, remark); }
};

/// What happens to a pixel of one target.
struct PixelStory {
  struct Event {
    int surface = 0;  // a fragment's number in drawing order, from 1
    std::string what, outcome, details;
    bool has_passed = false;
    std::optional<driver::Rgba> color;
    /// From the eye, or as stored if the story has no scale.
    std::optional<double> distance;
    /// How many steps of the buffer it lies behind the surface that is seen.
    std::optional<double> steps;
    Moment moment;
    Citation citation;

    void serialize(auto& archive) {
      archive(surface, what, outcome, details, has_passed, color, distance, steps, moment, citation);
    }
  };

  std::string title;
  std::vector<Event> events;
  std::optional<std::size_t> seen;  // the last event that left a colour
  std::optional<analysis::DepthScale> scale;
  std::optional<double> gap;  // that one step spans, at the surface that is seen
  std::string verdict;
  /// A target that a draw here shows, and the pixel of it that is likely to be meant.
  std::optional<std::size_t> source_target;
  std::optional<glm::ivec2> source_pixel;

  void serialize(auto& archive) { archive(title, events, seen, scale, gap, verdict, source_target, source_pixel); }
};

struct PixelStories {
  /// Each after the first is that of the pixel that the one before is a copy of.
  std::vector<PixelStory> stories;

  void serialize(auto& archive) { archive(stories); }
};

struct Finding {
  std::string kind, message;
  std::vector<std::string> advice;
  bool is_bug = false;
  std::optional<std::uint64_t> frame;
  std::vector<std::uint64_t> frames;  // all that show it
  std::optional<std::size_t> draw;
  Citation cause;
  driver::ColorImage fixed;
  driver::Image<std::uint8_t> affected;

  void serialize(auto& archive) { archive(kind, message, advice, is_bug, frame, frames, draw, cause, fixed, affected); }
};

struct Findings {
  std::vector<Finding> findings;
  std::vector<std::uint64_t> frames;  // that were examined
  /// Which draws some rules could not judge and why, and the kinds of those rules.
  std::vector<std::array<std::string, 2>> unjudged;

  void serialize(auto& archive) { archive(findings, frames, unjudged); }
};

struct Still {
  std::uint64_t frame = 0;
  analysis::View view;

  void serialize(auto& archive) { archive(frame, view); }
};

struct CallCounts {
  std::vector<std::uint32_t> counts;

  void serialize(auto& archive) { archive(counts); }
};

}  // namespace glreel::session
