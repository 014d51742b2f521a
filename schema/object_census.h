// Counts the objects that a trace makes, and those that it never deletes.
#pragma once

#include <map>
#include <set>

#include "schema/call.h"
#include "schema/trace_generated.h"

namespace glreel {

/// An object that goes with its context has not been deleted.
class ObjectCensus {
 public:
  /// Whether add() wants a GL command. It wants all events.
  static bool counts(Command command);
  /// A call whose names are in a blob is not counted.
  void add(Call call);
  [[nodiscard]] std::vector<std::unique_ptr<fb::CensusT>> result() const;

 private:
  /// The context or share group, and the name.
  using Names = std::set<std::pair<Word, Word>>;

  struct Kind {
    std::uint64_t made = 0;
    Names alive;
  };

  void add_command(Call call);
  Word owner_of(Namespace kind);

  std::map<Namespace, Kind> kinds_;
  std::map<Word, Word> share_groups_;  // by context
  std::map<Word, Word> contexts_;      // by thread
  Word thread_ = 1;
};

}  // namespace glreel
