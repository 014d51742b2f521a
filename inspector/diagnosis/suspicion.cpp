#include "inspector/diagnosis/suspicion.h"

#include <fmt/format.h>

namespace glreel::diagnosis {

void Evidence::mark(const LayerImage& image, std::size_t pixel) {
  if (!target_) {
    target_ = image.target().name;
    stride_ = image.stride();
    marks_ = {image.width(), image.height()};
  }
  if (target_ == image.target().name && std::exchange(marks_.pixels[pixel], 1) == 0) ++count_;
}

std::uint64_t Evidence::solid_count() const {
  std::uint64_t solid = 0;
  for (int y = 1; y < marks_.height; ++y) {
    for (int x = 1; x < marks_.width; ++x)
      solid += marks_.at(x, y) & marks_.at(x - 1, y) & marks_.at(x, y - 1) & marks_.at(x - 1, y - 1);
  }
  return solid * stride_ * stride_;
}

bool Evidence::is_near(int x, int y) const {
  const int stride = static_cast<int>(stride_);
  const auto is_marked = [this](int column, int row) {
    return marks_.contains(column, row) && marks_.at(column, row) != 0;
  };
  return is_marked(x / stride, y / stride) || is_marked((x + stride - 1) / stride, (y + stride - 1) / stride);
}

Signs signs_among(const Suspicions& suspicions) {
  Signs signs;
  for (const Suspicion& suspicion : suspicions)
    signs[suspicion.kind] += suspicion.evidence.target() ? suspicion.evidence.solid_count() : 1;
  return signs;
}

std::set<std::size_t> draws_of(const Thing& thing) {
  std::set<std::size_t> draws;
  for (std::size_t draw = thing.first; draw < thing.end; ++draw) draws.insert(draw);
  return draws;
}

std::uint64_t primitives_in(const Scene& scene, const std::set<std::size_t>& draws) {
  std::uint64_t count = 0;
  for (const std::size_t draw : draws)
    count += scene.draws[draw].summary.primitives * scene.draws[draw].summary.instances;
  return count;
}

std::string figure(double number) {
  return fmt::format("{:.{}g}", number + 0.0, std::abs(number) >= 1000 && std::abs(number) < 1e7 ? 7 : 3);
}

std::uint64_t area_of(const SceneDraw& draw) {
  const Bounds bounds = draw.positions.bounds();
  return bounds.empty()
             ? 0
             : static_cast<std::uint64_t>((bounds.high.x - bounds.low.x + 1) * (bounds.high.y - bounds.low.y + 1));
}

bool has_cycle(const Orders& orders) {
  std::map<std::uint64_t, int> waiting;
  for (const auto& [before, after] : orders) {
    waiting[before];
    ++waiting[after];
  }
  std::vector<std::uint64_t> ready;
  for (const auto& [primitive, count] : waiting) {
    if (count == 0) ready.push_back(primitive);
  }
  for (std::size_t done = 0; done < ready.size(); ++done) {
    for (auto order = orders.lower_bound({ready[done], 0}); order != orders.end() && order->first == ready[done];
         ++order) {
      if (--waiting[order->second] == 0) ready.push_back(order->second);
    }
  }
  return ready.size() < waiting.size();
}

}  // namespace glreel::diagnosis
