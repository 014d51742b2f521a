#include "inspector/analysis/frame_facts.h"

#include <fmt/format.h>

#include "driver/queries.h"
#include "inspector/analysis/issue.h"
#include "inspector/analysis/resources.h"
#include "inspector/analysis/sample_counter.h"
#include "replay/targets.h"
#include "schema/enum_names.h"

namespace glreel::analysis {
namespace {

using driver::StateChanges;

/// Scopes past this depth are left out, for a program that never pops.
constexpr std::size_t deepest_scope = 128;

bool may_change_target(Call call) {
  const Family family = family_of(call.command());
  return family == Family::bind_framebuffer || family == Family::attach || family == Family::draw_buffers ||
         family == Family::destroy || family == Family::pop_attributes || family == Family::renderbuffer_storage ||
         family == Family::texture_image || (is_event(call.command()) && call.command() != Command::clientArrays);
}

GLbitfield buffers_painted_by(Call call) {
  const Family family = family_of(call.command());
  if (family == Family::clear || family == Family::clear_buffer) return buffers_cleared_by(call);
  return family == Family::blit ? Arguments(call).integer("mask") : GL_COLOR_BUFFER_BIT;
}

Bounds bitmap_bounds(Call call) {
  const Arguments arguments(call);
  const auto position = driver::get_floats<4>(GL_CURRENT_RASTER_POSITION);
  const glm::dvec3 corner(position[0] - std::bit_cast<float>(arguments[2]),
                          position[1] - std::bit_cast<float>(arguments[3]), 0);
  return {corner - 1.0, corner + glm::dvec3(arguments.integer("width") + 1.0, arguments.integer("height") + 1.0, 0)};
}

class Gatherer : WalkObserver {
 public:
  Gatherer(Walker& walker, Counting counting, DrawWatcher& companion)
      : walker_(walker), stage_(walker.player().stage()), counting_(counting), companion_(companion) {
    walker.set_observer(this);
  }
  Gatherer(const Gatherer&) = delete;
  Gatherer& operator=(const Gatherer&) = delete;
  ~Gatherer() override { walker_.set_observer(nullptr); }

  FrameFacts gather() {
    facts_.frame = walker_.frame();
    while (const Draw* draw = walker_.peek()) add_draw(*draw);
    take_counts();
    facts_.presented = presented_pass(stage_, walker_.frame_end());
    return std::move(facts_);
  }

 private:
  void meet(Call call, Origin origin) override { companion_.meet(call, origin); }
  void enter_list(GLuint name, Origin origin) override { open(Scope::Kind::list, std::to_string(name), origin); }
  void leave_list() override { close(Scope::Kind::list); }

  void run(Call call, Origin origin, const std::function<void()>& execute) override {
    const Family family = family_of(call.command());
    const bool may_change_context =
        is_event(call.command()) && family == Family::other && call.command() != Command::clientArrays;
    if (may_change_context) take_counts();
    if (paints(family)) add_other(call, origin);
    if (reads_framebuffer(family) && family != Family::blit)
      facts_.copied.insert(name_of_target(stage_, GL_READ_FRAMEBUFFER));
    const replay::Context* before = stage_.binding().context.get();
    companion_.run(call, origin, execute);
    facts_.changes_context |= stage_.binding().context.get() != before;
    passes_.note(call);
    if (family == Family::push_group)
      open(Scope::Kind::group, std::string(Arguments(call).payload({"message", "marker"}).text()), origin);
    if (family == Family::pop_group) close(Scope::Kind::group);
    if (family == Family::push_matrix) open(Scope::Kind::matrix, matrix_mode(call), origin);
    if (family == Family::pop_matrix) close(Scope::Kind::matrix, matrix_mode(call));
  }

  static std::string matrix_mode(Call call) {
    const char* name = find_enum_name(Arguments(call).find("mode").value_or(driver::get_enum(GL_MATRIX_MODE)));
    return name ? name : "";
  }

  void open(Scope::Kind kind, std::string label, Origin origin) {
    if (open_.size() == deepest_scope) return;
    open_.push_back(static_cast<std::uint32_t>(facts_.scopes.size()));
    facts_.scopes.push_back({kind, std::move(label), origin});
  }

  void close(Scope::Kind kind, const std::optional<std::string>& label = std::nullopt) {
    const auto found = std::find_if(open_.rbegin(), open_.rend(), [&](std::uint32_t scope) {
      return facts_.scopes[scope].kind == kind && (!label || facts_.scopes[scope].label == label);
    });
    if (found == open_.rend()) return;
    // One that nothing was painted in leaves no trace.
    if (*found + 1 == facts_.scopes.size() && *found >= scopes_used_) facts_.scopes.pop_back();
    open_.erase(std::next(found).base());
  }

  Painting painting(Origin origin, Command function) {
    if (const auto pass = passes_.take_new(stage_)) facts_.passes.push_back(*pass);
    if (std::exchange(entry_, walker_.entry()) != walker_.entry()) draws_before_entry_ = facts_.draws.size();
    scopes_used_ = facts_.scopes.size();
    return {origin, function, facts_.passes.size() - 1, open_, *entry_, draws_before_entry_};
  }

  void add_other(Call call, Origin origin) {
    OtherPainting other{painting(origin, call.command()), facts_.draws.size(), buffers_painted_by(call)};
    const Arguments arguments(call);
    if (call.command() == Command::glBitmap) other.reach = bitmap_bounds(call);
    if (family_of(call.command()) == Family::blit) {
      StateChanges changes;
      if (const auto named = arguments.find("readFramebuffer"))
        changes.bind_framebuffer(GL_READ_FRAMEBUFFER, walker_.player().names(Namespace::framebuffer).to_driver(*named));
      const auto corners = [&](std::string_view side) {
        const auto at = [&](const char* corner) { return arguments.integer(fmt::format("{}{}", side, corner)); };
        return std::array{at("X0"), at("Y0"), at("X1"), at("Y1")};
      };
      other.blit = {name_of_target(stage_, GL_READ_FRAMEBUFFER), corners("src"), corners("dst")};
      other.reach = {};
      other.reach.include({other.blit->to[0], other.blit->to[1], 0});
      other.reach.include({other.blit->to[2], other.blit->to[3], 0});
    }
    facts_.others.push_back(std::move(other));
  }

  /// Toolkits and post-processing put a framebuffer object on the screen in this way.
  void note_shown_target(const Draw& draw, const Positions& positions, DrawFacts& facts) {
    constexpr double least_side = 16;
    const glm::dvec2 size = glm::round(facts.bounds->high - facts.bounds->low);
    if (facts_.passes.size() < 2 || positions.clip.size() > 6 || !(size.x >= least_side && size.y >= least_side) ||
        std::ranges::any_of(positions.clip, [](glm::vec4 clip) { return clip.w != 1; }))
      return;
    for (const TextureInUse& texture : read_resources(walker_, draw).textures) {
      const auto source = std::ranges::find_if(facts_.passes, [&](const Pass& pass) {
        return pass.name.framebuffer != 0 && pass.name.image[0] == texture.name && pass.target.width == texture.size[0];
      });
      if (source == facts_.passes.end()) continue;
      facts.shows = source->name;
      if (size != glm::dvec2(source->target.width, source->target.height)) continue;
      const glm::ivec2 low = glm::round(facts.bounds->low);
      const glm::ivec2 sides = size;
      facts.blit = {source->name, {0, 0, sides.x, sides.y}, {low.x, low.y, low.x + sides.x, low.y + sides.y}};
      return;
    }
  }

  void add_draw(const Draw& draw) {
    companion_.watch(draw);
    DrawFacts facts{painting(draw.summary.origin, draw.summary.function), draw.summary};
    const Positions positions = read_positions(walker_, draw);
    if (positions.source != PositionSource::unknown) {
      facts.bounds = positions.bounds();
      note_shown_target(draw, positions, facts);
      const bool is_cut = std::ranges::any_of(
          positions.clip, [&](glm::vec4 at) { return positions.raster.planes_beyond(at) > plane::sides; });
      facts.reach = is_cut ? positions.bounds(plane::sides) : *facts.bounds;
      std::vector<std::uint32_t> corners;
      positions.topology.corners(3, 0, corners);
      const double spill = positions.raster.spill_of(std::max<std::size_t>(corners.size(), 1));
      // A wide point or line may reach into the viewport from outside.
      facts.reach = spill > 3 && !positions.clip.empty() ? Bounds::everywhere()
                                                         : Bounds{facts.reach.low - spill, facts.reach.high + spill};
    }
    if (const auto camera = find_camera(walker_, positions.clip)) facts.depth_scale = camera->depth_scale();
    facts.writes_depth = driver::is_enabled(GL_DEPTH_TEST) && driver::get_integer(GL_DEPTH_WRITEMASK) != 0;
    facts.why_unprobed = obstacle_to_probing(walker_);
    facts_.draws.push_back(std::move(facts));
    const bool counts =
        counting_ == Counting::fragments && !facts_.draws.back().why_unprobed && !walker_.features().is_es;
    counts ? count_and_advance(draw) : walker_.advance();
  }

  void count_and_advance(const Draw& draw) {
    constexpr std::size_t most_waiting = 512;
    if (!counter_) counter_.emplace(stage_.context());
    counter_->count([&] {
      StateChanges changes;
      switch_off_from(walker_.features(), Test::scissor, changes);
      changes.set_enabled(GL_SCISSOR_TEST, false);
      changes.set_write_masks(false, false, false);
      issue_again(walker_.player(), draw);
    });
    counter_->count([this] { walker_.advance(); });
    counted_.push_back(facts_.draws.size() - 1);
    if (counter_->waiting() >= most_waiting) take_counts();
  }

  void take_counts() {
    if (!counter_) return;
    const std::vector<std::uint64_t> counts = counter_->take();
    for (std::size_t index = 0; index < counted_.size(); ++index) {
      facts_.draws[counted_[index]].fragments = counts[2 * index];
      facts_.draws[counted_[index]].passed = counts[2 * index + 1];
    }
    counted_.clear();
    counter_.reset();
  }

  Walker& walker_;
  replay::Stage& stage_;
  Counting counting_;
  DrawWatcher& companion_;
  FrameFacts facts_;
  std::vector<std::uint32_t> open_;
  std::size_t scopes_used_ = 0;
  PassTracker passes_;
  std::optional<std::uint64_t> entry_;
  std::size_t draws_before_entry_ = 0;
  std::optional<SampleCounter> counter_;
  std::vector<std::size_t> counted_;
};

}  // namespace

TargetName name_of_target(const replay::Stage& stage, GLenum binding_point) {
  replay::Context& context = stage.context();
  const bool is_read = binding_point == GL_READ_FRAMEBUFFER;
  const GLuint framebuffer =
      driver::bound_framebuffer(context.features, is_read ? GL_READ_FRAMEBUFFER_BINDING : GL_DRAW_FRAMEBUFFER_BINDING);
  if (framebuffer == context.window_framebuffer()) {
    const auto& surface = is_read ? stage.binding().read : stage.binding().draw;
    const bool is_front = context.stand_in && driver::get_enum(is_read ? GL_READ_BUFFER : GL_DRAW_BUFFER0) ==
                                                  replay::StandIn::attachment(GL_FRONT);
    return {.surface = surface ? surface->recorded.id : 0, .is_front = is_front};
  }
  TargetName name{context.recorded.id, context.names(Namespace::framebuffer).to_recorded(framebuffer)};
  const bool can_choose = context.features.has(is_read ? Feature::read_buffer : Feature::draw_buffers);
  const GLenum color = can_choose ? driver::get_enum(is_read ? GL_READ_BUFFER : GL_DRAW_BUFFER0) : GL_COLOR_ATTACHMENT0;
  for (const GLenum point : {color, GLenum{GL_DEPTH_ATTACHMENT}}) {
    const auto get = [&](GLenum pname) {
      GLint value = 0;
      gl::GetFramebufferAttachmentParameteriv(context.features.framebuffer_target(binding_point), point, pname, &value);
      return static_cast<Word>(value);
    };
    const GLenum kind = point == GL_NONE ? GL_NONE : get(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE);
    if (kind == GL_NONE) continue;
    name.image[0] = context.names(namespace_of(kind)).to_recorded(get(GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME));
    if (kind != GL_TEXTURE) break;
    name.image[1] = get(GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL);
    name.image[2] = get(GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER) + get(GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE);
    break;
  }
  return name;
}

Pass presented_pass(replay::Stage& stage, Call presenting) {
  Pass pass;
  stage.with_surface(first_word(presenting), [&] {
    pass = {{.surface = first_word(presenting),
             .is_front = stage.context().stand_in && presenting.command() == Command::presentFront},
            replay::window_target(stage, replay::side_presented_by(presenting))};
  });
  return pass;
}

void PassTracker::note(Call call) { is_known_ &= !may_change_target(call); }

std::optional<Pass> PassTracker::take_new(const replay::Stage& stage) {
  if (std::exchange(is_known_, true)) return std::nullopt;
  const TargetName name = name_of_target(stage);
  if (std::exchange(latest_, name) == name) return std::nullopt;
  return Pass{name, replay::current_target(stage)};
}

std::set<std::uint64_t> FrameFacts::calls() const {
  std::set<std::uint64_t> numbers;
  const auto add = [&numbers](const auto& all) {
    for (const auto& each : all) numbers.insert({each.origin.call, each.origin.compiled});
  };
  add(draws);
  add(others);
  add(scopes);
  return numbers;
}

std::vector<Pass> FrameFacts::targets() const {
  std::vector<Pass> distinct;
  std::set<TargetName> names;
  std::ranges::copy_if(passes, std::back_inserter(distinct),
                       [&names](const Pass& pass) { return names.insert(pass.name).second; });
  if (!names.contains(presented.name)) distinct.push_back(presented);
  return distinct;
}

std::optional<DepthScale> FrameFacts::projection_on(const TargetName& target) const {
  std::optional<DepthScale> best = depth_scale_on(target, draws.size());
  for (const DrawFacts& draw : draws) {
    if (passes[draw.pass].name == target && draw.depth_scale &&
        (!best || draw.depth_scale->is_perspective > best->is_perspective))
      best = draw.depth_scale;
  }
  return best;
}

std::optional<DepthScale> FrameFacts::depth_scale_on(const TargetName& target, std::size_t end) const {
  std::optional<DepthScale> latest;
  for (const DrawFacts& draw : std::span(draws).first(end)) {
    if (passes[draw.pass].name != target || !draw.writes_depth || !draw.depth_scale) continue;
    if (draw.depth_scale->is_perspective || !latest || !latest->is_perspective) latest = draw.depth_scale;
  }
  return latest;
}

std::optional<std::size_t> last_scene_draw(const FrameFacts& facts) {
  std::optional<std::size_t> chosen;
  int best = 0;
  for (std::size_t index = 0; index < facts.draws.size(); ++index) {
    const DrawFacts& draw = facts.draws[index];
    if (!draw.writes_depth || facts.passes[draw.pass].target.depth_bits == 0) continue;
    const int rank = draw.depth_scale && draw.depth_scale->is_perspective ? 2 : 1;
    if (rank >= best) chosen = index;
    best = std::max(best, rank);
  }
  return chosen;
}

std::optional<glm::dvec2> distances_of(const DrawFacts& draw) {
  if (!draw.bounds || draw.bounds->empty() || !draw.depth_scale) return std::nullopt;
  const double one = draw.depth_scale->distance(draw.bounds->low.z);
  const double other = draw.depth_scale->distance(draw.bounds->high.z);
  return glm::dvec2(std::min(one, other), std::max(one, other));
}

std::optional<PixelBox> pixel_box(const DrawFacts& draw, const driver::Target& target) {
  if (!draw.bounds || draw.bounds->empty()) return std::nullopt;
  // An edge that lies on a pixel's border, but for rounding, does not reach into the next.
  constexpr double slack = 1e-3;
  const glm::dvec2 low = glm::floor(glm::dvec2(draw.bounds->low) + slack);
  const glm::dvec2 high = glm::max(glm::ceil(glm::dvec2(draw.bounds->high) - slack) - 1.0, low);
  if (high.x < 0 || high.y < 0 || low.x >= target.width || low.y >= target.height) return std::nullopt;
  const glm::ivec2 first = glm::max(low, 0.0);
  const glm::ivec2 last = glm::min(high, glm::dvec2(target.width - 1, target.height - 1));
  return PixelBox{first.x, target.height - 1 - last.y, last.x, target.height - 1 - first.y};
}

FrameFacts gather_facts(Walker& walker, Counting counting, DrawWatcher* companion) {
  DrawWatcher nobody;
  return Gatherer(walker, counting, companion ? *companion : nobody).gather();
}

}  // namespace glreel::analysis
