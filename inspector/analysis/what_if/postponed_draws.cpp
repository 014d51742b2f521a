#include "inspector/analysis/what_if/postponed_draws.h"

#include "inspector/analysis/camera.h"
#include "inspector/analysis/issue.h"
#include "inspector/analysis/positions.h"
#include "inspector/analysis/what_if/state_writer.h"

namespace glreel::analysis {

void PostponedDraws::add(const Draw& draw, DrawOrder order) {
  Postponed& postponed = draws_.emplace_back(Postponed{draw, read_state_values(walker_.player().stage())});
  for (const Program* program : walker_.programs().in_use())
    postponed.uniforms.emplace_back(program, read_uniforms(walker_.features(), *program));
  Geometry& geometry = postponed.draw.geometry;
  driver::ElementRange elements =
      draw.summary.function == Command::glBegin ? driver::ElementRange() : geometry.elements();
  for (const Call call : draw.calls.calls()) {
    if (call.command() == Command::clientArrays) walker_.player().execute(call);
    if (family_of(call.command()) == Family::array_element) elements.include(static_cast<GLint>(first_word(call)));
  }
  if (!geometry.arrays && !elements.empty() && !has_trait(draw.summary.function, trait::rectangle))
    geometry.arrays =
        std::make_shared<ListedArrays>(walker_.player(), elements, geometry.instances, geometry.base_instance);

  const Positions positions = read_positions(walker_, draw);
  const auto camera = find_camera(walker_, positions.clip);
  const auto scale = camera ? camera->depth_scale() : std::nullopt;
  are_all_in_perspective_ &= scale && scale->is_perspective;
  const bool is_flat = std::ranges::all_of(positions.clip, [](glm::vec4 clip) { return clip.w == 1; });
  const auto distance_of = [&](glm::vec4 clip) {
    return is_flat ? scale.value_or(DepthScale{}).distance(positions.raster.to_window(clip).z) : clip.w;
  };
  if (order == DrawOrder::last || positions.clip.empty()) {
    pieces_.push_back({-std::numeric_limits<double>::infinity(), draws_.size() - 1});
  } else if (!positions.follows_input() || positions.instances > 1) {
    double sum = 0;
    for (const glm::vec4 clip : positions.clip) sum += distance_of(clip);
    pieces_.push_back({sum / static_cast<double>(positions.clip.size()), draws_.size() - 1});
  } else {
    positions.for_each_primitive([&](const Positions::Primitive& primitive) {
      double sum = 0;
      for (const std::uint32_t corner : primitive.corners) sum += distance_of(positions.clip[corner]);
      pieces_.push_back({sum / static_cast<double>(primitive.corners.size()), draws_.size() - 1, primitive.number, 1});
    });
  }
}

void PostponedDraws::join_pieces() {
  std::vector<Piece> wholes(draws_.size());
  std::vector<double> counts(draws_.size());
  for (const Piece& piece : pieces_) {
    wholes[piece.draw] = {wholes[piece.draw].distance + piece.distance, piece.draw};
    ++counts[piece.draw];
  }
  pieces_.clear();
  for (std::size_t draw = 0; draw < wholes.size(); ++draw) {
    if (counts[draw] > 0) pieces_.push_back({wholes[draw].distance / counts[draw], draw});
  }
}

void PostponedDraws::flush(DrawWatcher& watcher) {
  constexpr std::size_t most_pieces = 20'000;
  if (draws_.empty()) return;
  if (pieces_.size() > most_pieces) join_pieces();
  const replay::Stage& stage = walker_.player().stage();
  for (Piece& piece : pieces_) piece.distance = std::isnan(piece.distance) ? 0 : piece.distance;
  std::ranges::stable_sort(pieces_, std::greater(), &Piece::distance);
  const std::vector<StateValue> before = read_state_values(stage);
  std::map<const Program*, UniformValues> uniforms_before;
  for (const Postponed& postponed : draws_) {
    for (const auto& [program, values] : postponed.uniforms) {
      if (!uniforms_before.contains(program)) uniforms_before[program] = read_uniforms(walker_.features(), *program);
    }
  }
  const std::vector<StateValue>* state = &before;
  for (const Piece& piece : std::exchange(pieces_, {})) {
    const Postponed& postponed = draws_[piece.draw];
    if (state != &postponed.state) {
      write_state_values(stage, *std::exchange(state, &postponed.state), postponed.state);
      for (const auto& [program, values] : postponed.uniforms) write_uniforms(walker_.features(), *program, values);
    }
    const Draw part = piece.count == 0 ? postponed.draw : part_of(postponed.draw, piece.first, piece.count);
    watcher.watch(part);
    issue_again(walker_.player(), part);
  }
  for (const auto& [program, values] : uniforms_before) write_uniforms(walker_.features(), *program, values);
  write_state_values(stage, *state, before);
  draws_.clear();
  are_all_in_perspective_ = true;
}

}  // namespace glreel::analysis
