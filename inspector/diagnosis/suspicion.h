// What a rule makes of a frame. Replay then proves it, or makes a note of it, or drops it.
#pragma once

#include "inspector/analysis/what_if/what_if.h"
#include "inspector/diagnosis/finding.h"
#include "inspector/diagnosis/layers.h"
#include "inspector/diagnosis/things.h"

namespace glreel::diagnosis {

using glreel::name_of;

/// The pixels of one target that look wrong.
class Evidence {
 public:
  void mark(const LayerImage& image, std::size_t pixel);

  /// In the target's pixels.
  [[nodiscard]] std::uint64_t count() const { return marks_.size() * stride_ * stride_; }
  /// Without those at an edge, where rounding and neighbours that meet give a line of them.
  [[nodiscard]] std::uint64_t solid_count() const { return solid_ * stride_ * stride_; }
  [[nodiscard]] const std::optional<TargetName>& target() const { return target_; }
  /// For a pixel of the target, from the top left.
  [[nodiscard]] bool is_near(int x, int y) const;

 private:
  [[nodiscard]] bool is_marked(int column, int row) const;

  std::optional<TargetName> target_;  // the first that was marked
  std::uint64_t stride_ = 1;
  int width_ = 1;
  /// In rising order, which is mostly that of their marking. A frame may have a suspicion for each of many small
  /// things.
  std::vector<std::uint32_t> marks_;
  std::uint64_t solid_ = 0;
};

enum class Proof : std::uint8_t {
  remedy,      // the pixels that the remedy changes, among the evidence if there is any
  contest,     // as that, but only if the remedy's opposite changes some too, so that neither side wins throughout
  visibility,  // the pixels of the draws that reach the presented picture
  stated,      // none: GL rejected a call, or something is missing that no replay can bring back
};

struct Suspicion {
  Kind kind = Kind::gl_error;
  /// Suspicions of one kind, in any frames, are one if they have the same key. Without one, the blamed call's place in
  /// the program counts.
  std::string key;
  /// Proven ones of one kind and topic are told as one, although they concern different things.
  std::string topic;
  Origin blamed;
  std::size_t draw = 0;
  std::set<std::size_t> draws;
  /// `{other}` in the message stands for this draw.
  std::optional<std::size_t> other;
  std::string message, fix;
  Proof proof = Proof::remedy;
  Evidence evidence;
  std::uint64_t pixels = 0;  // for a stated one
  /// Settings for `replay --set`, and calls for `--skip`.
  std::vector<std::string> remedy;
  std::vector<std::uint64_t> skipped;
  /// With a polygon offset as the remedy: how many times each of a draw's primitives gets it, by draw.
  std::map<std::size_t, std::map<std::uint64_t, int>> offset_steps;
  bool must_persist = false;  // it counts only if every frame that draws has it
  bool is_note = false;       // however it is proved
};

using Suspicions = std::vector<Suspicion>;

/// How much there is of each kind: pixels, and 1 for a suspicion that marks none.
using Signs = std::map<Kind, std::uint64_t>;
Signs signs_among(const Suspicions& suspicions);
inline std::uint64_t size_in(const Signs& signs, Kind kind) { return signs.contains(kind) ? signs.at(kind) : 0; }

/// What every rule is given.
struct Case {
  explicit Case(const Scene& scene) : scene(scene), images(rasterise(scene)), things(find_things(scene)) {}

  /// Calls visit(image, pixel, layers) for each pixel that has layers.
  template <typename Visit>
  void for_each_pixel(Visit visit) const {
    for (const LayerImage& image : images) {
      for (std::size_t pixel = 0; pixel < image.size(); ++pixel) {
        if (!image.at(pixel).empty()) visit(image, pixel, image.at(pixel));
      }
    }
  }
  [[nodiscard]] const SceneDraw& draw_of(const Layer& layer) const { return scene.draws[layer.draw]; }
  [[nodiscard]] const Thing& thing_of(std::size_t draw) const {
    return *std::ranges::upper_bound(things, draw, {}, &Thing::end);
  }
  /// The numbers of the draws for which `is_chosen` holds.
  template <typename Predicate>
  [[nodiscard]] std::set<std::size_t> draws_where(Predicate is_chosen) const {
    std::set<std::size_t> chosen;
    for (std::size_t number = 0; number < scene.draws.size(); ++number) {
      if (is_chosen(scene.draws[number])) chosen.insert(number);
    }
    return chosen;
  }

  const Scene& scene;
  std::vector<LayerImage> images;
  std::vector<Thing> things;
};

/// As in "@3,5-9".
inline std::string at_draws(const std::set<std::size_t>& draws) { return "@" + list_numbers(draws); }
std::set<std::size_t> draws_of(const Thing& thing);
/// In all instances.
std::uint64_t primitives_in(const Scene& scene, const std::set<std::size_t>& draws);
/// To three digits.
std::string figure(double number);
/// How many pixels of its viewport the draw's bounds take up.
std::uint64_t area_of(const SceneDraw& draw);
/// Which primitive has to be drawn before which.
using Orders = std::set<std::pair<std::uint64_t, std::uint64_t>>;
inline constexpr std::size_t most_orders = 50'000;
/// Whether some overlap in a ring.
bool has_cycle(const Orders& orders);
inline std::uint64_t id_of(const Layer& layer) { return std::uint64_t{layer.draw} << 32 | layer.primitive; }

}  // namespace glreel::diagnosis
