// Real traces with a few arguments changed, through the analysis on the real driver, where the fuzzers do not reach.
#include <gmock/gmock.h>

#include <random>

#include "schema/families.h"
#include "tests/support/rewrite.h"
#include "tests/support/scratch.h"
#include "tests/support/seed.h"

namespace glreel::test {
namespace {

/// All but those that say how the call is laid out.
std::vector<std::size_t> changeable_words(const Words& words) {
  std::vector<std::size_t> positions;
  std::size_t position = 1;
  for (const ParamInfo& param : info_of(view(words).command()).params) {
    std::size_t count = words_for(size_of(param.scalar));
    if (param.shape != Shape::value) {
      const Word tag = words.at(position++);
      count = tag == payload_tag::address ? 2 : words_for(tag == payload_tag::null ? 0 : tag);
    }
    for (std::size_t taken = 0; taken < std::min<std::size_t>(count, 8); ++taken) positions.push_back(position + taken);
    position += count;
  }
  return positions;
}

/// Changes about six calls. Large counts are left to the hostile tests, since drawing them only takes long.
void mutate(const std::filesystem::path& from, const std::filesystem::path& to, std::mt19937& random) {
  constexpr std::array<Word, 12> values = {0,        1,           2,           3,           7,           1000,
                                           ~Word{0}, 0x8000'0000, 0x7FC0'0000, 0xFF80'0000, 0xFF7F'FFFF, 0xFFFF};
  std::vector<Words> earlier;
  std::uint64_t candidates = 0;
  const auto is_candidate = [](Command command) {
    // A loader's search for extensions would take most of the changes.
    return command != Command::glGetStringi && command != Command::createContext && command != Command::createSurface &&
           command != Command::resizeSurface && family_of(command) != Family::vertex && !ends_frame(command);
  };
  for (const Trace trace(from); const auto& used : trace.index().commands)
    candidates += is_candidate(*find_command(used->name)) ? used->count : 0;
  rewrite(from, to, [&](Command command, Words& words) {
    if (!is_candidate(command) || std::ranges::count(words, payload_tag::blob) > 0) return;
    earlier.push_back(words);
    if (random() % candidates >= 6) return;
    const auto positions = changeable_words(words);
    if (positions.empty() || random() % 3 == 0) {
      words = earlier[random() % earlier.size()];
    } else {
      words[positions[random() % positions.size()]] = values.at(random() % values.size());
    }
  });
}

class Mutated : public Scratch, public testing::WithParamInterface<const char*> {};

TEST_P(Mutated, TraceNeverCrashesACommand) {
  record(scene(GetParam()));
  std::mt19937 random(property_seed());
  for (int trial = 0; trial < 3; ++trial) {
    mutate(at("a.reel"), at("b.reel"), random);
    const std::string draw = " --frame 2 --draw " + std::to_string(random() % 3);
    for (const std::string& command :
         std::vector<std::string>{"diagnose", trial == 0 ? "state" + draw : "vertices" + draw, "pixel --frame 3 20 110",
                                  "replay --verify"}) {
      const std::size_t space = std::min(command.find(' '), command.size());
      const Outcome outcome =
          run("ulimit -t 60 -d 3000000 && glreel " + command.substr(0, space) + " b.reel" + command.substr(space));
      if (outcome.status <= 3) continue;
      const auto kept = std::filesystem::temp_directory_path() / (GetParam() + std::to_string(random()) + ".reel");
      std::filesystem::copy(at("b.reel"), kept, std::filesystem::copy_options::overwrite_existing);
      ADD_FAILURE() << command << " ends with status " << outcome.status << " on " << kept << ": " << outcome.err;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, Mutated,
                         testing::Values("fixture", "display_lists", "indexed_draws", "array_elements", "evaluators",
                                         "indirect_draws", "array_objects", "render_to_texture", "shared_contexts",
                                         "program_resources", "interleaved_arrays", "mapped_buffers", "pixel_buffers",
                                         "texture_uploads", "select_and_feedback"),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace glreel::test
