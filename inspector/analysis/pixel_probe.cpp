#include "inspector/analysis/pixel_probe.h"

#include "driver/queries.h"
#include "driver/readback.h"
#include "inspector/analysis/issue.h"
#include "inspector/analysis/pixel_backup.h"
#include "inspector/analysis/pixel_candidates.h"
#include "inspector/analysis/sample_counter.h"

namespace glreel::analysis {
namespace {

using driver::StateChanges;

template <typename Pixel>
std::optional<Pixel> only_pixel(const driver::Image<Pixel>& image) {
  return image.empty() ? std::nullopt : std::optional(image.pixels[0]);
}

Result result_of(Test test) {
  constexpr std::array results = {Result::culled, Result::scissor, Result::alpha, Result::stencil, Result::depth};
  return results.at(static_cast<std::size_t>(test));
}

/// How one primitive is drawn. GL cannot leave out earlier instances, and a shader may count primitives, so it may have
/// to be drawn last among others. What those do is then counted too, and taken off.
struct Trial {
  Draw with;
  std::optional<Draw> without;
  /// What brings the pixel from the start of the draw to after the primitive, if `with` cannot just be drawn.
  std::optional<Draw> from_start;
};

class Prober {
 public:
  Prober(Walker& walker, const Draw& draw, const Positions& positions, const driver::Target& pixel)
      : walker_(walker),
        features_(walker.features()),
        draw_(draw),
        positions_(positions),
        pixel_(pixel),
        is_scissored_(is_scissored(pixel)),
        counter_(walker.player().stage().context()) {}

  std::vector<Fragment> probe() {
    const std::vector<Candidate> candidates = list_candidates();
    if (candidates.empty()) {
      walker_.advance();
      return {};
    }
    start_.emplace(walker_.player().stage(), pixel_);
    step_.emplace(walker_.player().stage(), pixel_);
    const PixelValue before = read_pixel(features_, pixel_);
    std::vector<Fragment> fragments = probe_all(candidates, before, false);
    const PixelValue probed = fragments.empty() ? before : fragments.back().after;
    start_->restore();
    issue_again(walker_.player(), draw_);
    const PixelValue real = read_pixel(features_, pixel_);
    if (!differ_by_rounding(probed, real)) {
      PixelBackup end(walker_.player().stage(), pixel_);
      start_->restore();
      fragments = probe_all(candidates, before, true);
      end.restore();
    }
    settle(fragments, before, real);
    walker_.advance_without_drawing();
    return fragments;
  }

 private:
  /// Keeps drawing to the pixel, and to the buffer that is read.
  void confine(StateChanges& changes) const {
    changes.set_scissor({pixel_.x, pixel_.y, 1, 1});
    if (!pixel_.is_simple) changes.keep_first_draw_buffer();
  }

  /// Without writing, and with that test and the later ones off.
  std::size_t count_before(Test test, const Draw& part) {
    StateChanges changes;
    confine(changes);
    changes.set_write_masks(false, false, false);
    switch_off_from(features_, test, changes);
    return counter_.count([&] { issue_again(walker_.player(), part); });
  }

  std::vector<Candidate> list_candidates() {
    std::vector<Candidate> candidates = find_candidates(positions_, glm::dvec2(pixel_.x, pixel_.y) + 0.5);
    if (positions_.follows_input() || (candidates.empty() && positions_.source != PositionSource::unknown))
      return candidates;
    // It is not known which primitives those came from, so the draw is halved until single ones are left.
    candidates.clear();
    for (std::vector ranges = {std::pair<std::uint64_t, std::uint64_t>(0, draw_.summary.primitives)};
         !ranges.empty();) {
      const auto [first, count] = ranges.back();
      ranges.pop_back();
      if (count == 0) continue;
      count_before(Test::cull, part_of(draw_, first, count));
      if (counter_.take()[0] == 0) continue;
      if (count == 1) candidates.push_back({0, first});
      if (count > 1) ranges.insert(ranges.end(), {{first + count / 2, count - count / 2}, {first, count / 2}});
    }
    const std::size_t in_one_instance = candidates.size();
    for (GLsizei instance = 1; instance < draw_.geometry.instances && in_one_instance > 0; ++instance) {
      for (std::size_t index = 0; index < in_one_instance; ++index)
        candidates.push_back({static_cast<std::uint32_t>(instance), candidates[index].primitive});
    }
    return candidates;
  }

  [[nodiscard]] Trial trial_for(std::span<const Candidate> candidates, std::size_t index, bool by_prefix) const {
    const Candidate& candidate = candidates[index];
    const auto instance = static_cast<GLsizei>(candidate.instance);
    if (by_prefix && draw_.geometry.instances == 1 && !draw_.geometry.is_opaque) {
      const Draw prefix = part_of(draw_, 0, candidate.primitive + 1);
      return {prefix, candidate.primitive > 0 ? std::optional(part_of(draw_, 0, candidate.primitive)) : std::nullopt,
              prefix};
    }
    Trial trial{first_instances(part_of(draw_, candidate.primitive), instance + 1)};
    if (std::ranges::count(candidates.first(index), candidate.primitive, &Candidate::primitive) == 0) return trial;
    trial.without = first_instances(trial.with, instance);
    if (index + 1 == candidates.size() || candidates[index + 1].instance != candidate.instance)
      trial.from_start = first_instances(draw_, instance + 1);
    return trial;
  }

  std::vector<Fragment> probe_all(std::span<const Candidate> candidates, PixelValue value, bool by_prefix) {
    std::vector<Fragment> fragments;
    for (std::size_t index = 0; index < candidates.size(); ++index) {
      const Candidate& candidate = candidates[index];
      Fragment fragment{.before = value, .after = value};
      if (!draw_.geometry.is_opaque) fragment.primitive = candidate.primitive;
      if (draw_.geometry.instances > 1) fragment.instance = candidate.instance;
      if (candidate.clip) fragment.depth = positions_.raster.to_window(*candidate.clip).z;
      const Trial trial = trial_for(candidates, index, by_prefix);
      if (capture(trial, fragment)) {
        judge(trial, fragment);
      } else if (!explain_absence(candidate, fragment)) {
        continue;
      }
      value = fragment.after;
      fragments.push_back(fragment);
    }
    return fragments;
  }

  /// Reads the fragment's own colour and depth. False if there is none.
  bool capture(const Trial& trial, Fragment& fragment) {
    step_->update();
    const auto paint = [&](bool is_multisampled) {
      StateChanges changes;
      confine(changes);
      switch_off_from(features_, Test::cull, changes);
      changes.set_enabled(GL_BLEND, false);
      if (features_.has_fixed_function || !features_.is_es) changes.set_enabled(GL_COLOR_LOGIC_OP, false);
      if (!is_multisampled) changes.set_enabled(GL_MULTISAMPLE, false);
      changes.set_enabled(GL_DEPTH_TEST, true);
      changes.set_integer(GL_DEPTH_FUNC, GL_ALWAYS, gl::DepthFunc);
      changes.set_write_masks(true, true, false);
      counter_.count([&] { issue_again(walker_.player(), trial.with); });
    };
    paint(true);
    if (trial.without) count_before(Test::cull, *trial.without);
    const std::vector<std::uint64_t> counts = counter_.take();
    const std::uint64_t own = counts[0] - (trial.without && counter_.is_exact() ? std::min(counts[0], counts[1]) : 0);
    bool is_whole = pixel_.samples == 0 || (counter_.is_exact() && own >= static_cast<std::uint64_t>(pixel_.samples));
    if (own > 0 && !is_whole && !features_.is_es) {
      // Then it has all samples or none, by the pixel's centre.
      paint(false);
      is_whole = counter_.take()[0] > 0;
    }
    if (own > 0 && is_whole) {
      const PixelValue painted = read_pixel(features_, pixel_);
      fragment.color = painted.color;
      if (painted.depth) fragment.depth = painted.depth;
    }
    if (counts[0] > 0) step_->restore();
    return own > 0;
  }

  /// For a primitive that makes no fragment. False if it simply misses the pixel.
  bool explain_absence(const Candidate& candidate, Fragment& fragment) {
    if (!candidate.clip || positions_.raster.spill[2] > 1) return false;
    fragment.clipping_planes = positions_.raster.planes_beyond(*candidate.clip) & ~plane::sides;
    const auto programs = walker_.programs().in_use();
    const auto any_enabled = [](GLenum first, GLenum last) {
      for (; first <= last && !driver::is_enabled(first);) ++first;
      return first <= last;
    };
    const bool may_be_clipped = !programs.empty() && features_.has(Feature::clip_distances) &&
                                any_enabled(GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE7);
    const bool may_be_discarded =
        std::ranges::any_of(programs, &Program::may_discard) ||
        (features_.has(Feature::transform_feedback) && driver::is_enabled(GL_RASTERIZER_DISCARD)) ||
        (features_.is_compatibility() &&
         (driver::is_enabled(GL_POLYGON_STIPPLE) || driver::is_enabled(GL_FRAGMENT_PROGRAM_ARB)));
    fragment.result = Result::clipped;
    if (fragment.clipping_planes != 0) return true;
    if (may_be_clipped && covers_unclipped(candidate)) return true;
    fragment.result = is_scissored_ ? Result::scissor : Result::discarded;
    if (positions_.raster.culls(candidate.corners)) fragment.result = Result::culled;
    return may_be_discarded;
  }

  bool covers_unclipped(const Candidate& candidate) {
    StateChanges changes;
    for (GLenum distance = GL_CLIP_DISTANCE0; distance <= GL_CLIP_DISTANCE7; ++distance)
      changes.set_enabled(distance, false);
    count_before(Test::cull,
                 first_instances(part_of(draw_, candidate.primitive), static_cast<GLsizei>(candidate.instance) + 1));
    return counter_.take()[0] > 0;
  }

  [[nodiscard]] std::vector<Test> tests_in_force() const {
    std::vector<Test> tests;
    for (const Test test : {Test::cull, Test::scissor, Test::alpha, Test::stencil, Test::depth}) {
      if (test == Test::scissor ? is_scissored_ : is_in_force(features_, test)) tests.push_back(test);
      if (test == Test::scissor && is_scissored_) break;
    }
    return tests;
  }

  void name_result(const std::vector<Test>& tests, const std::vector<std::uint64_t>& counts, const Trial& trial,
                   Fragment& fragment) const {
    for (std::size_t index = 0; index < tests.size() && fragment.result == Result::passed; ++index) {
      const std::uint64_t all = counts[trial.without ? 2 * index : index];
      const std::uint64_t others = trial.without ? counts[2 * index + 1] : 0;
      if (tests[index] == Test::scissor || all <= (counter_.is_exact() ? others : 0))
        fragment.result = result_of(tests[index]);
      if (!counter_.is_exact() && others > 0 && fragment.after == fragment.before) fragment.result = Result::unprobed;
    }
  }

  /// Finds the test that stops the fragment, and lets it have its effect.
  void judge(const Trial& trial, Fragment& fragment) {
    const std::vector<Test> tests = tests_in_force();
    // One count after each test. That after the last is the real drawing's, if the primitive can be drawn alone.
    const bool is_alone = !trial.without && !trial.from_start && !is_scissored_;
    const std::size_t probed = tests.size() - (is_alone && !tests.empty() ? 1 : 0);
    for (std::size_t index = 1; index <= probed; ++index) {
      const Test next = index < tests.size() ? tests[index] : Test::none;
      count_before(next, trial.with);
      if (trial.without) count_before(next, *trial.without);
    }
    if (!is_scissored_) apply(trial, fragment, is_alone);
    const std::vector<std::uint64_t> counts = counter_.take();
    name_result(tests, counts, trial, fragment);
    if (pixel_.samples > 0 && is_alone && counter_.is_exact()) fragment.samples = static_cast<int>(counts.back());
  }

  void apply(const Trial& trial, Fragment& fragment, bool is_counted) {
    if (trial.from_start) start_->restore();
    // Earlier instances would be blended in twice.
    const bool hides_color = trial.without && !trial.from_start && driver::is_enabled(GL_BLEND);
    {
      StateChanges changes;
      confine(changes);
      if (hides_color) changes.set_write_masks(false, driver::get_integer(GL_DEPTH_WRITEMASK) != 0, false);
      const auto paint = [&] { issue_again(walker_.player(), trial.from_start ? *trial.from_start : trial.with); };
      is_counted ? static_cast<void>(counter_.count(paint)) : paint();
    }
    fragment.after = read_pixel(features_, pixel_);
    if (hides_color) fragment.after.color.reset();
    if (pixel_.samples > 0 || fragment.after.depth == fragment.before.depth || fragment.after.depth == fragment.depth)
      return;
    // An outline or a twisted quad may cover the pixel twice. The fragment that counts is the one that won.
    fragment.depth = fragment.after.depth;
    if (!driver::is_enabled(GL_BLEND)) fragment.color = fragment.after.color;
  }

  /// The unchanged draw has the last word, since a primitive that is drawn alone may round differently.
  static void settle(std::vector<Fragment>& fragments, const PixelValue& before, const PixelValue& real) {
    const auto last = std::find_if(fragments.rbegin(), fragments.rend(),
                                   [](const Fragment& fragment) { return fragment.result == Result::passed; });
    if (last == fragments.rend()) {
      const bool is_unexplained = real.color != before.color || real.depth != before.depth;
      if (is_unexplained) fragments.push_back({.result = Result::unprobed, .before = before, .after = real});
      return;
    }
    for (auto fragment = std::prev(last.base()); fragment != fragments.end(); ++fragment) {
      if (fragment->depth == fragment->after.depth) fragment->depth = real.depth;
      if (fragment->color == fragment->after.color && fragment == std::prev(last.base())) fragment->color = real.color;
      if (fragment != std::prev(last.base())) fragment->before = std::prev(fragment)->after;
      fragment->after.color = real.color;
      fragment->after.depth = real.depth;
    }
  }

  Walker& walker_;
  const driver::Features& features_;
  const Draw& draw_;
  const Positions& positions_;
  driver::Target pixel_;
  bool is_scissored_;
  SampleCounter counter_;
  std::optional<PixelBackup> start_, step_;
};

}  // namespace

const char* name_of(Result result) {
  constexpr std::array names = {"passed", "culled",  "clipped", "scissor", "discarded",
                                "alpha",  "stencil", "depth",   "unprobed"};
  return names.at(static_cast<std::size_t>(result));
}

bool differ_by_rounding(const PixelValue& first, const PixelValue& second) {
  const auto is_near = [](int one, int other) { return std::abs(one - other) <= 2; };
  return std::ranges::equal(first.color.value_or(driver::Rgba{}), second.color.value_or(driver::Rgba{}), is_near) &&
         std::abs(first.depth.value_or(0) - second.depth.value_or(0)) < 1e-6 && first.stencil == second.stencil;
}

PixelValue read_pixel(const driver::Features& features, const driver::Target& pixel) {
  return {only_pixel(driver::read_color(features, pixel)), only_pixel(driver::read_depth(features, pixel)),
          only_pixel(driver::read_stencil(features, pixel))};
}

bool is_scissored(const driver::Target& pixel) {
  if (!driver::is_enabled(GL_SCISSOR_TEST)) return false;
  const auto [x, y, width, height] = driver::get_integers<4>(GL_SCISSOR_BOX);
  return pixel.x < x || pixel.y < y || pixel.x >= std::int64_t{x} + width || pixel.y >= std::int64_t{y} + height;
}

std::vector<Fragment> probe_pixel(Walker& walker, const Draw& draw, const Positions& positions,
                                  const driver::Target& pixel) {
  return Prober(walker, draw, positions, pixel).probe();
}

}  // namespace glreel::analysis
