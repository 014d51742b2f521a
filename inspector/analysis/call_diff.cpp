#include "inspector/analysis/call_diff.h"

#include <map>

#include "schema/call_stream.h"
#include "schema/families.h"

namespace glreel::analysis {
namespace {

bool counts(Call call) {
  const Family family = family_of(call.command());
  return !changes_no_picture(family) && family != Family::sync && call.command() != Command::describeDriver &&
         call.command() != Command::bufferAge;
}

class Comparer {
 public:
  bool are_same(Call first, Call second) {
    if (first.command() != second.command()) return false;
    if (family_of(first.command()) <= Family::end)
      return std::ranges::equal(std::span(first.words, first.size()), std::span(second.words, second.size()));
    ArgumentReader one(first);
    ArgumentReader other(second);
    return std::ranges::all_of(info_of(first.command()).params, [&](const ParamInfo& param) {
      const Payload mine = one.argument(param);
      return are_same(param, mine, other.argument(param));
    });
  }

 private:
  bool are_same(const ParamInfo& param, const Payload& first, const Payload& second) {
    // No buffer is this large, so it is the program's own memory, whose content comes in other calls.
    constexpr std::uint64_t lowest_pointer = std::uint64_t{1} << 32;
    if (first.kind != second.kind || first.bytes.size() != second.bytes.size()) return false;
    if (first.address != second.address && std::min(first.address, second.address) < lowest_pointer) return false;
    if (param.names == Namespace::none) return std::ranges::equal(first.bytes, second.bytes);
    for (std::size_t at = 0; at + sizeof(Word) <= first.bytes.size(); at += sizeof(Word)) {
      const Word mine = *reinterpret_cast<const Word*>(&first.bytes[at]);
      const Word theirs = *reinterpret_cast<const Word*>(&second.bytes[at]);
      if ((mine == 0) != (theirs == 0) || forward_.try_emplace({param.names, mine}, theirs).first->second != theirs ||
          backward_.try_emplace({param.names, theirs}, mine).first->second != mine)
        return false;
    }
    return true;
  }

  std::map<std::pair<Namespace, Word>, Word> forward_, backward_;
};

std::optional<Call> next_that_counts(const Trace& trace, CallStream& stream) try {
  auto call = stream.next();
  while (call && !counts(*call)) call = stream.next();
  return call;
} catch (const Damage& damage) {
  throw trace.damage_in(stream.frame(), damage.what());
}

}  // namespace

std::optional<CallDifference> first_call_difference(const Trace& first, const Trace& second) {
  const std::uint64_t frames = std::min(first.index().frames, second.index().frames);
  CallStream one(first);
  CallStream other(second);
  Comparer comparer;
  while (one.frame() < frames) {
    const std::uint64_t frame = one.frame();
    const auto mine = next_that_counts(first, one);
    const auto theirs = next_that_counts(second, other);
    if (!mine || !theirs) break;
    if (!comparer.are_same(*mine, *theirs))
      return CallDifference{frame, {one.call_number() - 1, other.call_number() - 1}};
  }
  return std::nullopt;
}

}  // namespace glreel::analysis
