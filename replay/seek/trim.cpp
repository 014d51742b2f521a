#include "replay/seek/trim.h"

#include <fcntl.h>

#include "replay/playback.h"
#include "replay/seek/prelude.h"
#include "replay/seek/state_log.h"
#include "schema/call_lookup.h"
#include "schema/pending_file.h"
#include "schema/trace_writer.h"

namespace glreel::replay {
namespace {

namespace fs = std::filesystem;

/// Calls of the prelude, counted from 1 as they are issued.
using Tickets = std::set<std::uint64_t>;

/// Whether calls go into a display list, as one that watches them being issued can tell.
class ListWatch {
 public:
  bool is_compiled(Call call) {
    const bool was_open = is_open_;
    is_open_ = call.command() == Command::glNewList || (is_open_ && call.command() != Command::glEndList);
    return was_open || is_open_;
  }

 private:
  bool is_open_ = false;
};

/// Finds, outside the frames that are drawn and the lists that are compiled, the calls whose effect lasts.
class Slicer : public Replay {
 public:
  using Replay::Replay;

  Tickets finish() {
    log_.keep_all();
    return std::move(kept_);
  }

 private:
  void pass_frame(bool is_drawn) override { is_drawn_ = is_drawn; }
  void issue(Call call, Origin origin) override {
    ++ticket_;
    const bool was_whole = std::exchange(is_whole_, lists_.is_compiled(call) || is_drawn_);
    if (is_whole_ && !was_whole) log_.keep_all();
    Replay::issue(call, origin);
  }
  [[nodiscard]] bool follows_effects() const override { return true; }
  void take_effect(Call call, Origin origin) override { log_.take(call, origin, is_whole_ ? 0 : ticket_); }

  StateLog log_{[this](std::uint64_t ticket) { kept_.insert(ticket); }};
  ListWatch lists_;
  Tickets kept_;
  std::uint64_t ticket_ = 0;
  bool is_drawn_ = false;
  bool is_whole_ = false;
};

class Copier : public PreludeSink {
 public:
  /// Without tickets, all of the prelude is copied.
  Copier(const Trace& trace, const Route& route, const Tickets* tickets, const fs::path& path)
      : trace_(trace),
        route_(route),
        tickets_(tickets),
        stream_(trace, 0, route.goal),
        writer_(File(path, O_WRONLY | O_CREAT), trace.header().program) {
    writer_.sites() = {trace.index().sites, trace.index().texts};
  }

  void copy(FrameRange frames) {
    run_prelude(trace_, route_, stream_, *this);
    while (stream_.frame() <= frames.last) {
      const auto call = stream_.next();
      if (!call) break;
      write(*call, stream_.call_number() - 1);
    }
    writer_.finish();
  }

 private:
  void start_frame(std::uint64_t frame, const Bindings& bindings) override {
    is_drawn_ = frame < route_.goal && route_.drawn[frame];
    bindings_ = &bindings;
  }

  void issue(Call call, Origin origin) override {
    ++ticket_;
    const Family family = family_of(call.command());
    const bool is_compiled = lists_.is_compiled(call);
    if (call.command() == Command::swapBuffers && uses(trace_.index(), Command::useFrontBuffer)) {
      writer_.append(std::array{call_header(number(Command::hiddenSwap), 1), first_word(call)});
    }
    // A driver may round what it holds when it is flushed.
    if (ends_frame(call.command()) && is_drawn_ && !tickets_ && bindings_->context().id != 0 &&
        !bindings_->context().is_in_block)
      writer_.append(std::array{call_header(number(Command::glFlush), 0)});
    // Their results may be of no use, and `replay --verify` would compare them.
    const bool is_read_back =
        family == Family::remark || family == Family::read_pixels || family == Family::read_texture;
    if (ends_frame(call.command()) || (is_read_back && bindings_->context().client.pack_buffer == 0)) return;
    if (call.command() == Command::bufferAge && !is_drawn_ && tickets_) return;
    if (call.command() == Command::emptyBlock && !is_drawn_) {
      if (std::exchange(has_written_value_, false)) writer_.copy(call);
    } else if (is_drawn_ || is_compiled || !tickets_ || tickets_->contains(ticket_)) {
      has_written_value_ |= sets_current_value(family);
      write(call, origin.call);
    }
  }

  void write(Call call, std::uint64_t number) {
    if (const auto site = sites_.site_of(*stream_.chunk(), number)) writer_.attach_site(*site);
    writer_.copy(call);
  }

  const Trace& trace_;
  const Route& route_;
  const Tickets* tickets_;
  CallStream stream_;
  TraceWriter writer_;
  SiteCursor sites_;
  ListWatch lists_;
  const Bindings* bindings_ = nullptr;
  std::uint64_t ticket_ = 0;
  bool is_drawn_ = false;
  bool has_written_value_ = false;
};

std::vector<driver::Digest> digest_frames(Replay& replay, std::uint64_t count) {
  std::vector<driver::Digest> digests;
  Player& player = replay.player();
  for (std::uint64_t frame = 0; frame < count; ++frame) {
    const auto presenting = replay.play_frame();
    if (!presenting) break;
    const Picture picture = read_picture(player.stage(), *presenting, true);
    digests.insert(digests.end(),
                   {driver::digest_of(picture.color), driver::digest_of(std::as_bytes(std::span(picture.depth.pixels))),
                    driver::digest_of(std::as_bytes(std::span(picture.stencil.pixels)))});
    replay.present(*presenting);
  }
  return digests;
}

}  // namespace

void trim(const Trace& trace, FrameRange frames, const fs::path& output, Platform& platform, const Notify& notify) {
  const PendingFile draft(output);
  const std::uint64_t count = frames.last - frames.first + 1;
  Seeker seeker(trace, platform, notify);
  auto slicer = seeker.reach<Slicer>(frames);
  const Tickets tickets = slicer->finish();
  std::vector<driver::Digest> original;
  try {
    original = digest_frames(*slicer, count);
  } catch (const Damage& damage) {
    throw trace.damage_in(slicer->stream().frame(), damage.what());
  }
  slicer.reset();
  const Route whole = Route::whole(frames.first);
  using Attempt = std::pair<const Route*, const Tickets*>;
  for (const auto& [route, kept] :
       {Attempt(&seeker.route(), &tickets), Attempt(&seeker.route(), nullptr), Attempt(&whole, nullptr)}) {
    Copier(trace, *route, kept, draft.path()).copy(frames);
    const Trace copy(draft.path());
    Replay replay(copy, platform, notify, 0);
    if (digest_frames(replay, count) != original) continue;
    draft.sync();
    return draft.commit();
  }
  throw Error(
      "the frames come out differently from one replay to the next, so no trimmed trace can be checked; keep the whole "
      "one");
}

}  // namespace glreel::replay
