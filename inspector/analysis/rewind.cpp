#include "inspector/analysis/rewind.h"

#include <ranges>

#include "driver/gl_api.h"
#include "driver/programs.h"
#include "inspector/analysis/draw_state.h"
#include "inspector/analysis/view.h"
#include "inspector/analysis/what_if/state_writer.h"
#include "replay/targets.h"

namespace glreel::analysis {
namespace {

/// These bound the memory. A frame that needs more is stepped back through by fresh replays.
constexpr std::size_t most_copied_bytes = 320 << 20;
constexpr std::size_t most_chunks = 24;
/// Copies that only save time.
constexpr std::uint64_t most_planned_copies = 24;

std::size_t bytes_in(const driver::Target& target) {
  return std::size_t{target.color_format == GL_RGBA32F ? 20U : 8U} * target.width * target.height *
         std::max(target.samples, 1);
}

bool changes_stage(Command command) {
  return command == Command::createContext || command == Command::destroyContext || command == Command::createSurface ||
         command == Command::destroySurface || command == Command::resizeSurface || command == Command::hiddenSwap ||
         command == Command::useFrontBuffer;
}

/// Roughly, in pixels.
std::uint64_t cost_of(const DrawFacts& draw, const driver::Target& target) {
  const auto box = draw.bounds ? pixel_box(draw, target) : PixelBox{0, 0, target.width - 1, target.height - 1};
  const std::uint64_t area = box ? std::uint64_t{1} * (box->right - box->left + 1) * (box->bottom - box->top + 1) : 0;
  return area + 30 * draw.summary.vertices * draw.summary.instances + 1000;
}

bool are_alike(const DrawFacts& first, const DrawFacts& second) {
  const Bounds one = first.bounds.value_or(Bounds());
  const Bounds other = second.bounds.value_or(Bounds());
  return first.origin == second.origin && first.pass == second.pass &&
         first.summary.vertices == second.summary.vertices && one.low == other.low && one.high == other.high;
}

}  // namespace

Rewind::Rewind(Walker& walker)
    : walker_(walker), stage_(walker.player().stage()), first_call_(walker.stream().call_number()) {
  walker.set_mark();
  note_context();
}

void Rewind::bound_to(const replay::Binding& binding, const std::function<void()>& work) {
  const auto bind = [this](const replay::Binding& to) {
    const auto id = [](const auto& object) { return object ? object->recorded.id : 0; };
    if (stage_.binding() != to) stage_.make_current(id(to.context), id(to.draw), id(to.read));
  };
  const replay::Binding before = stage_.binding();
  bind(binding);
  work();
  bind(before);
}

void Rewind::give_up() {
  is_possible_ = false;
  walker_.drop_mark();
  for (Copy& copy : starts_) bound_to(copy.binding, [&copy] { copy.pixels.reset(); });
  for (auto& copy : copies_) bound_to(copy.second.binding, [&copy] { copy.second.pixels.reset(); });
  starts_.clear();
  copies_.clear();
  contexts_.clear();
  programs_.clear();
}

/// After such a call the target is another, or its pixels have been used.
bool Rewind::needs_finished_target(Call call) const {
  const Family family = family_of(call.command());
  if (family == Family::bind_framebuffer)
    return Arguments(call)[0] != GL_READ_FRAMEBUFFER && Arguments(call)[1] != pass_.name.framebuffer;
  const bool may_read_attachment =
      family == Family::generate_mipmap || family == Family::copy_image || family == Family::read_texture;
  return reads_framebuffer(family) || family == Family::attach || family == Family::draw_buffers ||
         call.command() == Command::makeCurrent || call.command() == Command::switchThread ||
         (may_read_attachment && pass_.name.framebuffer != 0);
}

void Rewind::run(Call call, Origin origin, const std::function<void()>& execute) {
  if (lap_ == Lap::later) put_back(place_of(origin));
  if (lap_ == Lap::second) check_copy(place_of(origin));
  if (lap_ != Lap::first || !is_possible_) return execute();
  if (is_stretch_open_ && needs_finished_target(call)) close_stretch(place_of(origin));
  note_call(call);
  execute();
  passes_.note(call);
  if (is_event(call.command())) note_context();
}

void Rewind::note_call(Call call) {
  const Family family = family_of(call.command());
  if (changes_stage(call.command()) || walker_.stream().chunks_since_mark() > most_chunks) return give_up();
  if (paints(family)) note_painting(family == Family::clear || family == Family::clear_buffer);
  new_objects_ += static_cast<int>(family == Family::create) - static_cast<int>(family == Family::destroy);
  if (family == Family::uniform && is_possible_) note_uniform(call);
  if (!changes_texture(family) && !changes_buffer(family)) return;
  // The draw that used it would get the new contents, and a later one might hide that from the comparison.
  if (is_used_first_.try_emplace(*walker_.log().bindings().subject_of(call), false).first->second) give_up();
}

void Rewind::note_inputs(const Draw& draw) {
  const replay::Bindings& bindings = walker_.log().bindings();
  const replay::ContextState& context = bindings.context();
  const auto is_new = [&](const auto& bound) {
    return bound.second != 0 && !is_used_first_.contains(bindings.object(Namespace::texture, bound.second));
  };
  for (const Sampled& sampled :
       std::ranges::any_of(context.textures, is_new) ? sampled_units(walker_) : std::vector<Sampled>()) {
    const auto bound = context.textures.find({sampled.unit, sampled.target});
    if (bound != context.textures.end())
      is_used_first_.try_emplace(bindings.object(Namespace::texture, bound->second), true);
  }
  const auto note_buffer = [&](Word name) {
    if (name != 0) is_used_first_.try_emplace(bindings.object(Namespace::buffer, name), true);
  };
  for (const auto& [place, name] : context.buffers) {
    if (place.first == GL_UNIFORM_BUFFER && place.second > 0) note_buffer(name);
  }
  if (!has_trait(draw.summary.function, trait::array_draw) || draw.geometry.arrays) return;
  if (std::ranges::any_of(draw.geometry.runs, [](const driver::VertexRun& run) { return !run.indices.empty(); }))
    note_buffer(bindings.bound_buffer(GL_ELEMENT_ARRAY_BUFFER));
  for (const Input& input : inputs_in_use(walker_)) {
    if (const auto array = driver::query_array(walker_.features(), input.slot))
      note_buffer(walker_.player().names(Namespace::buffer).to_recorded(array->buffer));
  }
}

void Rewind::note_uniform(Call call) {
  const auto named = Arguments(call).find("program");
  const GLuint name = named ? walker_.player().names(Namespace::program).to_driver(*named)
                            : driver::program_for_uniforms(walker_.features());
  const std::pair key(walker_.player().share_group(), name);
  if (programs_.contains(key) || !gl::IsProgram(name)) return;
  const Program& program = walker_.programs().describe(name);
  UniformValues values = read_uniforms(walker_.features(), program);
  for (std::size_t index = 0; index < values.size(); ++index) {
    if (program.uniforms[index].block >= 0) values[index].clear();
  }
  programs_[key] = {stage_.binding(), program, std::move(values)};
}

void Rewind::note_context() {
  const replay::Binding& binding = stage_.binding();
  const auto is_same = [&](const ContextStart& start) { return start.binding.context == binding.context; };
  if (is_possible_ && binding.context && std::ranges::none_of(contexts_, is_same))
    contexts_.push_back({binding, read_state_values(stage_)});
}

void Rewind::note_painting(bool is_clear) {
  const auto next = is_possible_ ? passes_.take_new(stage_) : std::nullopt;
  if (!next) return;
  // Some call that was not known to has changed the target.
  if (is_stretch_open_) return give_up();
  pass_ = *next;
  if (!painted_.insert(pass_.name).second) return;
  if (auto copy = copy_target()) {
    starts_.push_back(std::move(*copy));
  } else if (!is_clear) {
    give_up();
  }
}

void Rewind::watch(const Draw& draw) {
  if (lap_ == Lap::first) {
    note_painting(false);
    if (is_possible_) note_inputs(draw);
    is_stretch_open_ = is_possible_;
  } else if (planned_.contains(walker_.draws_done())) {
    pass_ = {name_of_target(stage_), replay::current_target(stage_)};
    if (auto copy = copy_target()) copies_.emplace(place_of(draw.summary.origin), std::move(*copy));
  }
}

std::optional<Rewind::Copy> Rewind::copy_target() {
  const driver::Target& target = pass_.target;
  if (!target.is_simple || copied_bytes_ + bytes_in(target) > most_copied_bytes) return std::nullopt;
  auto pixels = std::make_unique<driver::TargetCopy>(walker_.features(), target, target.samples);
  if (!pixels->is_filled()) return std::nullopt;
  copied_bytes_ += bytes_in(target);
  return Copy{stage_.binding(), pass_, std::move(pixels)};
}

void Rewind::close_stretch(Place place) {
  is_stretch_open_ = false;
  auto copy = copy_target();
  is_skippable_.resize(walker_.draws_done(), copy.has_value());
  if (copy) copies_.emplace(place, std::move(*copy));
}

void Rewind::end_first_walk() {
  if (is_possible_ && is_stretch_open_) close_stretch(end_place());
  // Each walk would leave more of them behind.
  if (new_objects_ > 0 || walker_.stream().chunks_since_mark() > most_chunks) give_up();
  lap_ = Lap::later;
}

void Rewind::put_back(Place place) {
  if (const auto found = copies_.find(place); found != copies_.end()) is_possible_ &= found->second.pixels->restore();
}

void Rewind::check_copy(Place place) {
  const auto found = copies_.find(place);
  if (found == copies_.end()) return;
  const driver::Digest drawn = digest_of(walker_.features(), found->second.pass.target);
  put_back(place);
  is_possible_ &= drawn == digest_of(walker_.features(), found->second.pass.target);
}

void Rewind::plan_copies(const FrameFacts& facts) {
  std::uint64_t total = 0;
  for (const DrawFacts& draw : facts.draws) total += cost_of(draw, facts.passes[draw.pass].target);
  std::uint64_t since_copy = 0;
  for (std::size_t number = 0; number < facts.draws.size(); ++number) {
    const driver::Target& target = facts.passes[facts.draws[number].pass].target;
    if (is_skippable_[number] &&
        since_copy >= std::max<std::uint64_t>(total / most_planned_copies, bytes_in(target) / 8)) {
      planned_.insert(number);
      since_copy = 0;
    }
    since_copy += cost_of(facts.draws[number], target);
  }
}

/// Returns whether all that the frame's drawing depends on is as it was.
bool Rewind::find_leftovers() {
  bool are_harmless = true;
  for (ContextStart& start : contexts_) {
    std::vector<StateValue> values;
    bound_to(start.binding, [&] { values = read_state_values(stage_); });
    if (values.size() != start.values.size()) return false;
    for (std::size_t index = 0; index < values.size(); ++index) {
      if (values[index] == start.values[index]) continue;
      const StateVariable& variable = *values[index].variable;
      are_harmless &= !affects_drawing(variable) && !std::string_view(variable.name).ends_with("_STACK_DEPTH");
      start.leftovers.emplace_back(index, values[index]);
    }
  }
  return are_harmless;
}

bool Rewind::prove(const FrameFacts& first) {
  const replay::Picture presented = replay::read_picture(stage_, walker_.frame_end(), true);
  plan_copies(first);
  to_start();
  if (!find_leftovers()) return false;
  lap_ = Lap::second;
  const FrameFacts second = gather_facts(walker_, Counting::none, this);
  const replay::Picture again = replay::read_picture(stage_, walker_.frame_end(), true);
  check_copy(end_place());
  lap_ = Lap::later;
  return is_possible_ && std::ranges::equal(first.draws, second.draws, are_alike) && again.color == presented.color &&
         again.depth == presented.depth;
}

void Rewind::skip_until(std::size_t draw) {
  walker_.set_observer(this);
  while (walker_.peek() && walker_.draws_done() < draw)
    is_skippable_.at(walker_.draws_done()) ? walker_.advance_without_drawing() : walker_.advance();
  walker_.set_observer(nullptr);
  put_back(walker_.peek() ? place_of(walker_.peek()->summary.origin) : end_place());
}

void Rewind::skip_towards(std::size_t draw) {
  const auto after = copies_.lower_bound({draw + 1, 0, 0});
  const std::size_t limit = after == copies_.begin() ? 0 : std::get<0>(std::prev(after)->first);
  if (limit > walker_.draws_done()) skip_until(limit);
}

void Rewind::skip_to_end() { skip_until(~std::size_t{0}); }

void Rewind::to_start() {
  skip_to_end();
  // Where two targets share an image, the earlier copy has it as it was.
  for (const Copy& start : std::views::reverse(starts_)) {
    bound_to(start.binding, [&] {
      driver::StateChanges changes;
      changes.bind_framebuffer(GL_DRAW_FRAMEBUFFER, start.pass.target.framebuffer);
      if (name_of_target(stage_) == start.pass.name) std::ignore = start.pixels->restore();
    });
  }
  for (const auto& entry : programs_) {
    const ProgramStart& start = entry.second;
    bound_to(start.binding, [&] { write_uniforms(walker_.features(), start.program, start.values); });
  }
  for (const ContextStart& start : contexts_)
    bound_to(start.binding, [&] { write_state_values(stage_, read_state_values(stage_), start.values); });
  walker_.rewind();
}

void Rewind::correct(std::vector<StateValue>& values) const {
  for (const ContextStart& start : contexts_) {
    if (start.binding.context != stage_.binding().context || values.size() != start.values.size()) continue;
    for (const auto& [index, leftover] : start.leftovers) {
      const auto setter = setter_of(walker_.log(), *leftover.variable, leftover.qualifier);
      if (values[index] == leftover && (!setter || setter->call < first_call_)) values[index] = start.values[index];
    }
  }
}

}  // namespace glreel::analysis
