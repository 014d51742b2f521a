#include "replay/context_versions.h"

#include <algorithm>
#include <array>
#include <span>

namespace glreel::replay {

std::vector<int> versions_to_try(const fb::ContextT& recorded, int given, ContextChoice choice) {
  static constexpr std::array desktop = {46, 45, 44, 43, 42, 41, 40, 33, 32};
  static constexpr std::array es = {32, 31, 30};
  const bool is_es = recorded.profile == fb::Profile::es;
  const int asked = recorded.major_version * 10 + recorded.minor_version;
  // These two lack what a later version of their profile has, and the program may count on the errors.
  const bool is_fixed =
      is_es ? asked < 20 : recorded.profile != fb::Profile::core && (recorded.forward_compatible || asked == 31);
  int highest = is_fixed ? asked : std::max(asked, given);
  // No further than the rules of drawing stay the same: GL 4.2 converts signed integers in another way, and GLES 3.0
  // filters across the edges of cube maps.
  if (choice == ContextChoice::best && !is_fixed)
    highest = is_es ? (highest >= 30 ? 32 : highest) : (highest >= 42 ? 46 : 41);
  std::vector<int> versions;
  std::ranges::copy_if(is_es ? std::span<const int>(es) : desktop, std::back_inserter(versions),
                       [=](int version) { return version > asked && version <= highest; });
  versions.push_back(asked);
  return versions;
}

}  // namespace glreel::replay
