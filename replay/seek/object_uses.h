// Which objects each frame uses, and from which call on an object has to be filled to be right then.
#pragma once

#include <set>

#include "replay/seek/bindings.h"

namespace glreel::replay {

/// For each object that is needed, the first call that counts for it.
using NeededObjects = std::unordered_map<Object, std::uint64_t, ObjectHash>;

class ObjectUses {
 public:
  /// Of the calls that replace all that an object holds, the last before each of these frames is remembered.
  ObjectUses(const Bindings& bindings, std::vector<std::uint64_t> likely_starts)
      : bindings_(bindings), likely_starts_(std::move(likely_starts)) {}

  void start_frame();
  /// These three come before the bindings follow the call.
  void take(Call call, std::uint64_t number);
  void take_compiled(Call call, std::uint64_t number, Object list);
  void mention(Object object) { use(object); }
  /// Those that the frame used, in order.
  std::vector<Object> end_frame();

  /// `first_uses` has the first frame in which each object is needed.
  [[nodiscard]] NeededObjects needed_for(std::map<Object, std::uint64_t> first_uses) const;
  [[nodiscard]] std::size_t object_count() const { return uses_.size(); }

 private:
  struct Refill {
    std::uint64_t frame = 0;
    std::uint64_t call = 0;
  };

  struct Use {
    std::uint64_t last_frame = ~std::uint64_t{0};
    std::set<Object> parts;  // that it holds, or was made from
    std::vector<Refill> refills;
    bool is_always_needed = false;
    bool is_copied = false;        // so that what it held earlier may still count
    bool is_link_in_doubt = true;  // for a program: no resource has shown that its link succeeded
  };

  Use& use(Object object);
  void add_part(Object whole, Object part, bool is_copied);
  void note_refill(Object object, std::uint64_t number);
  void take_with_subject(Call call, std::uint64_t number, Object subject);

  const Bindings& bindings_;
  std::vector<std::uint64_t> likely_starts_;
  std::uint64_t frame_ = 0;
  std::unordered_map<Object, Use, ObjectHash> uses_;
  std::vector<Object> used_;
};

}  // namespace glreel::replay
