// A colour is given from 0 to 1 where GL wants whole numbers, or from 0 to 255 where it wants 0 to 1.
#include "inspector/diagnosis/odd_colors.h"
#include "inspector/diagnosis/rules.h"
#include "schema/call_printer.h"

namespace glreel::diagnosis {
namespace {

std::string spelled(glm::vec4 color) {
  return fmt::format("({}, {}, {})", figure(color.r), figure(color.g), figure(color.b));
}

Suspicion about(const std::string& what, const OddColor& color, Origin blamed, std::set<std::size_t> draws) {
  const bool is_too_small = color.seen.r + color.seen.g + color.seen.b + color.seen.a <
                            color.meant.r + color.meant.g + color.meant.b + color.meant.a;
  return {.kind = Kind::color_range,
          .blamed = blamed,
          .draw = draws.empty() ? 0 : *draws.begin(),
          .draws = std::move(draws),
          .message = std::abs(color.seen.a - color.meant.a) > 0.5F
                         ? fmt::format("{} has an alpha of {}, where 1 seems to be meant.", what, figure(color.seen.a))
                         : fmt::format("{} comes out as {}, where {} seems to be meant.", what, spelled(color.seen),
                                       spelled(color.meant)),
          .fix = is_too_small ? "whole numbers run up to the largest of their type: use glColor3f from 0 to 1, or "
                                "glColor3ub from 0 to 255."
                              : "real numbers run from 0 to 1: divide by 255, or use glColor3ub.",
          .proof = Proof::visibility,
          .is_note = !color.differs()};
}

}  // namespace

void suspect_color_range(const Case& known, Suspicions& found) {
  const Scene& scene = known.scene;
  std::set<std::string> told;
  for (const SceneCall& call : scene.color_calls) {
    const std::string text = to_string(call.call());
    const OddColor color = *find_odd_color(call.call());
    if (told.size() >= 8 || call.draws_before > scene.draws.size() || !told.insert(text).second) continue;
    // A dark pixel of a ramp may happen to be (1, 0, 0). Among many other colours that is no slip.
    const auto is_user = [&](const SceneDraw& draw) {
      const bool is_next = &draw == scene.draws.data() + call.draws_before;
      const bool shows_alpha = std::abs(color.seen.a - color.meant.a) < 0.5F || draw.blending != Blending::none;
      return (is_next || draw.setters.color == call.origin) && shows_alpha && !draw.has_many_colors;
    };
    Suspicion suspicion = about(text, color, call.origin, known.draws_where(is_user));
    if (call.call().command() == Command::glClearColor) {
      suspicion.proof = Proof::stated;
      suspicion.pixels = std::ranges::count_if(scene.picture.pixels, [&](driver::Rgba pixel) {
        return glm::vec3(pixel[0], pixel[1], pixel[2]) == glm::vec3(color.seen) * 255.0F;
      });
    }
    if (!suspicion.draws.empty() || suspicion.pixels > 0) found.push_back(std::move(suspicion));
  }
  for (std::size_t number = 0; number < scene.draws.size() && told.size() < 8; ++number) {
    const SceneDraw& draw = scene.draws[number];
    const auto color = draw.brightest ? find_odd_color(*draw.brightest) : std::nullopt;
    // A buffer of floats may hold any brightness.
    if (!color || scene.pass_of(draw).target.color_format == GL_RGBA32F ||
        !told.insert(spelled(*draw.brightest)).second)
      continue;
    found.push_back(about(
        "The colour " + spelled(*draw.brightest), *color,
        draw.is_fixed_function ? draw.summary.origin : draw.setters.color.value_or(draw.summary.origin), {number}));
  }
}

}  // namespace glreel::diagnosis
