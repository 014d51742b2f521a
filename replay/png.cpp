#include "replay/png.h"

#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "schema/error.h"
#include "schema/pending_file.h"

namespace glreel::replay {
namespace {

template <typename Pixel, typename Convert>
void write(const std::filesystem::path& path, const driver::Image<Pixel>& image, png_uint_32 format, Convert convert) {
  std::vector<std::invoke_result_t<Convert, Pixel>> samples(image.pixels.size());
  std::ranges::transform(image.pixels, samples.begin(), convert);
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = static_cast<png_uint_32>(image.width),
                .height = static_cast<png_uint_32>(image.height),
                .format = format,
                .flags = PNG_IMAGE_FLAG_FAST};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  const auto encoded = std::make_unique_for_overwrite<std::byte[]>(size);  // NOLINT(*-avoid-c-arrays)
  if (png_image_write_to_memory(&png, encoded.get(), &size, 0, samples.data(), 0, nullptr) == 0)
    throw Error(fmt::format("cannot make the picture {}: {}; ask for one that has pixels", path.string(), png.message));
  write_whole_file(path, {encoded.get(), size});
}

}  // namespace

void write_png(const std::filesystem::path& path, const driver::ColorImage& image) {
  write(path, image, PNG_FORMAT_RGB, [](driver::Rgba color) { return std::array{color[0], color[1], color[2]}; });
}

void write_png(const std::filesystem::path& path, const driver::DepthImage& image) {
  write(path, image, PNG_FORMAT_LINEAR_Y,
        [](float depth) { return static_cast<std::uint16_t>(std::lround(std::clamp(depth, 0.0F, 1.0F) * 0xFFFF)); });
}

}  // namespace glreel::replay
