#include "inspector/analysis/projector.h"

#include "inspector/analysis/open_frame.h"

namespace glreel::analysis {

replay::Picture Projector::picture_of(std::uint64_t frame, std::uint64_t then, bool with_depth) {
  seeker_.trace().check_frame(frame);
  // One that is stopped halfway is not used again.
  Course course = std::exchange(course_, {});
  if (!course.leads_to(frame)) {
    course = {};
    course = Course::set_out(seeker_, {frame, frame + then}, Logging::none);
  }
  Walker& walker = *course.walker;
  const Turn turn(walker);
  while (walker.frame() < frame) walker.finish_frame();
  replay::Picture picture = play_to_picture(walker, with_depth);
  walker.finish_frame();
  course_ = std::move(course);
  return picture;
}

driver::ColorImage shrunk(const driver::ColorImage& picture, int most_width, int most_height) {
  const int side =
      std::max((picture.width + most_width - 1) / most_width, (picture.height + most_height - 1) / most_height);
  if (side <= 1) return picture;
  driver::ColorImage small((picture.width + side - 1) / side, (picture.height + side - 1) / side);
  std::vector<std::array<std::uint32_t, 5>> sums(small.pixels.size());
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      auto& sum = sums[static_cast<std::size_t>(y / side) * small.width + x / side];
      for (std::size_t channel = 0; channel < 4; ++channel) sum[channel] += picture.at(x, y)[channel];
      ++sum[4];
    }
  }
  for (std::size_t index = 0; index < sums.size(); ++index) {
    for (std::size_t channel = 0; channel < 4; ++channel)
      small.pixels[index][channel] = static_cast<std::uint8_t>(sums[index][channel] / sums[index][4]);
  }
  return small;
}

std::vector<std::uint32_t> count_calls(const Trace& trace, std::uint64_t first, std::uint64_t enough_calls) {
  CallStream stream(trace, first, ~std::uint64_t{0});
  std::vector<std::uint32_t> counts;
  for (const std::uint64_t start = stream.call_number();
       stream.frame() < trace.index().frames && stream.call_number() - start < enough_calls;) {
    const std::uint64_t before = stream.call_number();
    if (!stream.for_each_until_frame_end([](Call /*call*/) {})) break;
    counts.push_back(static_cast<std::uint32_t>(std::min<std::uint64_t>(stream.call_number() - before, UINT32_MAX)));
  }
  return counts;
}

}  // namespace glreel::analysis
