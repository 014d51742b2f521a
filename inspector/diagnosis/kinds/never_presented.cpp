// Drawing never reaches the screen: it is cleared first, or nothing swaps or flushes.
#include "inspector/diagnosis/rules.h"
#include "schema/call_printer.h"
#include "schema/call_stream.h"

namespace glreel::diagnosis {
namespace {

bool is_read(const Scene& scene, const TargetName& target, std::size_t first, std::size_t end) {
  return std::ranges::any_of(scene.copies, [&](const SceneCopy& copy) {
    return (!copy.from || copy.from == target) && copy.draws_before > first && copy.draws_before <= end;
  });
}

/// Several whole pictures in one frame, unlike views side by side, each of which clears.
bool is_many_pictures(const Scene& scene, const SceneClear& last) {
  std::set<std::size_t> starts;
  for (const SceneClear& clear : scene.clears) {
    const bool is_alike = clear.reached == last.reached && clear.pass == last.pass &&
                          last.draws_before < scene.draws.size() && clear.draws_before < scene.draws.size() &&
                          scene.draws[clear.draws_before].positions.raster.viewport ==
                              scene.draws[last.draws_before].positions.raster.viewport;
    if (is_alike) starts.insert(clear.draws_before);
  }
  return starts.size() >= 3;
}

std::optional<Suspicion> suspect_erased(const Case& known) {
  const Scene& scene = known.scene;
  for (auto clear = scene.clears.rbegin(); clear != scene.clears.rend(); ++clear) {
    if ((clear->reached & GL_COLOR_BUFFER_BIT) == 0 || clear->scissor ||
        scene.passes[clear->pass].name != scene.presented.name)
      continue;
    const std::set<std::size_t> erased = known.draws_where([&](const SceneDraw& draw) {
      const auto number = static_cast<std::size_t>(&draw - scene.draws.data());
      return number < clear->draws_before && scene.is_on_screen(draw) && draw.writes_color &&
             !is_read(scene, scene.presented.name, number, clear->draws_before);
    });
    // A pass that is drawn for its depth or stencil alone leaves those behind.
    const bool leaves_depth =
        (clear->reached & GL_DEPTH_BUFFER_BIT) == 0 && clear->draws_before < scene.draws.size() &&
        std::ranges::any_of(erased, [&](std::size_t draw) { return scene.draws[draw].tests_depth; });
    if (erased.empty() || leaves_depth) return std::nullopt;
    if (is_many_pictures(scene, *clear)) {
      return Suspicion{.kind = Kind::never_presented,
                       .key = "cleared",
                       .blamed = clear->origin,
                       .draw = *erased.begin(),
                       .draws = erased,
                       .message =
                           "One picture after another is drawn and cleared, with no swap or flush between them, so "
                           "only the last is presented.",
                       .fix = "end each picture with a swap, or with glFlush if the window has one buffer.",
                       .proof = Proof::stated,
                       .pixels = scene.picture.pixels.size(),
                       .must_persist = true};
    }
    return Suspicion{
        .kind = Kind::never_presented,
        .key = "cleared",
        .blamed = clear->origin,
        .draw = *erased.begin(),
        .draws = erased,
        .message = fmt::format("glClear erases {} before the frame is presented, and nothing has read them.",
                               counted(erased.size(), "draw")),
        .fix = "clear once, at the start of the frame, and swap after the drawing. glClear ignores the viewport.",
        .skipped = {clear->origin.compiled},
        .must_persist = true};
  }
  return std::nullopt;
}

}  // namespace

void suspect_never_presented(const Case& known, Suspicions& found) {
  const Scene& scene = known.scene;
  if (scene.uses_queries) return;
  if (auto suspicion = suspect_erased(known)) return found.push_back(std::move(*suspicion));
  const std::set<std::size_t> drawn = known.draws_where(
      [&](const SceneDraw& draw) { return draw.writes_color && !scene.pass_of(draw).target.is_window; });
  if (drawn.empty() || !scene.copies.empty()) return;
  // It may reach the window as the texture of any draw there.
  if (std::ranges::any_of(
          scene.draws, [&](const SceneDraw& draw) { return scene.pass_of(draw).target.is_window && draw.is_textured; }))
    return;
  const SceneDraw& first = scene.draws[*drawn.begin()];
  found.push_back(
      {.kind = Kind::never_presented,
       .key = "framebuffer",
       .blamed = first.summary.origin,
       .draw = *drawn.begin(),
       .draws = drawn,
       .message = fmt::format(
           "The scene is drawn on framebuffer {}, which is never copied to the window, shown as a texture, or read.",
           scene.pass_of(first).name.framebuffer),
       .fix = "bind framebuffer 0 before drawing, or blit to it before the swap.",
       .proof = Proof::stated,
       .pixels = area_of(first),
       .must_persist = true});
}

std::optional<Suspicion> suspect_unpresented_end(const Trace& trace, bool has_presented_drawing) {
  std::optional<std::uint64_t> first_draw;
  std::uint64_t draws = 0;
  std::uint64_t pictures = 0;  // clears that are followed by drawing
  bool is_cleared = false;
  bool is_flushed = false;
  for (CallStream stream(trace, trace.index().frames, ~std::uint64_t{0}); const auto call = stream.next();) {
    const Family family = family_of(call->command());
    if (family == Family::read_pixels || family == Family::read_texture || call->command() == Command::glRenderMode)
      return std::nullopt;
    is_cleared |= family == Family::clear;
    is_flushed |= call->command() == Command::glFlush || call->command() == Command::glFinish;
    if (family != Family::begin && family != Family::draw && family != Family::call_lists) continue;
    if (draws++ == 0) first_draw = stream.call_number() - 1;
    pictures += std::exchange(is_cleared, false) ? 1 : 0;
  }
  const auto window = std::ranges::find_if(
      trace.index().surfaces, [](const auto& surface) { return surface->kind == fb::SurfaceKind::window; });
  // A program that is ended from outside leaves the start of one more frame.
  if (!first_draw || window == trace.index().surfaces.end() || (has_presented_drawing && pictures < 4))
    return std::nullopt;
  const bool has_back = trace.index().surfaces.back()->format->double_buffered;
  return Suspicion{
      .kind = Kind::never_presented,
      .blamed = {*first_draw, *first_draw},
      .message =
          fmt::format("The last {} never presented: {}", draws == 1 ? "draw is" : counted(draws, "draw") + " are",
                      !has_back ? "the window has one buffer, and nothing flushes it."
                                : (is_flushed ? "the window has two buffers, and a flush does not swap them."
                                              : "nothing swaps the window's buffers.")),
      .fix = has_back ? "swap at the end of each frame, as with glutSwapBuffers, SDL_GL_SwapWindow or glfwSwapBuffers."
                      : "call glFlush at the end of each frame.",
      .proof = Proof::stated,
      .pixels = std::uint64_t{(*window)->width} * (*window)->height};
}

}  // namespace glreel::diagnosis
