// Makes one record: its FlatBuffer, and then the compressed and checksummed form.
#pragma once

#include "schema/records.h"

namespace glreel {

/// A FlatBuffer whose bulk is gathered in place, before its size is known. A buffer is built backwards, so the vector
/// that is made first lies last, and what is not used of it can be cut off.
class RecordDraft {
 public:
  RecordDraft();

  void clear();
  /// There is room for a part, or for a chunk and the call that overfills it.
  void append(Bytes bytes) {
    std::memcpy(bulk_ + size_, bytes.data(), bytes.size());
    size_ += bytes.size();
  }
  /// Only until the builder is used.
  [[nodiscard]] Bytes bulk() const { return {bulk_, size_}; }

  /// Ends the gathering.
  template <typename Element>
  flatbuffers::Offset<flatbuffers::Vector<Element>> bulk_vector() {
    flatbuffers::WriteScalar(bulk_ - sizeof(flatbuffers::uoffset_t), static_cast<Word>(size_ / sizeof(Element)));
    return vector_;
  }
  flatbuffers::FlatBufferBuilder& builder() { return builder_; }

  template <typename Table>
  Bytes finish(flatbuffers::Offset<Table> root) {
    builder_.FinishSizePrefixed(root);
    return cut_short();
  }

 private:
  Bytes cut_short();

  flatbuffers::FlatBufferBuilder builder_;
  flatbuffers::uoffset_t vector_ = 0;
  std::byte* bulk_ = nullptr;
  std::size_t size_ = 0;
};

enum class Effort : bool { usual, hurried };

class RecordWriter {
 public:
  RecordWriter();
  /// A large chunk has to come from a RecordDraft, which puts its calls last.
  void compress(RecordKind kind, Bytes flatbuffer, Effort effort = Effort::usual);
  /// Writes what was compressed last, and returns the offset of its end.
  std::uint64_t write(const File& file, std::uint64_t offset);

 private:
  void compress_as_is(RecordKind kind, Bytes bytes, Effort effort);
  void compress_in_columns(Bytes chunk);

  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> compressor_;
  RecordHeader header_{};
  std::unique_ptr<std::byte[]> stored_;  // NOLINT(*-c-arrays)
  std::size_t room_ = 0;
  std::vector<Word> columns_;
  bool have_columns_won_ = false;  // at the last trial
  int chunks_until_trial_ = 0;
};

}  // namespace glreel
