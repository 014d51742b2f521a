#include "inspector/server/desk.h"

#include "inspector/analysis/moments.h"
#include "inspector/diagnosis/scene_recorder.h"

namespace glreel::server {

using namespace analysis;

std::vector<session::Place> places_of(const FoundCall& call) {
  std::vector<session::Place> places;
  for (const Source& source : call.stack) places.push_back({source.brief(), std::string(source.file), source.line});
  return places;
}

session::Citation citation_of(const report::Citations& citations, Origin origin) {
  session::Citation citation{origin.compiled, citations.text(origin), places_of(citations.find(origin.compiled))};
  if (origin.is_listed())
    std::ranges::move(places_of(citations.find(origin.call)), std::back_inserter(citation.places));
  return citation;
}

session::Citation Desk::cite(Origin origin) const { return citation_of(citations_, origin); }

DrawState Desk::state(std::size_t draw) {
  // Each look-up decompresses a chunk, so the calls that later draws will name are taken along, if they are few.
  constexpr std::size_t most_taken_along = 20'000;
  DrawState state = stepper_.state(draw);
  std::set<std::uint64_t> numbers = state.calls();
  const FrameCalls& calls = stepper_.calls();
  if (!std::exchange(knows_setters_, true) && calls.numbers.size() <= most_taken_along)
    numbers.insert(calls.numbers.begin(), calls.numbers.end());
  citations_.look_up(std::move(numbers));
  return state;
}

const Mesh& Desk::mesh(std::size_t draw) {
  if (!mesh_ || mesh_->first != draw)
    stepper_.look_at(draw, [&](Walker& walker, const Draw& next) { mesh_.emplace(draw, read_mesh(walker, next)); });
  return mesh_->second;
}

illustration::Subject Desk::subject(std::size_t target) {
  if (!scene_) scene_ = stepper_.walk([](Walker& walker) { return diagnosis::record_scene(walker); }, Logging::state);
  if (scene_->draws.size() != stepper_.outline().draws()) throw Damage("a frame differs from one replay to the next");
  if (!layers_ || layers_->target().name != targets_.at(target).name)
    layers_.emplace(*scene_, targets_.at(target), diagnosis::Extent::all);
  return {*scene_, stepper_.outline(), *layers_};
}

const View& Desk::finished(std::size_t target) {
  if (!finished_ || finished_->first != target) {
    const auto last = latest_on(facts(), targets_.at(target).name, {});
    finished_.emplace(target, last ? stepper_.view(*last) : View());
    finished_->second.contours.reset();
  }
  return finished_->second;
}

}  // namespace glreel::server
