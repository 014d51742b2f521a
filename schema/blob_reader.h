// Loads blobs, for any number of threads at a time.
#pragma once

#include <future>
#include <list>
#include <mutex>
#include <unordered_map>

#include "schema/records.h"

namespace glreel {

class BlobReader {
 public:
  explicit BlobReader(const File& file) : file_(file), headers_(file) {}

  /// At most what read() would return.
  [[nodiscard]] std::int64_t size_of(std::span<const std::uint64_t> parts) const;
  Blob read(std::span<const std::uint64_t> parts);

 private:
  struct Part {
    std::uint64_t offset;
    std::size_t size;
    /// The first thread that asks decompresses it, and the others wait for that.
    std::shared_future<Blob> content;
  };

  std::shared_future<Blob> find_part(std::uint64_t offset);

  const File& file_;
  const RecordReader headers_;
  std::mutex mutex_;
  // Parts that were used lately, the latest first: a static array is a blob of every frame.
  std::list<Part> recent_;
  std::unordered_map<std::uint64_t, std::list<Part>::iterator> recent_by_offset_;
  std::size_t recent_bytes_ = 0;
};

}  // namespace glreel
