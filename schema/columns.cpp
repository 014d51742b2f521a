#include "schema/columns.h"

#include <algorithm>
#include <array>
#include <utility>

#include "schema/error.h"

namespace glreel {
namespace {

/// Room for four doubles. Longer calls stay as they are.
constexpr std::size_t most_short_words = 8;

bool is_short(Word header) { return words_in(header) <= 1 + most_short_words; }

/// The arguments of the last short call, by the low byte of its command's number.
class LastArguments {
 public:
  Word* of(Word header) { return arguments_[header & 0xFF].data(); }

 private:
  std::array<std::array<Word, most_short_words>, 256> arguments_{};
};

/// The sign goes to the lowest bit, so that a small difference has high bytes of zero either way.
Word fold_sign(Word difference) { return difference << 1 ^ (0 - (difference >> 31)); }
Word unfold_sign(Word folded) { return folded >> 1 ^ (0 - (folded & 1)); }

[[noreturn]] void throw_malformed() { throw Damage("a chunk's columns do not fit together"); }

}  // namespace

void to_columns(std::span<const Word> chunk, std::size_t first_call, std::vector<Word>& columns) {
  std::size_t count = 0;
  for (std::size_t at = first_call; at < chunk.size(); at += words_in(chunk[at])) {
    if (is_short(chunk[at])) count += words_in(chunk[at]) - 1;
  }
  columns.resize(chunk.size() + columns_extra_words);
  columns[0] = first_call;
  columns[1] = count;
  Word* kept = std::copy_n(chunk.data(), first_call, &columns[columns_extra_words]);
  auto* next = reinterpret_cast<std::uint8_t*>(columns.data() + columns.size() - count);
  LastArguments last_arguments;
  for (const Word* call = chunk.data() + first_call; call != chunk.data() + chunk.size();) {
    const Word header = *call++;
    const Word* const end = call + words_in(header) - 1;
    *kept++ = header;
    if (!is_short(header)) kept = std::copy(std::exchange(call, end), end, kept);
    for (Word* last = last_arguments.of(header); call != end; ++call, ++last, ++next) {
      const Word folded = fold_sign(*call - std::exchange(*last, *call));
      next[0] = folded;
      next[count] = folded >> 8;
      next[2 * count] = folded >> 16;
      next[3 * count] = folded >> 24;
    }
  }
}

void from_columns(std::span<const Word> columns, std::span<Word> chunk) {
  if (columns.size() != chunk.size() + columns_extra_words) throw_malformed();
  const std::size_t first_call = columns[0];
  const std::size_t count = columns[1];
  if (first_call + count > chunk.size()) throw_malformed();
  const Word* kept = columns.data() + columns_extra_words + first_call;
  const Word* const kept_end = columns.data() + columns.size() - count;
  const auto* next = reinterpret_cast<const std::uint8_t*>(kept_end);
  const auto* const column_end = next + count;
  Word* out = std::copy(kept - first_call, kept, chunk.data());
  LastArguments last_arguments;
  while (kept != kept_end) {
    const Word header = *kept++;
    const auto words = static_cast<std::ptrdiff_t>(words_in(header) - 1);
    *out++ = header;
    if (words > (is_short(header) ? column_end - next : kept_end - kept)) throw_malformed();
    if (!is_short(header)) {
      out = std::copy_n(std::exchange(kept, kept + words), words, out);
      continue;
    }
    Word* last = last_arguments.of(header);
    for (const auto* const end = next + words; next != end; ++next, ++last) {
      *out++ = *last += unfold_sign(next[0] | next[count] << 8 | next[2 * count] << 16 | Word{next[3 * count]} << 24);
    }
  }
  if (next != column_end) throw_malformed();
}

}  // namespace glreel
