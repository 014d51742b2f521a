// Well-formed calls with hostile arguments, through the printer, the decoders and the player.
#include "schema/call_printer.h"
#include "schema/trace_writer.h"
#include "tests/fuzz/random_calls.h"
#include "tests/fuzz/use_trace.h"

namespace glreel::test {
namespace {

/// Each call lies in an allocation of its own, so that a read past it is noticed.
void play_calls(const std::vector<Words>& calls, bool verifies) {
  fb::IndexT index;
  index.commands.push_back(std::make_unique<fb::CountT>());
  index.commands.back()->name = verifies ? "glArrayElement" : "keepProgram";
  const auto platform = open_strict_platform();
  replay::Player player(
      *platform, [](const std::string& /*reason*/) {}, index);
  if (verifies) player.verifier().switch_on();
  for (const Words& words : calls) {
    tolerate_refusal([&] { player.execute(view(words)); });
    if (!verifies) tolerate_refusal([&] { to_string(view(words)); });
  }
}

/// For seeking and batching, which need a file.
void play_as_trace(const std::vector<Words>& calls, unsigned way) {
  TraceWriter writer(scratch_file(), "fuzz");
  for (const Words& words : calls) writer.copy(view(words));
  writer.finish();
  use_trace(writer.file().path(), way);
}

}  // namespace
}  // namespace glreel::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {  // NOLINT(*-identifier-naming)
  using namespace glreel::test;
  if (size == 0) return 0;
  const auto calls = random_calls({data + 1, size - 1});
  constexpr unsigned first_way_with_file = 248;
  tolerate_refusal([&] {
    data[0] < first_way_with_file ? play_calls(calls, data[0] % 2 == 0)
                                  : play_as_trace(calls, 2 + std::min(data[0] % 8, 3));
  });
  return 0;
}
