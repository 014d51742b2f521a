// The calls that lead along a route to the start of its goal.
#pragma once

#include "replay/seek/route.h"
#include "replay/seek/skimmer.h"

namespace glreel::replay {

/// Outside the frames that are drawn, a call that GL executes is first issued and then takes effect.
class PreludeSink {
 public:
  virtual ~PreludeSink() = default;

  virtual void start_frame(std::uint64_t /*frame*/, const Bindings& /*bindings*/) {}
  /// For the driver.
  virtual void issue(Call call, Origin origin) = 0;
  /// What GL has executed of that, as the skimmer tells it. `can_ask` is whether glGetError now tells if it failed.
  virtual void take_effect(Call /*call*/, Origin /*origin*/, bool /*can_ask*/) {}
};

/// The stream has to be at the start of the trace. The sink is also told the start of the goal.
void run_prelude(const Trace& trace, const Route& route, CallStream& stream, PreludeSink& sink);

}  // namespace glreel::replay
