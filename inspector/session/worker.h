// The inspector's end of a worker process. In each round the panels say what they want to know, and get the latest
// answer of that kind at once; the worker is then sent the most urgent query that has none yet.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>

#include "inspector/session/queries.h"

namespace glreel::session {

using Clock = std::chrono::steady_clock;

template <typename Question>
struct Answered {
  /// It may be that to an earlier query. Null if there is none.
  std::shared_ptr<const typename Question::Answer> answer;
  std::optional<Question> query;  // that it answers
  bool is_fresh = false;
  std::optional<Failure> failure;  // of the query that was just asked

  [[nodiscard]] const Question::Answer* fresh() const { return is_fresh ? answer.get() : nullptr; }
};

struct Crash {
  std::string how;                    // as in "Segmentation fault"
  std::optional<std::uint64_t> call;  // nothing if it was not replaying
};

class Worker {
 public:
  enum class Priority : bool { normal, idle };

  /// The process starts when it is first needed. `wake` is called from another thread whenever there is news.
  Worker(std::filesystem::path trace, Priority priority, std::function<void()> wake);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  /// Takes in what has arrived, and forgets what was wanted.
  void start_round();
  template <typename Question>
  Answered<Question> ask(const Question& question) {
    slots_.at(Query(question).index()).wanted = question;
    return recall(question);
  }
  /// The same, without wanting it.
  template <typename Question>
  [[nodiscard]] Answered<Question> recall(const Question& question) const {
    const Query query = question;
    const Slot& slot = slots_.at(query.index());
    Answered<Question> known{.failure = slot.failed == query ? std::optional(slot.failure) : std::nullopt};
    if (!slot.reply) return known;
    known.answer = {slot.reply, &std::get<typename Question::Answer>(slot.reply->answer)};
    known.query = std::get<Question>(*slot.answered);
    known.is_fresh = slot.answered == query;
    return known;
  }
  void end_round();

  /// Whether there is news by then.
  bool wait_until(Clock::time_point limit);
  /// Null while it is idle.
  [[nodiscard]] const Query* work() const { return sent_ ? &*sent_ : nullptr; }
  [[nodiscard]] double seconds_at_work() const {
    return std::chrono::duration<double>(Clock::now() - sent_at_).count();
  }
  /// That the work has got to, if it has to seek.
  [[nodiscard]] std::optional<std::uint64_t> frame_reached() const;
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }
  /// The first that any query has met.
  [[nodiscard]] const std::string& damage() const { return damage_; }
  [[nodiscard]] const std::optional<Crash>& crash() const { return crash_; }

  /// Holds the process still, or lets it go on.
  void set_paused(bool is_paused);
  /// Ends the process. What it was doing is asked again if it is still wanted.
  void stop();
  /// The same, but that counts as failed.
  void cancel();
  /// Forgets all failures.
  void try_again();
  void forget_crash() { crash_.reset(); }

 private:
  class Process;

  struct Slot {
    std::optional<Query> wanted, answered, failed;
    std::shared_ptr<const Reply> reply;
    Failure failure;
  };

  void take(Reply reply);
  void fail(Failure failure);

  std::filesystem::path trace_;
  Priority priority_;
  std::function<void()> wake_;
  std::unique_ptr<Process> process_;
  std::array<Slot, std::variant_size_v<Query>> slots_;
  std::optional<Query> sent_;
  Clock::time_point sent_at_;
  std::vector<std::string> warnings_;
  std::string damage_;
  std::optional<Crash> crash_;
};

}  // namespace glreel::session
