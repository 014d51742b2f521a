#include "inspector/session/worker.h"

#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <condition_variable>
#include <csignal>
#include <cstring>
#include <thread>

#include "inspector/session/child.h"
#include "inspector/session/wire.h"

namespace glreel::session {

class Worker::Process {
 public:
  Process(const std::filesystem::path& trace, Priority priority, const std::function<void()>& wake) {
    std::array ends = {-1, -1};
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
    socket_.emplace(ends[0]);
    const Descriptor their_end(ends[1]);
    const Descriptor memory(memfd_create("glreel-worker", MFD_CLOEXEC));
    std::ignore = ftruncate(memory.get(), sizeof(WorkerStatus));
    status_ = map_status(memory.get());
    child_.emplace(
        std::vector<std::string>{"inspect", "--worker", "--", trace},
        std::vector{std::pair(their_end.get(), socket_descriptor), std::pair(memory.get(), status_descriptor)});
    if (priority == Priority::idle) child_->give_way();
    reader_ = std::jthread([this, wake] { read_replies(wake); });
  }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() {
    child_->signal(SIGKILL);
    shutdown(socket_->get(), SHUT_RDWR);
    reader_.join();
    // To free its memory takes a while, which the window should not wait for.
    std::thread([child = std::make_shared<Child>(std::move(*child_))] { child->wait(); }).detach();
  }

  void send(const Query& query) {
    status_->frame = status_->call = WorkerStatus::none;
    session::send(socket_->get(), query);
  }
  void set_paused(bool is_paused) {
    if (std::exchange(is_paused_, is_paused) != is_paused) child_->signal(is_paused ? SIGSTOP : SIGCONT);
  }
  [[nodiscard]] const WorkerStatus& status() const { return *status_; }

  bool wait_until(Clock::time_point limit) {
    std::unique_lock lock(mutex_);
    return changed_.wait_until(lock, limit, [this] { return reply_ || has_ended_; });
  }
  std::optional<Reply> take_reply() {
    const std::lock_guard lock(mutex_);
    return std::exchange(reply_, std::nullopt);
  }
  /// Nothing while it lives.
  std::optional<std::string> cause_of_end() {
    const std::lock_guard lock(mutex_);
    if (!has_ended_) return std::nullopt;
    child_->signal(SIGKILL);
    const int status = child_->wait();
    return WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : fmt::format("exit status {}", WEXITSTATUS(status));
  }

 private:
  void read_replies(const std::function<void()>& wake) {
    for (bool goes_on = true; goes_on; wake()) {
      auto reply = receive_reply(socket_->get());
      goes_on = reply.has_value();
      const std::lock_guard lock(mutex_);
      if (goes_on) reply_ = std::move(reply);
      has_ended_ = !goes_on;
      changed_.notify_all();
    }
  }

  std::optional<Descriptor> socket_;
  std::shared_ptr<WorkerStatus> status_;
  std::optional<Child> child_;
  bool is_paused_ = false;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<Reply> reply_;
  bool has_ended_ = false;
  std::jthread reader_;
};

namespace {

std::optional<std::uint64_t> unless_none(std::uint64_t number) {
  return number == WorkerStatus::none ? std::nullopt : std::optional(number);
}

}  // namespace

Worker::Worker(std::filesystem::path trace, Priority priority, std::function<void()> wake)
    : trace_(std::move(trace)), priority_(priority), wake_(std::move(wake)) {}

Worker::~Worker() = default;

void Worker::fail(Failure failure) {
  if (!sent_) return;
  if (failure.is_damage && damage_.empty()) damage_ = failure.message;
  Slot& slot = slots_.at(sent_->index());
  slot.failed = std::exchange(sent_, std::nullopt);
  slot.failure = std::move(failure);
}

void Worker::take(Reply reply) {
  if (!reply.warnings.empty()) warnings_ = reply.warnings;
  if (auto* failure = std::get_if<Failure>(&reply.answer)) return fail(std::move(*failure));
  Slot& slot = slots_.at(sent_->index());
  // One that ended while it was idle has now been replaced.
  if (crash_ && !crash_->call) crash_.reset();
  slot.answered = std::exchange(sent_, std::nullopt);
  slot.reply = std::make_shared<Reply>(std::move(reply));
}

void Worker::start_round() {
  for (Slot& slot : slots_) slot.wanted.reset();
  if (!process_) return;
  if (auto reply = process_->take_reply(); reply && sent_) take(std::move(*reply));
  const auto cause = process_->cause_of_end();
  if (!cause) return;
  crash_ = {*cause, sent_ ? unless_none(process_->status().call) : std::nullopt};
  fail({"the replay has ended: " + *cause});
  process_.reset();
}

void Worker::end_round() {
  const auto* due = std::ranges::find_if(slots_, [](const Slot& slot) {
    return slot.wanted && slot.wanted != slot.answered && slot.wanted != slot.failed;
  });
  if (sent_ || due == slots_.end()) return;
  sent_ = due->wanted;
  sent_at_ = Clock::now();
  try {
    if (!process_) process_ = std::make_unique<Process>(trace_, priority_, wake_);
    process_->send(*sent_);
  } catch (const std::system_error& error) {
    fail({error.what()});
  }
}

bool Worker::wait_until(Clock::time_point limit) { return process_ && sent_ && process_->wait_until(limit); }

std::optional<std::uint64_t> Worker::frame_reached() const {
  return process_ && sent_ ? unless_none(process_->status().frame) : std::nullopt;
}

void Worker::set_paused(bool is_paused) {
  if (process_) process_->set_paused(is_paused);
}

void Worker::stop() {
  process_.reset();
  sent_.reset();
}

void Worker::cancel() {
  fail({"it was cancelled", false, true});
  stop();
}

void Worker::try_again() {
  for (Slot& slot : slots_) slot.failed.reset();
}

}  // namespace glreel::session
