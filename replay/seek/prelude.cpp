#include "replay/seek/prelude.h"

namespace glreel::replay {
namespace {

class Prelude : SkimVisitor {
 public:
  Prelude(const Trace& trace, const Route& route, CallStream& stream, PreludeSink& sink)
      : route_(route), stream_(stream), sink_(sink), has_threads_(trace.index().threads > 1) {}

  void run() {
    for (std::uint64_t frame = 0; frame < route_.goal; ++frame) {
      sink_.start_frame(frame, skimmer_.bindings());
      is_drawn_ = route_.drawn[frame];
      const auto presenting = skimmer_.skim_frame(is_drawn_);
      if (!presenting) throw Damage("the trace ends inside the frame");
      stand_in_for_blocks();
      if (is_drawn_) on_recorded(*presenting, stream_.call_number() - 1);
    }
    sink_.start_frame(route_.goal, skimmer_.bindings());
  }

 private:
  void on_recorded(Call call, std::uint64_t number) override { sink_.issue(call, {number, number}); }

  void on_compiled(Call call, std::uint64_t number, Object list) override {
    if (is_drawn_ || !route_.needs(list, number)) return;
    stand_in_for_blocks();
    if (call.command() != Command::glNewList) return on_recorded(call, number);
    CallBuffer only_compiling;
    only_compiling.append(call);
    only_compiling.word(2) = GL_COMPILE;
    on_recorded(only_compiling.front(), number);
  }

  void on_effective(Call call, Origin origin) override {
    const Family family = family_of(call.command());
    if (is_drawn_) {
      const bool is_latest = !origin.is_listed() && !sets_current_value(family);
      const bool is_in_block = skimmer_.bindings().context().is_in_block || family == Family::begin;
      return sink_.take_effect(call, origin, is_latest && !is_in_block && !is_event(call.command()));
    }
    has_passed_block_ |= family == Family::begin || has_trait(call.command(), trait::rectangle);
    if (!is_kept(call, origin)) return;
    has_issued_value_ |= sets_current_value(family);
    if (!sets_current_value(family)) stand_in_for_blocks();
    sink_.issue(call, origin);
    sink_.take_effect(call, origin, !is_event(call.command()));
  }

  void stand_in_for_blocks() {
    if (!std::exchange(has_passed_block_, false) || !std::exchange(has_issued_value_, false)) return;
    on_recorded(made_up_call(std::array{call_header(number(Command::emptyBlock), 0)}), stream_.call_number() - 1);
  }

  [[nodiscard]] bool is_kept(Call call, Origin origin) const {
    const Family family = family_of(call.command());
    // A bitmap moves the raster position.
    if (family == Family::bitmap) return true;
    if (is_among(family, Family::array_element, Family::read_pixels) || changes_no_picture(family)) return false;
    // Another thread may end the frame between the data and its draw.
    if (call.command() == Command::clientArrays) return has_threads_;
    const auto subject = skimmer_.bindings().subject_of(call);
    return !subject || !is_shared(subject->kind) || route_.needs(*subject, origin.call);
  }

  const Route& route_;
  CallStream& stream_;
  PreludeSink& sink_;
  bool has_threads_;
  Skimmer skimmer_{stream_, *this};
  bool is_drawn_ = false;
  bool has_passed_block_ = false;
  bool has_issued_value_ = false;
};

}  // namespace

void run_prelude(const Trace& trace, const Route& route, CallStream& stream, PreludeSink& sink) {
  Prelude(trace, route, stream, sink).run();
}

}  // namespace glreel::replay
