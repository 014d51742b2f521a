// Views of stored calls. Nothing here trusts a trace: a read past the end of a call throws Damage.
#pragma once

#include <cstring>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "schema/command_info.h"
#include "schema/encoding.h"

namespace glreel {

using Bytes = std::span<const std::byte>;

struct Blob {
  std::shared_ptr<const void> owner;
  Bytes bytes;
};

/// A blob of a chunk, which may be read from the file only once it is used.
class ChunkBlob {
 public:
  ChunkBlob() = default;
  explicit ChunkBlob(Blob loaded) : blob_(std::move(loaded)) {}
  explicit ChunkBlob(std::function<Blob()> load) : load_(std::move(load)) {}

  [[nodiscard]] Bytes bytes() const {
    if (load_) blob_ = std::exchange(load_, {})();
    return blob_.bytes;
  }

 private:
  mutable Blob blob_;
  mutable std::function<Blob()> load_;
};
using Blobs = std::unordered_map<Word, ChunkBlob>;

/// Valid as long as the chunk or CallBuffer that it came from.
struct Call {
  const Word* words = nullptr;
  const Blobs* blobs = nullptr;

  [[nodiscard]] Command command() const { return static_cast<Command>(command_in(*words)); }
  [[nodiscard]] std::size_t size() const { return words_in(*words); }
};

/// A view of words that refer to no blob.
inline Call made_up_call(std::span<const Word> words) {
  static const Blobs none;
  return {words.data(), &none};
}

struct Payload {
  enum class Kind : std::uint8_t { null, address, bytes };
  Kind kind = Kind::null;
  std::uint64_t address = 0;
  Bytes bytes;
  const Blobs::value_type* blob = nullptr;  // where the bytes are, if not in the call

  /// Without the terminator, if one was stored.
  [[nodiscard]] std::string_view text() const;
  /// The strings of a Shape::texts payload. A terminator follows each.
  [[nodiscard]] std::vector<std::string_view> texts() const;
};

[[noreturn]] void throw_malformed_call();

class ArgumentReader {
 public:
  explicit ArgumentReader(Call call) : next_(call.words + 1), end_(call.words + call.size()), blobs_(call.blobs) {}

  template <typename T>
  T value() {
    T result;                                                             // NOLINT(*-member-init)
    std::memcpy(&result, take(words_for(sizeof result)), sizeof result);  // NOLINT(bugprone-sizeof-expression)
    return result;
  }

  Payload payload() {
    const auto tag = value<Word>();
    if (tag >= payload_tag::blob) return tagged_payload(tag);
    return {.kind = Payload::Kind::bytes, .bytes = {reinterpret_cast<const std::byte*>(take(words_for(tag))), tag}};
  }

  /// Any argument. A value comes as its bytes.
  Payload argument(const ParamInfo& param) {
    if (param.shape != Shape::value) return payload();
    const std::size_t size = size_of(param.scalar);
    return {.kind = Payload::Kind::bytes, .bytes = {reinterpret_cast<const std::byte*>(take(words_for(size))), size}};
  }

  /// Loads no blob. Returns the id of the one that the argument has.
  std::optional<Word> skip(const ParamInfo& param);

 private:
  const Word* take(std::size_t words) {
    if (words > static_cast<std::size_t>(end_ - next_)) throw_malformed_call();
    next_ += words;
    return next_ - words;
  }
  Payload tagged_payload(Word tag);

  const Word* next_;
  const Word* end_;
  const Blobs* blobs_;
};

inline Word first_word(Call call) { return ArgumentReader(call).value<Word>(); }

/// Where a call comes from.
struct Origin {
  std::uint64_t call = 0;      // its number; in a display list, that of the call that ran the outermost list
  std::uint64_t compiled = 0;  // its own number, in a display list too

  [[nodiscard]] bool is_listed() const { return call != compiled; }
  bool operator==(const Origin&) const = default;
};

/// Whole calls of known commands, one after another.
struct Calls {
  struct Iterator {
    Call call;
    Call operator*() const { return call; }
    Iterator& operator++() {
      call.words += call.size();
      return *this;
    }
    bool operator==(const Iterator& other) const { return call.words == other.call.words; }
  };

  std::span<const Word> words;
  const Blobs* blobs = nullptr;

  [[nodiscard]] Iterator begin() const { return {{words.data(), blobs}}; }
  [[nodiscard]] Iterator end() const { return {{words.data() + words.size(), blobs}}; }
  [[nodiscard]] bool empty() const { return words.empty(); }
  Call take_first() {
    const Call call = *begin();
    words = words.subspan(call.size());
    return call;
  }
};

/// Copies of calls that outlive their chunk.
class CallBuffer {
 public:
  void append(Call call);
  [[nodiscard]] Calls calls() const { return {words_, &blobs_}; }
  [[nodiscard]] Call front() const { return *calls().begin(); }
  /// For changing an argument of the first call.
  Word& word(std::size_t offset) { return words_.at(offset); }

 private:
  std::vector<Word> words_;
  Blobs blobs_;
};

}  // namespace glreel
