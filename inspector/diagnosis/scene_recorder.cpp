#include "inspector/diagnosis/scene_recorder.h"

#include "driver/errors.h"
#include "driver/queries.h"
#include "inspector/analysis/vertex_input.h"
#include "inspector/diagnosis/draw_reader.h"
#include "inspector/diagnosis/odd_colors.h"

namespace glreel::diagnosis {
namespace {

/// Past this many in a frame, the vertices of further draws are not kept.
constexpr std::size_t most_vertices = 1 << 23;

bool have_same_space(const SceneDraw& first, const SceneDraw& second) {
  const RasterState& one = first.positions.raster;
  const RasterState& other = second.positions.raster;
  if (first.is_perspective != second.is_perspective || one.viewport != other.viewport ||
      one.mapping.near_value != other.mapping.near_value || one.mapping.far_value != other.mapping.far_value)
    return false;
  if (!first.scale || !second.scale || (!first.is_perspective && !first.is_fixed_function)) return true;
  if (!first.is_perspective) return first.camera->matrix == second.camera->matrix;
  return std::abs(first.scale->factor - second.scale->factor) <= 0.05 * std::abs(first.scale->factor);
}

class Recorder : public DrawWatcher {
 public:
  explicit Recorder(Walker& walker) : walker_(walker), stage_(walker.player().stage()) {
    scene_.frame = walker.frame();
    scene_.stacks_before = read_stacks();
  }

  void watch(const Draw& draw) override {
    // The pieces of a draw that is taken apart share what is costly to find out.
    const auto [whole, is_new] =
        wholes_.try_emplace({draw.summary.origin.call, draw.summary.origin.compiled}, scene_.draws.size());
    SceneDraw known = read_draw(walker_, draw, is_new || walker_.logs() ? nullptr : &scene_.draws[whole->second]);
    known.pass = pass();
    const auto same = std::ranges::find_if(
        space_examples_, [&](std::size_t example) { return have_same_space(scene_.draws[example], known); });
    known.space = static_cast<int>(same - space_examples_.begin());
    if (same == space_examples_.end() && space_examples_.size() < 256) space_examples_.push_back(scene_.draws.size());
    vertices_ += known.positions.clip.size();
    if (vertices_ > most_vertices) {
      known.positions = {.why_unknown = "the frame has more vertices than the limit",
                         .instances = 0,
                         .raster = known.positions.raster};
      known.points = known.normals = {};
    }
    for (const Call call : draw.calls.calls()) note_color(call, draw.summary.origin);
    if (family_of(draw.summary.function) == Family::draw_pixels)
      scene_.copies.push_back({scene_.draws.size(), {}, known.pass, ~GLbitfield{0}});
    scene_.draws.push_back(std::move(known));
  }

  void watch_depth_clear() override { note_clear({}, GL_DEPTH_BUFFER_BIT, {}); }

  /// Executes it too.
  void take(const Draw& draw) {
    watch(draw);
    // The first call that has no place in a block, or else the draw itself.
    SceneCall blamed{draw.summary.origin, {}, scene_.draws.size() - 1};
    for (const Call call : draw.calls.calls()) {
      const bool is_first = blamed.stored.calls().empty();
      if (!is_first && (fits_in_block(family_of(call.command())) || is_event(call.command()) || blamed.is_in_block))
        continue;
      blamed.stored = {};
      blamed.stored.append(call);
      blamed.is_in_block = !is_first;
    }
    gl::GetError();
    walker_.advance();
    blamed.error = gl::GetError();
    if (blamed.error != GL_NO_ERROR && scene_.rejected.size() < most_noted_calls)
      scene_.rejected.push_back(std::move(blamed));
  }

  Scene finish() {
    const Call presenting = walker_.frame_end();
    scene_.stacks_after = read_stacks();
    scene_.presented = presented_pass(stage_, presenting);
    scene_.picture = replay::read_picture(stage_, presenting, false).color;
    return std::move(scene_);
  }

  void run(Call call, Origin origin, const std::function<void()>& execute) override {
    const Family family = family_of(call.command());
    if (family == Family::clear || family == Family::clear_buffer)
      note_clear(origin, buffers_cleared_by(call), Arguments(call).words({"value", "depth"}));
    if (reads_framebuffer(family)) {
      scene_.copies.push_back(
          {scene_.draws.size(), name_of_target(stage_, GL_READ_FRAMEBUFFER),
           paints(family) ? std::optional(pass()) : std::nullopt,
           Arguments(call).find("mask").value_or(family == Family::accumulate ? GL_COLOR_BUFFER_BIT : ~GLbitfield{0})});
    }
    if (family == Family::read_texture) scene_.copies.push_back({scene_.draws.size()});
    if (changes_matrix(family) && scene_.matrix_calls.size() < most_noted_calls)
      scene_.matrix_calls.push_back(noted(call, origin));
    if (call.command() == Command::glGetError && first_word(call) != GL_NO_ERROR)
      scene_.error_reads.push_back(origin.call);
    scene_.uses_queries |= family == Family::begin_query;
    note_color(call, origin);
    execute();
    passes_.note(call);
    if (!scene_.stacks_before) scene_.stacks_before = read_stacks();
  }

  void on_error(Call call, Origin origin, GLenum error) override {
    if (scene_.rejected.size() < most_noted_calls) scene_.rejected.emplace_back(noted(call, origin)).error = error;
  }

 private:
  SceneCall noted(Call call, Origin origin) {
    SceneCall kept{origin, {}, scene_.draws.size()};
    kept.stored.append(call);
    if (changes_matrix(family_of(call.command())) && walker_.features().has_fixed_function)
      kept.matrix_mode = driver::get_enum(GL_MATRIX_MODE);
    return kept;
  }

  void note_color(Call call, Origin origin) {
    if (scene_.color_calls.size() < most_noted_calls && find_odd_color(call))
      scene_.color_calls.push_back(noted(call, origin));
  }

  std::optional<StackState> read_stacks() {
    if (!stage_.binding().context || !walker_.features().has_fixed_function) return std::nullopt;
    return StackState{{driver::get_integer(GL_MODELVIEW_STACK_DEPTH), driver::get_integer(GL_PROJECTION_STACK_DEPTH)},
                      {read_matrix(GL_MODELVIEW_MATRIX), read_matrix(GL_PROJECTION_MATRIX)}};
  }

  std::size_t pass() {
    const auto next = passes_.take_new(stage_);
    if (!next) return scene_.passes.size() - 1;
    TargetName depth_image = next->name;
    if (!next->target.is_window && next->target.depth_bits > 0) {
      const auto get = [this](GLenum pname) {
        GLint value = 0;
        gl::GetFramebufferAttachmentParameteriv(walker_.features().framebuffer_target(GL_DRAW_FRAMEBUFFER),
                                                GL_DEPTH_ATTACHMENT, pname, &value);
        return static_cast<Word>(value);
      };
      depth_image = {.framebuffer = get(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE),
                     .image = {get(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME), 0, next->name.image[2]}};
    }
    scene_.passes.push_back({*next, depth_image});
    return scene_.passes.size() - 1;
  }

  void note_clear(Origin origin, GLbitfield buffers, const std::vector<Word>& own_value) {
    SceneClear clear{origin,
                     pass(),
                     scene_.draws.size(),
                     buffers,
                     0,
                     driver::get_float(GL_DEPTH_CLEAR_VALUE),
                     std::bit_cast<glm::vec4>(driver::get_floats<4>(GL_COLOR_CLEAR_VALUE)),
                     read_scissor(),
                     read_setters(walker_)};

    if (!own_value.empty()) clear.depth = std::bit_cast<float>(own_value[0]);
    clear.reached = clear.asked & ~(writes_any_color() ? 0 : GL_COLOR_BUFFER_BIT) &
                    ~(driver::get_integer(GL_DEPTH_WRITEMASK) != 0 ? 0 : GL_DEPTH_BUFFER_BIT);
    scene_.clears.push_back(clear);
  }

  Walker& walker_;
  replay::Stage& stage_;
  Scene scene_;
  PassTracker passes_;
  std::vector<std::size_t> space_examples_;
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::size_t> wholes_;
  std::size_t vertices_ = 0;
};

}  // namespace

Scene record_scene(Walker& walker) {
  Recorder recorder(walker);
  walker.set_observer(&recorder);
  while (const Draw* draw = walker.peek()) recorder.take(*draw);
  walker.set_observer(nullptr);
  return recorder.finish();
}

Scene record_scene(WhatIfReplay& replay) {
  Recorder recorder(replay);
  replay.walk().set_watcher(&recorder);
  replay.play_frame();
  replay.walk().set_watcher(nullptr);
  return recorder.finish();
}

}  // namespace glreel::diagnosis
