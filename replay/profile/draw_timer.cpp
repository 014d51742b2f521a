#include "replay/profile/draw_timer.h"

#include <chrono>

#include "driver/driver_kind.h"
#include "driver/gl_api.h"
#include "driver/state_changes.h"
#include "replay/seek/seeker.h"
#include "schema/families.h"

namespace glreel::replay {
namespace {

using Clock = std::chrono::steady_clock;

/// To fetch their timestamps stalls the GPU, so it is done seldom.
constexpr std::size_t most_waiting_draws = 4096;

bool starts_draw(Family family) {
  return family == Family::call_lists || is_among(family, Family::begin, Family::draw_pixels);
}

/// Queries belong to one context, so their results have to be fetched before another is current.
bool may_change_context(Command command) {
  return is_event(command) && command != Command::clientArrays && command != Command::mappedWrite;
}

class DrawTimer {
 public:
  DrawTimer(Player& player, TimingSink& sink) : player_(player), sink_(sink) {}

  [[nodiscard]] double now() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

  void execute(Call call, std::uint64_t frame, std::uint64_t number) {
    const Command command = call.command();
    if (may_change_context(command)) report();
    const Family family = family_of(command);
    if (starts_draw(family) && can_ask()) start_draw({frame, number, command});
    player_.execute(call);
    if (player_.stage().binding().context) follow(command);
    if (open_ && can_ask()) end_draw();
  }

  /// A block that is still open is not timed.
  void report() {
    open_.reset();
    if (!waiting_.empty() && can_ask()) fetch_timestamps();
    for (const TimedDraw& draw : waiting_) sink_.add_draw(draw);
    waiting_.clear();
  }

 private:
  struct ContextState {
    bool is_in_block = false;
    bool is_compiling = false;
    std::optional<driver::DriverKind> driver;
    bool has_timestamps = false;
    GLint64 gpu_time_at_start = 0;  // in nanoseconds
    std::vector<GLuint> queries;    // two for each waiting draw
  };

  ContextState& state() {
    const auto& context = player_.stage().binding().context;
    if (const auto found = states_.find(context); found != states_.end()) return found->second;
    std::erase_if(states_, [](const auto& entry) { return entry.first.expired(); });
    return states_[context];
  }

  bool can_ask() { return player_.stage().binding().context && !state().is_in_block && !state().is_compiling; }

  void follow(Command command) {
    if (command == Command::glBegin || command == Command::glEnd) state().is_in_block = command == Command::glBegin;
    if (command == Command::glNewList || command == Command::glEndList)
      state().is_compiling = driver::get_integer(GL_LIST_INDEX) != 0;
  }

  void meet_driver(ContextState& context) const {
    context.driver = driver::query_driver_kind();
    context.has_timestamps =
        player_.features().has(Feature::timer_queries) && context.driver != driver::DriverKind::mesa_software;
    if (!context.has_timestamps) return;
    gl::GetInteger64v(GL_TIMESTAMP, &context.gpu_time_at_start);
    context.gpu_time_at_start -= static_cast<GLint64>(now() * 1e9);
  }

  void start_draw(const TimedDraw& draw) {
    ContextState& context = state();
    if (!context.driver) meet_driver(context);
    context.has_timestamps ? stamp(2 * waiting_.size()) : gl::Finish();
    open_ = draw;
    open_->cpu.start = now();
  }

  void end_draw() {
    const ContextState& context = state();
    const bool is_block = open_->command == Command::glBegin || has_trait(open_->command, trait::rectangle);
    // Mesa would draw it only when state next changes.
    if (context.driver != driver::DriverKind::other && is_block) gl::Flush();
    const double end = now();
    open_->cpu.length = end - open_->cpu.start;
    context.has_timestamps ? stamp(2 * waiting_.size() + 1) : gl::Finish();
    if (!context.has_timestamps) open_->gpu = {end, now() - end};
    waiting_.push_back(*std::exchange(open_, std::nullopt));
    if (waiting_.size() == most_waiting_draws) report();
  }

  void stamp(std::size_t position) {
    std::vector<GLuint>& queries = state().queries;
    if (position == queries.size()) {
      gl::GenQueries(1, &queries.emplace_back());
      player_.names(Namespace::query).reserve(queries.back());
    }
    gl::QueryCounter(queries[position], GL_TIMESTAMP);
  }

  void fetch_timestamps() {
    const ContextState& context = state();
    if (!context.has_timestamps) return;
    driver::StateChanges changes;
    if (player_.features().has(Feature::query_buffers))
      changes.bind_buffer(GL_QUERY_BUFFER, GL_QUERY_BUFFER_BINDING, 0);
    const auto seconds = [&context](std::size_t position) {
      GLint64 time = context.gpu_time_at_start;
      gl::GetQueryObjecti64v(context.queries[position], GL_QUERY_RESULT, &time);
      return std::max(static_cast<double>(time - context.gpu_time_at_start) / 1e9, 0.0);
    };
    for (std::size_t index = 0; index < waiting_.size(); ++index) {
      const double start = seconds(2 * index);
      waiting_[index].gpu = {start, std::max(seconds(2 * index + 1) - start, 0.0)};
    }
  }

  Player& player_;
  TimingSink& sink_;
  Clock::time_point start_ = Clock::now();
  std::map<std::weak_ptr<Context>, ContextState, std::owner_less<>> states_;
  std::optional<TimedDraw> open_;
  std::vector<TimedDraw> waiting_;
};

}  // namespace

void time_draws(const Trace& trace, Platform& platform, FrameRange frames, TimingSink& sink) {
  Seeker seeker(trace, platform, [](const std::string& /*reason*/) {});
  const auto replay = seeker.reach(frames);
  CallStream& stream = replay->stream();
  DrawTimer timer(replay->player(), sink);
  try {
    for (double frame_start = 0; stream.frame() <= frames.last;) {
      const std::uint64_t frame = stream.frame();
      const auto call = stream.next();
      if (!call) break;
      const std::uint64_t number = stream.call_number() - 1;
      if (!std::ranges::binary_search(trace.index().unfinished_calls, number)) timer.execute(*call, frame, number);
      if (!ends_frame(call->command())) continue;
      const double end = timer.now();
      sink.add_frame(frame, {frame_start, end - frame_start});
      frame_start = end;
      if (platform.is_stop_wanted()) break;
    }
    timer.report();
  } catch (const Damage& damage) {
    throw trace.damage_in(stream.frame(), damage.what());
  }
}

}  // namespace glreel::replay
