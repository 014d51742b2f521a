#include "inspector/diagnosis/suspicion.h"

#include <fmt/format.h>

namespace glreel::diagnosis {

bool Evidence::is_marked(int column, int row) const {
  const auto pixel = static_cast<std::uint32_t>(row * width_ + column);
  return column >= 0 && column < width_ && row >= 0 && !marks_.empty() && pixel <= marks_.back() &&
         std::ranges::binary_search(marks_, pixel);
}

void Evidence::mark(const LayerImage& image, std::size_t pixel) {
  if (!target_) {
    target_ = image.target().name;
    stride_ = image.stride();
    width_ = image.width();
  }
  const int x = static_cast<int>(pixel % width_);
  const int y = static_cast<int>(pixel / width_);
  if (target_ != image.target().name || is_marked(x, y)) return;
  // The squares of four that it completes.
  for (const int down : {1, -1}) {
    for (const int across : {1, -1})
      solid_ += is_marked(x + across, y) && is_marked(x, y + down) && is_marked(x + across, y + down) ? 1 : 0;
  }
  marks_.insert(std::ranges::upper_bound(marks_, pixel), static_cast<std::uint32_t>(pixel));
}

bool Evidence::is_near(int x, int y) const {
  const int stride = static_cast<int>(stride_);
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
