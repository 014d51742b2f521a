// What a worker keeps about the open frame from one query to the next. Each part is made when it is first needed.
#pragma once

#include "inspector/analysis/mesh.h"
#include "inspector/analysis/stepper.h"
#include "inspector/illustration/subject.h"
#include "inspector/report/citations.h"
#include "inspector/session/queries.h"

namespace glreel::server {

std::vector<session::Place> places_of(const FoundCall& call);

class Desk {
 public:
  /// The stepper has the frame open, for as long as this lives.
  explicit Desk(analysis::Stepper& stepper) : stepper_(stepper) {}

  analysis::Stepper& stepper() { return stepper_; }
  const analysis::FrameFacts& facts() { return stepper_.facts(); }
  [[nodiscard]] const std::vector<analysis::Pass>& targets() const { return targets_; }
  [[nodiscard]] std::size_t index_of(const analysis::TargetName& target) const {
    return std::ranges::find(targets_, target, &analysis::Pass::name) - targets_.begin();
  }
  report::Citations& citations() { return citations_; }
  /// Its calls have to have been looked up.
  [[nodiscard]] session::Citation cite(Origin origin) const;
  [[nodiscard]] std::optional<session::Citation> cite(const std::optional<Origin>& origin) const {
    return origin ? std::optional(cite(*origin)) : std::nullopt;
  }

  /// With all the calls that it names looked up.
  analysis::DrawState state(std::size_t draw);
  const analysis::Mesh& mesh(std::size_t draw);
  illustration::Subject subject(std::size_t target);
  /// As it is when the frame is done with it.
  const analysis::View& finished(std::size_t target);

 private:
  analysis::Stepper& stepper_;
  std::vector<analysis::Pass> targets_ = stepper_.facts().targets();
  report::Citations citations_{stepper_.trace(), stepper_.number(), {}};
  bool knows_setters_ = false;
  std::optional<std::pair<std::size_t, analysis::Mesh>> mesh_;
  std::optional<diagnosis::Scene> scene_;
  std::optional<diagnosis::LayerImage> layers_;
  std::optional<std::pair<std::size_t, analysis::View>> finished_;
};

// Each is in the file of its subject.
session::FrameTree answer(Desk& desk, const session::TreeQuery& query);
session::Matches answer(Desk& desk, const session::SearchQuery& query);
session::TargetView answer(Desk& desk, const session::ViewQuery& query);
session::Trial answer(Desk& desk, const session::TrialQuery& query);
illustration::Overlay answer(Desk& desk, const session::OverlayQuery& query);
illustration::Model answer(Desk& desk, const session::ModelQuery& query);
session::Silhouette answer(Desk& desk, const session::SilhouetteQuery<true>& query);
session::Silhouette answer(Desk& desk, const session::SilhouetteQuery<false>& query);
session::StateSheet answer(Desk& desk, const session::StateQuery& query);
session::ResourceSheet answer(Desk& desk, const session::ResourceQuery& query);
session::VertexTable answer(Desk& desk, const session::VertexQuery& query);
session::PixelStories answer(Desk& desk, const session::PixelQuery& query);

session::Citation citation_of(const report::Citations& citations, Origin origin);

}  // namespace glreel::server
