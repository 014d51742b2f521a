#include "inspector/analysis/coverage.h"

#include "driver/queries.h"

namespace glreel::analysis {
namespace {

using driver::StateChanges;

void show_fragments(const driver::Features& features, const driver::Target& target, StateChanges& changes) {
  changes.set_enabled(GL_BLEND, false);
  if (features.has_fixed_function || !features.is_es) changes.set_enabled(GL_COLOR_LOGIC_OP, false);
  if (features.is_compatibility()) changes.set_enabled(GL_POLYGON_STIPPLE, false);
  if (features.is_compatibility()) changes.set_enabled(GL_LINE_STIPPLE, false);
  changes.on_undo([color = driver::get_floats<4>(GL_COLOR_CLEAR_VALUE)] { std::apply(gl::ClearColor, color); });
  changes.set_write_masks(true, false, false);
  // The clears must stay inside the part that is put back.
  changes.set_scissor({0, 0, target.width, target.height});
}

}  // namespace

Mask find_coverage(const driver::Features& features, const driver::Target& target, Test first_off,
                   const std::function<void()>& draw) {
  if (target.color_buffer == GL_NONE) return {};
  StateChanges changes;
  const bool is_scissored = first_off > Test::scissor && driver::is_enabled(GL_SCISSOR_TEST);
  const auto box = driver::get_integers<4>(GL_SCISSOR_BOX);
  switch_off_from(features, first_off, changes);
  show_fragments(features, target, changes);
  Mask mask(target.width, target.height);
  // No fragment has both no red and full red, so over one of the two backgrounds each shows.
  for (const std::uint8_t level : {0, 255}) {
    gl::ClearColor(level > 0 ? 1 : 0, 0, 0, 1);
    gl::Clear(GL_COLOR_BUFFER_BIT);
    StateChanges while_drawing;
    if (is_scissored) while_drawing.set_scissor(box);
    draw();
    const driver::ColorImage drawn = driver::read_color(features, target);
    if (drawn.empty()) return {};
    for (std::size_t index = 0; index < drawn.pixels.size(); ++index)
      mask.pixels[index] |= drawn.pixels[index][0] != level ? 1 : 0;
  }
  return mask;
}

}  // namespace glreel::analysis
