#include "inspector/diagnosis/diagnose.h"

#include "inspector/diagnosis/proof.h"
#include "inspector/diagnosis/rules.h"

namespace glreel::diagnosis {
namespace {

/// Each takes a replay or more, and whoever has mended these can ask again.
constexpr int most_leads_of_kind = 5;
/// Where a replay has to draw more frames than this first, none is spent on a note or a second try.
constexpr std::uint64_t most_frames_for_trifles = 64;

/// Those that rest on depths, positions or facing, which another fault can upset.
bool can_be_effect(Kind kind) {
  return kind >= Kind::no_depth_buffer && kind != Kind::color_range && kind != Kind::incomplete_primitive;
}

/// A proven bug.
struct Cause {
  std::size_t finding = 0;
  Sighting sighting;
  std::optional<Signs> signs_when_fixed;

  [[nodiscard]] bool explains(const Lead& lead) const {
    const Suspicion& own = sighting.suspicion;
    if (lead.kind == own.kind) return !own.topic.empty() && own.topic == lead.sightings.front().suspicion.topic;
    const auto blames_same = [&own](const Sighting& other) { return other.suspicion.blamed == own.blamed; };
    // One glDepthMask(GL_FALSE) that stays on stops both the clear and the draws' writes.
    if (own.kind == Kind::depth_not_cleared && lead.kind == Kind::depth_writes_off &&
        std::ranges::any_of(lead.sightings, blames_same))
      return true;
    if (!lead.frames.contains(sighting.frame->number)) return false;
    // Under a broken matrix nothing about its draws can be judged.
    const bool breaks_matrix = own.kind <= Kind::matrix_stack;
    if (!signs_when_fixed)
      return breaks_matrix && (can_be_effect(lead.kind) || lead.kind == Kind::bad_matrix) &&
             own.draws.contains(lead.sightings.front().suspicion.draw);
    return can_be_effect(lead.kind) && lead.kind != Kind::bad_normals &&
           size_in(*signs_when_fixed, lead.kind) * 3 < size_in(sighting.frame->signs, lead.kind);
  }
};

class Judge {
 public:
  Judge(replay::Seeker& seeker, const Progress& progress, std::vector<Finding>& findings)
      : seeker_(seeker), progress_(progress), findings_(findings) {}

  void judge(const Lead& lead) {
    if (std::ranges::none_of(lead.sightings, is_worth_proving)) return;
    const auto cause = std::ranges::find_if(causes_, [&](const Cause& each) { return each.explains(lead); });
    if (cause != causes_.end()) {
      Finding& finding = findings_[cause->finding];
      if (lead.kind == finding.kind) ++finding.repeats;
      if (lead.kind != finding.kind) finding.effects.insert(lead.kind);
      return;
    }
    if (++tried_[lead.kind] > most_leads_of_kind) return;
    std::optional<Finding> best;
    bool has_tried = false;
    for (const Sighting& sighting : lead.sightings) {
      const bool is_costly = sighting.frame->frames_to_reach > most_frames_for_trifles;
      if (!is_worth_proving(sighting) || (sighting.suspicion.is_note && (best || is_costly)) ||
          (is_costly && has_tried))
        continue;
      has_tried = true;
      progress_(fmt::format("checking {} in frame {}", name_of(lead.kind), sighting.frame->number));
      std::optional<Finding> finding = prove(seeker_, sighting);
      if (finding && (finding->is_bug || !best)) best = std::move(finding);
      if (!best || !best->is_bug) continue;
      confirm(sighting, *best);
      break;
    }
    if (best) findings_.emplace_back(std::move(*best)).frames = lead.frames;
  }

 private:
  void confirm(const Sighting& sighting, Finding& finding) {
    Cause& cause = causes_.emplace_back(Cause{findings_.size(), sighting});
    if (finding.fixed.empty()) return;
    cause.signs_when_fixed = signs_after_remedy(seeker_, sighting);
    // Others of its kind may remain, with causes of their own.
    const std::uint64_t own = signs_among({sighting.suspicion})[finding.kind];
    finding.is_cured =
        size_in(*cause.signs_when_fixed, finding.kind) + own - own / 10 <= size_in(sighting.frame->signs, finding.kind);
  }

  replay::Seeker& seeker_;
  const Progress& progress_;
  std::vector<Finding>& findings_;
  std::vector<Cause> causes_;
  std::map<Kind, int> tried_;
};

}  // namespace

Diagnosis diagnose(replay::Seeker& seeker, std::optional<FrameRange> chosen, const Progress& progress) {
  const Examination examination = examine(seeker, chosen, progress);
  Diagnosis diagnosis{examination.frames, examination.draws, {}, examination.damage, examination.unjudged};
  Judge judge(seeker, progress, diagnosis.findings);
  for (const Lead& lead : examination.leads) judge.judge(lead);
  const bool is_cut_short = chosen || examination.damage || seeker.trace().damage();
  if (const auto end = is_cut_short ? std::nullopt : suspect_unpresented_end(seeker.trace(), examination.draws > 0))
    diagnosis.findings.push_back(finding_for(*end));
  std::ranges::stable_sort(diagnosis.findings, {}, [](const Finding& finding) {
    return std::tuple(!finding.is_bug, finding.kind, ~finding.pixels);
  });
  return diagnosis;
}

}  // namespace glreel::diagnosis
