#include "inspector/analysis/trace_diff.h"

#include <fmt/format.h>

#include <glm/gtc/type_ptr.hpp>

#include "inspector/analysis/mesh.h"
#include "inspector/analysis/vertex_input.h"
#include "replay/targets.h"
#include "schema/enum_names.h"

namespace glreel::analysis {
namespace {

using driver::Digest;

class Digester {
 public:
  template <typename Range>
  void add(const Range& values) {
    const std::array both = {digest_, driver::digest_of(std::as_bytes(std::span(values)))};
    digest_ = driver::digest_of(std::as_bytes(std::span(both)));
  }
  [[nodiscard]] Digest result() const { return digest_; }

 private:
  Digest digest_ = 0;
};

/// Of all that describe() lists, so that the two agree on whether draws differ.
Digest digest_draw(Walker& walker, const Draw& draw) {
  Digester digester;
  const DrawSummary& summary = draw.summary;
  digester.add(std::array<std::uint64_t, 4>{summary.mode.value_or(~0U), summary.vertices, summary.primitives,
                                            static_cast<Word>(summary.instances)});
  std::vector<double> numbers;
  const auto add_numbers = [&numbers](std::span<const double> values) {
    for (const double value : values) numbers.push_back(value + 0.0);
  };
  for (const StateValue& value : read_state_values(walker.player().stage())) {
    if (affects_drawing(*value.variable)) add_numbers(std::span(value.numbers).first(value.variable->count));
  }
  const Resources resources = read_resources(walker, draw);
  for (const TextureInUse& texture : resources.textures) {
    digester.add(std::array{texture.size[0], texture.size[1], texture.size[2], static_cast<GLint>(texture.format)});
    for (const StateValue& value : texture.parameters) add_numbers(value.numbers);
  }
  for (const ProgramInUse& program : resources.programs) {
    for (const Shader& shader : program.program->shaders) digester.add(shader.source);
    for (const UniformInUse& uniform : program.uniforms) add_numbers(uniform.values);
  }
  digester.add(numbers);
  for (const Input& input : inputs_in_use(walker)) {
    const GLsizei last = std::max(summary.instances - 1, 0);
    for (const GLsizei instance : std::set{0, last})
      digester.add(read_vertex_input(walker.player(), draw, input.slot, instance));
  }
  return digester.result();
}

Digest digest_target(Walker& walker) {
  const driver::Target target = replay::current_target(walker.player().stage());
  Digester digester;
  digester.add(driver::read_color(walker.features(), target).pixels);
  digester.add(driver::read_depth(walker.features(), target).pixels);
  return digester.result();
}

struct FrameDigests {
  std::vector<Digest> draws;
  replay::Picture picture;
};

FrameDigests digest_frame(Walker& walker) try {
  const Turn turn(walker);
  FrameDigests digests;
  for (; const Draw* draw = walker.peek(); walker.advance()) digests.draws.push_back(digest_draw(walker, *draw));
  digests.picture = replay::read_picture(walker.player().stage(), walker.frame_end(), true);
  walker.finish_frame();
  return digests;
} catch (const Damage& damage) {
  throw walker.trace().damage_in(walker.frame(), damage.what());
}

/// Of the target, before each draw and after it.
std::vector<Digest> digest_steps(OpenFrame& frame) {
  return frame.walk([](Walker& walker) {
    std::vector<Digest> digests;
    while (walker.peek()) {
      digests.push_back(digest_target(walker));
      walker.advance();
      digests.push_back(digest_target(walker));
    }
    return digests;
  });
}

std::vector<Setting> describe(const DrawState& state) {
  const DrawSummary& summary = state.summary;
  std::vector<Setting> all = {{"mode", summary.mode ? Json(mode_name(*summary.mode)) : Json()},
                              {"vertices", summary.vertices},
                              {"primitives", summary.primitives},
                              {"instances", summary.instances}};
  std::ranges::copy_if(state.settings, std::back_inserter(all), &Setting::affects_drawing);
  for (std::size_t index = 0; index < state.resources.textures.size(); ++index) {
    const TextureInUse& texture = state.resources.textures[index];
    const DrawState::TextureOrigins& origins = state.texture_origins[index];
    const std::string name = fmt::format("texture of unit {}", texture.unit);
    all.push_back({name,
                   {texture.size[0], texture.size[1], texture.size[2], json_of_enumerant(texture.format)},
                   {},
                   origins.binding});
    for (std::size_t each = 0; each < texture.parameters.size(); ++each)
      all.push_back({name + ", " + texture.parameters[each].name(),
                     texture.parameters[each].json(),
                     {},
                     origins.parameters[each]});
  }
  for (std::size_t index = 0; index < state.resources.programs.size(); ++index) {
    const ProgramInUse& program = state.resources.programs[index];
    for (std::size_t each = 0; each < program.uniforms.size(); ++each)
      all.push_back({"uniform " + program.uniforms[each].uniform->name,
                     json_of_numbers(program.uniforms[each].values),
                     {},
                     state.uniform_origins[index][each]});
  }
  return all;
}

std::vector<Discrepancy> compare_settings(const std::vector<Setting>& first, const std::vector<Setting>& second) {
  std::vector<Discrepancy> all;
  std::map<std::string, std::size_t> positions;
  for (const std::size_t side : {0, 1}) {
    for (const Setting& setting : side == 0 ? first : second) {
      const auto [position, is_new] = positions.try_emplace(setting.name, all.size());
      // What only one of them lists has its default in the other.
      const Json fallback = setting.default_value.value_or(setting.is_variable ? setting.value : Json());
      if (is_new) all.push_back({setting.name, {fallback, fallback}, {}});
      all[position->second].values.at(side) = setting.value;
      all[position->second].setters.at(side) = setting.setter;
    }
  }
  std::erase_if(all, [](const Discrepancy& each) { return each.values[0] == each.values[1]; });
  return all;
}

/// The first line in which the shaders of each stage differ.
void compare_shaders(const std::array<DrawState, 2>& states, std::vector<Discrepancy>& all) {
  std::map<GLenum, std::array<std::string, 2>> sources;
  for (const std::size_t side : {0, 1}) {
    for (const ProgramInUse& program : states.at(side).resources.programs) {
      for (const Shader& shader : program.program->shaders) sources[shader.stage].at(side) += shader.source;
    }
  }
  for (const auto& [stage, texts] : sources) {
    if (texts[0] == texts[1]) continue;
    const std::string_view same(texts[0].begin(), std::ranges::mismatch(texts[0], texts[1]).in1);
    const std::size_t start = same.rfind('\n') + 1;
    const auto line = [start](const std::string& text) {
      return Json(text.substr(start, text.find('\n', start) - start));
    };
    all.push_back({fmt::format("{}, line {}", find_enum_name(stage), std::ranges::count(same, '\n') + 1),
                   {line(texts[0]), line(texts[1])},
                   {}});
  }
}

/// The first vertex in which each input differs.
void compare_inputs(const Mesh& first, const Mesh& second, std::vector<Discrepancy>& all) {
  const auto json_of = [](glm::dvec4 value) { return json_of_numbers({glm::value_ptr(value), 4}); };
  for (std::size_t input = 0; input < std::min(first.inputs.size(), second.inputs.size()); ++input) {
    const auto [mine, theirs] = std::ranges::mismatch(
        first.vertices, second.vertices,
        [input](const Vertex& one, const Vertex& other) { return one.inputs[input] == other.inputs[input]; });
    if (mine == first.vertices.end() || theirs == second.vertices.end()) continue;
    all.push_back({fmt::format("{} of vertex {}", first.inputs[input].name, mine - first.vertices.begin()),
                   {json_of(mine->inputs[input]), json_of(theirs->inputs[input])},
                   {}});
  }
}

TraceDifference compare_draw(std::array<OpenFrame, 2>& frames, std::size_t draw) {
  const std::array states = {state_at(frames[0], draw), state_at(frames[1], draw)};
  TraceDifference difference{frames[0].number(),
                             draw,
                             {states[0].summary.origin, states[1].summary.origin},
                             compare_settings(describe(states[0]), describe(states[1]))};
  compare_shaders(states, difference.discrepancies);
  const Mesh first = mesh_at(frames[0], draw);
  compare_inputs(first, mesh_at(frames[1], draw), difference.discrepancies);
  return difference;
}

Discrepancy compare_pictures(const replay::Picture& first, const replay::Picture& second) {
  const auto size = [](const replay::Picture& picture) { return Json{picture.color.width, picture.color.height}; };
  if (size(first) != size(second)) return {"size of the window", {size(first), size(second)}, {}};
  if (first.depth.empty() != second.depth.empty())
    return {"depth buffer", {!first.depth.empty(), !second.depth.empty()}, {}};
  const auto first_other = [&](const char* what, const auto& mine, const auto& theirs) {
    const auto [one, other] = std::ranges::mismatch(mine.pixels, theirs.pixels);
    const auto index = one - mine.pixels.begin();
    return Discrepancy{
        fmt::format("{} of pixel {},{}", what, index % mine.width, index / mine.width), {Json(*one), Json(*other)}, {}};
  };
  return first.color != second.color ? first_other("colour", first.color, second.color)
                                     : first_other("depth", first.depth, second.depth);
}

std::optional<TraceDifference> compare_frames(std::array<OpenFrame, 2>& frames, const FrameDigests& first,
                                              const FrameDigests& second) {
  for (std::size_t draw = 0; draw < std::min(first.draws.size(), second.draws.size()); ++draw) {
    if (first.draws[draw] == second.draws[draw]) continue;
    if (TraceDifference difference = compare_draw(frames, draw); !difference.discrepancies.empty()) return difference;
  }
  TraceDifference difference{frames[0].number()};
  if (first.draws.size() != second.draws.size()) {
    difference.draw = std::min(first.draws.size(), second.draws.size());
    const std::size_t longer = first.draws.size() > second.draws.size() ? 0 : 1;
    difference.draw_origins.at(longer) = frames.at(longer).facts().draws.at(*difference.draw).origin;
    difference.discrepancies = {{"draws in the frame", {first.draws.size(), second.draws.size()}, {}}};
    return difference;
  }
  if (first.picture.color == second.picture.color && first.picture.depth == second.picture.depth) return std::nullopt;
  // Then it is what a texture holds, or a clear or copy.
  const std::vector<Digest> steps = digest_steps(frames[0]);
  const auto step = static_cast<std::size_t>(std::ranges::mismatch(steps, digest_steps(frames[1])).in1 - steps.begin());
  if (step < steps.size()) {
    difference.draw = step / 2;
    for (const std::size_t side : {0, 1})
      difference.draw_origins.at(side) = frames.at(side).facts().draws.at(step / 2).origin;
    difference.discrepancies = {
        {step % 2 == 0 ? "what the target holds before the draw" : "what the draw paints, under the same state",
         {},
         {}}};
  }
  difference.discrepancies.push_back(compare_pictures(first.picture, second.picture));
  return difference;
}

}  // namespace

Comparison compare_traces(const Trace& first, const Trace& second, const std::function<replay::Platform&()>& platform,
                          const replay::Notify& notify) {
  Comparison comparison{first_call_difference(first, second)};
  const std::uint64_t end = std::min(first.index().frames, second.index().frames);
  // In stretches that grow, since the first frame is mostly the one.
  for (std::uint64_t start = comparison.first_call ? comparison.first_call->frame : end, length = 1; start < end;
       start += length, length *= 16) {
    const FrameRange stretch{start, std::min(start + length, end) - 1};
    std::vector<std::unique_ptr<Walker>> walkers;
    for (const Trace* trace : {&first, &second})
      walkers.emplace_back(replay::Seeker(*trace, platform(), notify).reach<Walker>(stretch))
          ->player()
          .stage()
          .release();
    for (std::uint64_t frame = stretch.first; frame <= stretch.last; ++frame) {
      const FrameDigests mine = digest_frame(*walkers[0]);
      std::array frames = {OpenFrame(first, platform(), notify, frame), OpenFrame(second, platform(), notify, frame)};
      comparison.difference = compare_frames(frames, mine, digest_frame(*walkers[1]));
      if (comparison.difference) return comparison;
    }
  }
  first.check_whole();
  second.check_whole();
  if (first.index().frames != second.index().frames)
    comparison.difference = {end, {}, {}, {{"frames", {first.index().frames, second.index().frames}, {}}}};
  return comparison;
}

}  // namespace glreel::analysis
