// Vertices at the end of a draw are too few for a primitive.
#include "inspector/diagnosis/rules.h"
#include "schema/call_printer.h"
#include "schema/enum_names.h"

namespace glreel::diagnosis {

void suspect_incomplete_primitive(const Case& known, Suspicions& found) {
  for (std::size_t number = 0; number < known.scene.draws.size(); ++number) {
    const SceneDraw& draw = known.scene.draws[number];
    const Positions& positions = draw.positions;
    if (!positions.follows_input() || !draw.writes_color || positions.run_sizes.size() != 1 || positions.instances == 0)
      continue;
    const std::uint32_t count = positions.run_sizes[0];
    const std::uint32_t left = positions.topology.left_over(count);
    const GLenum mode = positions.topology.mode;
    if (left == 0 || mode > GL_PATCHES) continue;
    const auto is_in_view = [&](glm::vec4 clip) { return clip.w > 0 && positions.raster.planes_beyond(clip) == 0; };
    if (std::ranges::none_of(std::span(positions.clip).first(count), is_in_view)) continue;
    // A trail or a ribbon starts with too few, and that loses nothing.
    const bool is_open_ended =
        mode == GL_LINE_STRIP || mode == GL_LINE_LOOP || mode == GL_TRIANGLE_STRIP || mode == GL_TRIANGLE_FAN;
    found.push_back(
        {.kind = Kind::incomplete_primitive,
         .blamed = draw.summary.origin,
         .draw = number,
         .draws = {number},
         .message = fmt::format("{} gets {} {}, so the last {} no primitive, and GL drops {}.", mode_name(mode), count,
                                count == 1 ? "vertex" : "vertices", left == 1 ? "makes" : fmt::format("{} make", left),
                                left == 1 ? "it" : "them"),
         .fix = "give the missing vertices, or check the mode and the count.",
         .proof = Proof::stated,
         .must_persist = is_open_ended,
         .is_note = is_open_ended && count == 1});
  }
}

}  // namespace glreel::diagnosis
