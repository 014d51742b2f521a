#include "replay/snapshot_folder.h"

#include <fmt/format.h>

#include <thread>

#include "replay/png.h"

namespace glreel::replay {

void make_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error)
    throw Error(fmt::format("cannot make the folder {}: {}; choose another", folder.string(), error.message()));
}

SnapshotFolder::SnapshotFolder(std::filesystem::path folder) : folder_(std::move(folder)) { make_folder(folder_); }

void SnapshotFolder::add(Picture picture) {
  // To encode a picture takes far longer than to draw it, so every core helps. The limit bounds the memory.
  wait_until_at_most(std::min(std::thread::hardware_concurrency(), 16U));
  writing_.push_back(std::async(std::launch::async, [folder = folder_, picture = std::move(picture)] {
    write_png(folder / fmt::format("{:06}.png", picture.frame), picture.color);
    if (!picture.depth.empty()) write_png(folder / fmt::format("{:06}.depth.png", picture.frame), picture.depth);
  }));
}

void SnapshotFolder::wait_until_at_most(std::size_t count) {
  for (; writing_.size() > count; writing_.pop_front()) writing_.front().get();
}

}  // namespace glreel::replay
