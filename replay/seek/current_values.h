// Of the calls that set a current colour, normal, material and so on, keeps the last of each kind.
#pragma once

#include "schema/arguments.h"
#include "schema/families.h"

namespace glreel::replay {

/// It holds views of the calls, not copies.
class CurrentValues {
 public:
  void note(Call call, Origin origin) {
    const Family family = family_of(call.command());
    auto key = static_cast<std::uint64_t>(family);
    if (family >= Family::unit_texture_coordinate) key |= std::uint64_t{first_word(call) & 0xFFFFFF} << 8;
    if (family == Family::material) key |= std::uint64_t{Arguments(call)[1]} << 32;
    const Entry entry{key, ++noted_, call, origin};
    for (Entry& known : entries_) {
      if (known.key != key) continue;
      known = entry;
      return;
    }
    // More kinds than GL has can only be calls that fail.
    constexpr std::size_t most_kinds = 256;
    if (entries_.size() < most_kinds) entries_.push_back(entry);
  }

  /// Calls visit(call, origin) for them in order, and forgets them.
  template <typename Visit>
  void flush(Visit visit) {
    std::ranges::sort(entries_, {}, &Entry::order);
    for (const Entry& entry : entries_) visit(entry.call, entry.origin);
    entries_.clear();
  }

 private:
  struct Entry {
    std::uint64_t key;
    std::uint64_t order;
    Call call;
    Origin origin;
  };

  std::vector<Entry> entries_;
  std::uint64_t noted_ = 0;
};

}  // namespace glreel::replay
