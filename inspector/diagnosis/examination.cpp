#include "inspector/diagnosis/examination.h"

#include <future>

#include "inspector/diagnosis/rules.h"
#include "inspector/diagnosis/scene_recorder.h"
#include "inspector/diagnosis/unjudged.h"
#include "schema/call_lookup.h"

namespace glreel::diagnosis {
namespace {

/// The first frame is often right by luck, and the second inherits what the first leaves behind.
constexpr std::size_t opening_frames_that_draw = 3;
constexpr std::uint64_t most_opening_frames = 12;
constexpr std::uint64_t spread_frames = 5;

std::uint64_t size_of(const Sighting& sighting) { return sighting.suspicion.evidence.solid_count(); }

/// An early frame is the natural one to name, a later one shows what builds up, and the largest is the surest.
class Sightings {
 public:
  void add(const Sighting& sighting) {
    const std::uint64_t size = size_of(sighting);
    const auto outranks = [&](const std::optional<Sighting>& kept, std::uint64_t factor) {
      if (!kept) return true;
      if (kept->suspicion.is_note != sighting.suspicion.is_note) return kept->suspicion.is_note;
      return size > factor * size_of(*kept);
    };
    if (outranks(early_, 2)) early_ = sighting;
    if (outranks(largest_, 1)) largest_ = sighting;
    if (!last_ || last_->frame != sighting.frame || outranks(last_, 1)) last_ = sighting;
    lead_.kind = sighting.suspicion.kind;
    lead_.frames.insert(sighting.frame->number);
    lead_.must_persist &= sighting.suspicion.must_persist;
  }

  [[nodiscard]] Lead lead() const {
    Lead lead = lead_;
    for (const Sighting& sighting : {*early_, *last_, *largest_}) {
      const auto is_same = [&](const Sighting& other) { return other.frame == sighting.frame; };
      if (std::ranges::none_of(lead.sightings, is_same)) lead.sightings.push_back(sighting);
    }
    return lead;
  }

 private:
  Lead lead_;
  std::optional<Sighting> early_, largest_, last_;
};

std::string place_of(const FoundCall& call) {
  const Source* source = call.source();
  return source ? fmt::format("{}+{}", source->module, source->offset) : call.text;
}

class Examiner {
 public:
  Examiner(replay::Seeker& seeker, const Progress& progress) : seeker_(seeker), progress_(progress) {}

  /// Those of the range for which `is_wanted` holds, in one replay. It stops early once so many frames have drawn.
  void examine(FrameRange range, const std::function<bool(std::uint64_t)>& is_wanted = {},
               std::size_t enough_drawing = ~std::size_t{0}) {
    progress_(fmt::format("seeking frame {}", range.first));
    const auto walker = seeker_.reach<Walker>(range, Logging::state);
    drawn_on_the_way_ = seeker_.route().drawn_count();
    const Turn turn(*walker);
    for (std::uint64_t frame = range.first; frame <= range.last && drawing_.size() < enough_drawing; ++frame) {
      const bool is_examined = !is_wanted || is_wanted(frame);
      progress_(fmt::format("{} frame {}", is_examined ? "examining" : "passing", frame));
      try {
        if (is_examined)
          start_judging(record_scene(*walker), drawn_on_the_way_ == 0 ? 0 : drawn_on_the_way_ + frame - range.first);
        // Once a frame has been entered, its state is logged.
        walker->peek();
        walker->finish_frame();
      } catch (const Damage& damage) {
        throw seeker_.trace().damage_in(frame, damage.what());
      }
    }
  }

  /// Whether the latest seek had to draw most of the frames before.
  [[nodiscard]] bool lacks_shortcuts() const { return 2 * drawn_on_the_way_ > next_frame(); }
  [[nodiscard]] std::uint64_t next_frame() const { return result_.frames.back() + 1; }

  Examination finish() {
    take_judgement();
    for (const auto& [key, sightings] : causes_) {
      Lead lead = sightings.lead();
      // A program may learn its window's size, or set a matrix, only after its first frame.
      const bool is_teething = (lead.kind == Kind::bad_matrix || lead.kind == Kind::aspect_mismatch) &&
                               drawing_.size() > 2 && lead.frames == std::set{drawing_[0]};
      lead.sightings.front().suspicion.is_note |= is_teething;
      if (!lead.must_persist || persists(lead)) result_.leads.push_back(std::move(lead));
    }
    std::ranges::stable_sort(result_.leads, {}, [](const Lead& lead) {
      const Sighting& first = lead.sightings.front();
      return std::tuple(lead.kind, first.suspicion.is_note, ~size_of(first), first.suspicion.blamed.call);
    });
    return std::move(result_);
  }

 private:
  struct Judgement {
    std::shared_ptr<const ExaminedFrame> frame;
    Suspicions suspicions;
    std::vector<Unjudged> unjudged;
  };

  /// The rules need no driver, so they run beside the next frame's replay.
  void start_judging(Scene scene, std::uint64_t frames_to_reach) {
    take_judgement();
    result_.frames.push_back(scene.frame);
    result_.draws += scene.draws.size();
    std::vector<std::uint64_t>& on_surface = drawing_by_surface_[scene.presented.name.surface];
    if (!scene.draws.empty()) {
      drawing_.push_back(scene.frame);
      on_surface.push_back(scene.frame);
    }
    judgement_ = std::async(std::launch::async, [scene = std::move(scene), frames_to_reach] {
      const Case known(scene);
      Suspicions suspicions = suspect(known);
      ExaminedFrame frame{scene.frame,    {}, scene.presented.name, scene.picture, signs_among(suspicions),
                          frames_to_reach};
      for (const SceneDraw& draw : scene.draws) frame.draws.push_back(draw.summary.origin);
      return Judgement{std::make_shared<const ExaminedFrame>(std::move(frame)), std::move(suspicions),
                       find_unjudged(known)};
    });
  }

  void take_judgement() {
    if (!judgement_.valid()) return;
    Judgement judgement = judgement_.get();
    merge_unjudged(result_.unjudged, std::move(judgement.unjudged));
    std::set<std::uint64_t> blamed;
    for (const Suspicion& suspicion : judgement.suspicions) {
      if (suspicion.key.empty()) blamed.insert(suspicion.blamed.compiled);
    }
    FoundCalls calls = find_calls(seeker_.trace(), blamed);
    for (Suspicion& suspicion : judgement.suspicions) {
      const std::string key = suspicion.key.empty() ? place_of(calls[suspicion.blamed.compiled]) : suspicion.key;
      Sightings& cause = causes_[{suspicion.kind, key}];
      cause.add({judgement.frame, std::move(suspicion)});
    }
  }

  /// Through the frames of its own window. The first sets the stacks up, which says nothing of how they grow.
  [[nodiscard]] bool persists(const Lead& lead) const {
    const std::vector<std::uint64_t>& own = drawing_by_surface_.at(lead.sightings.front().frame->presented.surface);
    const std::ptrdiff_t excused = lead.kind == Kind::matrix_stack ? 1 : 0;
    return std::ssize(own) > excused && std::all_of(own.begin() + excused, own.end(),
                                                    [&](std::uint64_t frame) { return lead.frames.contains(frame); });
  }

  replay::Seeker& seeker_;
  const Progress& progress_;
  Examination result_;
  std::vector<std::uint64_t> drawing_;
  std::map<Word, std::vector<std::uint64_t>> drawing_by_surface_;
  std::uint64_t drawn_on_the_way_ = 0;
  std::map<std::pair<Kind, std::string>, Sightings> causes_;
  std::future<Judgement> judgement_;
};

void examine_spread(Examiner& examiner, std::uint64_t count) {
  if (count <= opening_frames_that_draw + spread_frames + 1) return examiner.examine({0, count - 1});
  examiner.examine({0, std::min(count, most_opening_frames) - 1}, {}, opening_frames_that_draw);
  const std::uint64_t start = examiner.next_frame();
  std::set<std::uint64_t> spread;
  for (std::uint64_t part = 1; part <= spread_frames; ++part)
    spread.insert(start + (count - start) * part / spread_frames - 1);
  for (const std::uint64_t frame : spread) {
    if (frame < examiner.next_frame()) continue;
    examiner.examine({frame, examiner.lacks_shortcuts() ? count - 1 : frame},
                     [&](std::uint64_t each) { return spread.contains(each); });
  }
}

}  // namespace

Examination examine(replay::Seeker& seeker, std::optional<FrameRange> chosen, const Progress& progress) {
  const std::uint64_t count = seeker.trace().index().frames;
  if (count == 0) return {};
  Examiner examiner(seeker, progress);
  std::exception_ptr damage;
  try {
    chosen ? examiner.examine(*chosen) : examine_spread(examiner, count);
  } catch (const Damage&) {
    damage = std::current_exception();
  }
  Examination examination = examiner.finish();
  examination.damage = damage;
  return examination;
}

}  // namespace glreel::diagnosis
