#include "schema/blob_reader.h"

namespace glreel {
namespace {

constexpr std::size_t most_recent_bytes = 24 << 20;

Blob read_part(const File& file, std::uint64_t offset) {
  const auto [memory, table] = RecordReader(file).read<fb::Part>(offset, RecordKind::part);
  return {memory, std::as_bytes(std::span(table->bytes()->data(), table->bytes()->size()))};
}

}  // namespace

std::int64_t BlobReader::size_of(std::span<const std::uint64_t> parts) const {
  std::int64_t size = 0;
  for (const std::uint64_t offset : parts) size += headers_.header_at(offset).size;
  return size;
}

Blob BlobReader::read(std::span<const std::uint64_t> parts) {
  if (parts.size() == 1) return find_part(parts[0]).get();
  auto joined = std::make_shared<std::vector<std::byte>>();
  joined->reserve(size_of(parts));
  for (const std::uint64_t offset : parts) {
    const Blob part = find_part(offset).get();
    joined->insert(joined->end(), part.bytes.data(), part.bytes.data() + part.bytes.size());
  }
  return {joined, *joined};
}

std::shared_future<Blob> BlobReader::find_part(std::uint64_t offset) {
  const std::lock_guard lock(mutex_);
  if (const auto found = recent_by_offset_.find(offset); found != recent_by_offset_.end()) {
    recent_.splice(recent_.begin(), recent_, found->second);
    return found->second->content;
  }
  const Part part{offset, headers_.header_at(offset).size,
                  std::async(std::launch::deferred, read_part, std::cref(file_), offset)};
  recent_by_offset_[offset] = recent_.insert(recent_.begin(), part);
  for (recent_bytes_ += part.size; recent_bytes_ > most_recent_bytes; recent_.pop_back()) {
    recent_bytes_ -= recent_.back().size;
    recent_by_offset_.erase(recent_.back().offset);
  }
  return part.content;
}

}  // namespace glreel
