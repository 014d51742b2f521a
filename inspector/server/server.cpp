#include "inspector/server/server.h"

#include <fmt/ranges.h>
#include <poll.h>
#include <sys/prctl.h>

#include <csignal>

#include "inspector/analysis/projector.h"
#include "inspector/diagnosis/diagnose.h"
#include "inspector/report/findings.h"
#include "inspector/server/desk.h"
#include "inspector/session/wire.h"
#include "schema/call_printer.h"

namespace glreel::server {
namespace {

using namespace session;

/// Idle work gives way to a query.
struct Interrupted {};

bool is_query_waiting(int milliseconds) {
  pollfd socket{socket_descriptor, POLLIN, 0};
  return poll(&socket, 1, milliseconds) != 0;
}

Finding tell(const Trace& trace, diagnosis::Finding finding) {
  const report::Citations citations = report::citations_for(trace, finding);
  return {name_of(finding.kind),
          report::message_of(finding, citations),
          report::advice_for(finding),
          finding.is_bug,
          finding.frame,
          {finding.frames.begin(), finding.frames.end()},
          finding.draw ? std::optional(finding.draw->number) : std::nullopt,
          citation_of(citations, finding.blamed),
          std::move(finding.fixed),
          std::move(finding.affected)};
}

class Server {
 public:
  explicit Server(std::filesystem::path file) : file_(std::move(file)) {
    analysis::Walker::report_calls_to(status_->call);
  }

  Reply reply_to(const Query& query) {
    Reply reply;
    try {
      std::visit([&](const auto& question) { reply.answer = respond(question); }, query);
    } catch (const Damage& damage) {
      reply.answer = Failure{damage.what(), true};
    } catch (const std::exception& error) {
      reply.answer = Failure{error.what()};
    }
    reply.warnings = {warnings_.begin(), warnings_.end()};
    return reply;
  }

  void use_idle_time() {
    // In milliseconds. The window needs the cores first, to show the answer.
    constexpr int patience = 12;
    constexpr int patience_going_forward = 60;
    if (!desk_ || is_query_waiting(patience)) return;
    is_idle_ = true;
    try {
      stepper_->prepare();
      if (!is_query_waiting(stepper_->has_stepped_back() ? 0 : patience_going_forward)) stepper_->wait_at_draw_before();
    } catch (...) {  // NOLINT(bugprone-empty-catch)
      // It goes on later, or the query that needs it meets the same failure.
    }
    is_idle_ = false;
  }

 private:
  const Trace& trace() { return trace_ ? *trace_ : trace_.emplace(file_); }
  replay::Platform& platform() {
    return platform_ ? *platform_ : *(platform_ = replay::open_headless_platform(trace().index().renderer));
  }
  analysis::Projector& projector() { return projector_ ? *projector_ : projector_.emplace(trace(), platform()); }

  replay::Notify notify() {
    return [this](const std::string& reason) { warnings_.insert(reason); };
  }
  replay::Progress progress() {
    return [this](std::uint64_t frame) {
      status_->frame = frame;
      if (is_idle_ && is_query_waiting(0)) throw Interrupted{};
    };
  }

  Desk& desk_for(std::optional<std::uint64_t> frame) {
    if (desk_ && frame == stepper_->number()) return *desk_;
    desk_.reset();
    if (!stepper_) stepper_.emplace(trace(), platform(), notify(), progress());
    frame ? stepper_->open(*frame) : stepper_->open_first_drawn();
    return desk_.emplace(*stepper_);
  }

  template <typename Question>
  Question::Answer respond(const Question& question) {
    return answer(desk_for(question.frame), question);
  }

  TraceInfo respond(const TraceQuery& /*query*/) {
    const fb::IndexT& index = trace().index();
    trace().check_frame(0);
    return {escaped(trace().header().program), escaped(index.renderer), index.frames, index.calls,
            trace().damage() ? trace().damage_in(index.frames, *trace().damage()).what() : ""};
  }

  Citation respond(const CiteQuery& query) { return citation_of({trace(), 0, {query.call}}, {query.call, query.call}); }

  CallTexts respond(const CallsQuery& query) {
    CallTexts texts;
    visit_calls(trace(), query.numbers, [&texts](std::uint64_t number, const FoundCall& call) {
      texts.calls.push_back({number, call.text, places_of(call)});
    });
    return texts;
  }

  Findings respond(const DiagnosisQuery& query) {
    replay::Seeker seeker(trace(), platform(), notify(), progress());
    const auto frames = query.frame ? std::optional(FrameRange{*query.frame, *query.frame}) : std::nullopt;
    diagnosis::Diagnosis found = diagnosis::diagnose(seeker, frames, [](const std::string& /*doing*/) {});
    Findings findings{.frames = found.frames};
    for (diagnosis::Finding& finding : found.findings) findings.findings.push_back(tell(trace(), std::move(finding)));
    for (const diagnosis::Unjudged& each : found.unjudged)
      findings.unjudged.push_back(
          {report::describe(each), fmt::to_string(fmt::join(report::names_of(each.kinds), ", "))});
    return findings;
  }

  Still respond(const StillQuery& query) {
    constexpr std::uint64_t likely_next = 300;
    replay::Picture picture = projector().picture_of(query.frame, likely_next, true);
    return {query.frame,
            {.target = {.width = picture.color.width, .height = picture.color.height},
             .color = std::move(picture.color),
             .depth = std::move(picture.depth),
             .stencil = std::move(picture.stencil)}};
  }

  Still respond(const ThumbnailQuery& query) {
    const replay::Picture picture = projector().picture_of(query.frame, 0, false);
    return {query.frame, {.color = analysis::shrunk(picture.color, 4 * query.height, query.height)}};
  }

  CallCounts respond(const CountQuery& query) {
    constexpr std::uint64_t calls_at_a_time = 20'000'000;
    return {analysis::count_calls(trace(), query.first_frame, calls_at_a_time)};
  }

  std::filesystem::path file_;
  std::shared_ptr<WorkerStatus> status_ = map_status(status_descriptor);
  std::set<std::string> warnings_;
  bool is_idle_ = false;
  std::optional<Trace> trace_;
  std::unique_ptr<replay::Platform> platform_;
  std::optional<analysis::Projector> projector_;
  std::optional<analysis::Stepper> stepper_;
  std::optional<Desk> desk_;
};

}  // namespace

void serve(const std::filesystem::path& trace) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  prctl(PR_SET_NAME, "glreel-worker");
  Server server(trace);
  while (const auto query = receive_query(socket_descriptor)) {
    send(socket_descriptor, server.reply_to(*query));
    server.use_idle_time();
  }
}

}  // namespace glreel::server
