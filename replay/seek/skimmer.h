// Reads frames for what they do to state: without vertices, with only the last of each current value, and with display
// lists spelled out. It needs no driver.
#pragma once

#include "replay/seek/bindings.h"
#include "replay/seek/current_values.h"
#include "schema/call_stream.h"

namespace glreel::replay {

/// While it is told a call, the bindings are still as they were before that.
class SkimVisitor {
 public:
  virtual ~SkimVisitor() = default;

  /// Each call as the trace has it, if the frame is read whole.
  virtual void on_recorded(Call /*call*/, std::uint64_t /*number*/) {}
  /// Each call that goes into a display list, with its glNewList and glEndList.
  virtual void on_compiled(Call call, std::uint64_t number, Object list) = 0;
  virtual void on_list_run(Object /*list*/) {}
  /// Each event, and each call that GL executes. Of draws that follow one another in a list, only the first.
  virtual void on_effective(Call call, Origin origin) = 0;
};

class Skimmer {
 public:
  Skimmer(CallStream& stream, SkimVisitor& visitor) : stream_(stream), visitor_(visitor) {}

  /// Returns the call that ends the frame, of which the visitor is not told. Nothing at the end of the trace.
  std::optional<Call> skim_frame(bool is_whole);

  [[nodiscard]] const Bindings& bindings() const { return bindings_; }
  [[nodiscard]] bool is_any_list_open() const { return !open_.empty(); }

 private:
  struct ListedCall {
    CallBuffer stored;
    std::uint64_t number = 0;
  };
  using Gist = std::vector<ListedCall>;

  struct OpenList {
    Object list;
    bool runs_too = false;
    Gist gist;
  };

  void take(Call call, std::uint64_t number);
  void compile(OpenList& open, Call call, std::uint64_t number);
  void close_list(Call call, std::uint64_t number);
  void run_lists(std::vector<Word> names, std::uint64_t number);
  void take_effective(Call call, Origin origin);
  void note_current_value(Call call, Origin origin);
  void flush_current_values();
  OpenList* open_list();

  CallStream& stream_;
  SkimVisitor& visitor_;
  Bindings bindings_;
  CurrentValues current_values_;
  std::map<Word, OpenList> open_;  // by context
  std::map<Object, Gist> gists_;
  std::uint64_t listed_calls_ = 0;
};

}  // namespace glreel::replay
