#include "inspector/analysis/view.h"

#include <fmt/format.h>

#include "driver/gl_api.h"
#include "inspector/analysis/camera.h"
#include "inspector/analysis/issue.h"
#include "replay/targets.h"
#include "schema/call_printer.h"

namespace glreel::analysis {
namespace {

/// The clear value is rounded to the buffer's steps. This finds it among the pixels, which spares guessing how.
float stored_clear_value(const driver::DepthImage& depth, int bits) {
  GLfloat wanted = 1;
  gl::GetFloatv(GL_DEPTH_CLEAR_VALUE, &wanted);
  if (wanted == 0 || wanted == 1) return wanted;
  const float step = std::ldexp(1.0F, -std::min(bits, 23));
  const auto found =
      std::ranges::find_if(depth.pixels, [=](float stored) { return std::abs(stored - wanted) <= step; });
  return found == depth.pixels.end() ? wanted : *found;
}

/// In a block, those that lead up to each vertex of the primitive.
std::vector<std::string> calls_of(const Draw& draw, std::uint64_t primitive) {
  constexpr std::size_t most = 200;
  const auto [run, number] = draw.locate(primitive);
  const bool is_chosen = run && draw.summary.function == Command::glBegin;
  const VertexChoice choice =
      is_chosen ? draw.geometry.topology.choose(run->count, number) : VertexChoice{.count = ~0U};
  std::vector<std::string> lines;
  std::uint32_t position = 0;
  for (const Call call : draw.calls.calls()) {
    const bool is_bracket = lines.empty() || call.command() == Command::glEnd;
    if (is_bracket) {
      lines.push_back(to_string(call));
    } else if (choice.includes(position) && lines.size() < most) {
      if (!is_event(call.command())) lines.push_back("  " + to_string(call));
    } else if (lines.back() != "  ...") {
      lines.emplace_back("  ...");
    }
    if (adds_vertex(call)) ++position;
  }
  if (run && has_trait(draw.summary.function, trait::array_draw)) {
    auto elements = run->elements(draw.geometry.topology.choose(run->count, number).positions());
    elements.resize(std::min(elements.size(), most));
    lines.push_back(fmt::format("// this primitive: elements {}", fmt::join(elements, ", ")));
  }
  return lines;
}

}  // namespace

OrderState read_order_state() {
  return {gl::IsEnabled(GL_DEPTH_TEST) != 0,
          driver::get_integer(GL_DEPTH_WRITEMASK) != 0,
          static_cast<GLenum>(driver::get_integer(GL_DEPTH_FUNC)),
          gl::IsEnabled(GL_POLYGON_OFFSET_FILL) != 0,
          gl::IsEnabled(GL_BLEND) != 0,
          static_cast<GLenum>(gl::IsEnabled(GL_CULL_FACE) ? driver::get_integer(GL_CULL_FACE_MODE) : GL_NONE)};
}

View read_view(Walker& walker, const driver::Target& target) {
  const driver::Features& features = walker.features();
  View view{target, driver::read_color(features, target), driver::read_depth(features, target)};
  view.depth_clear_value = stored_clear_value(view.depth, target.depth_bits);
  view.stacks = walker.stacks().read(features);
  for (const MatrixUniform& each : read_matrix_uniforms(walker))
    view.uniforms.push_back({each.uniform->name, {each.value}});
  view.state = read_order_state();
  return view;
}

Probe probe(Walker& walker, const Draw& draw, std::uint64_t primitive) {
  replay::Player& player = walker.player();
  const driver::Features& features = player.features();
  const driver::Target target = replay::current_target(player.stage());
  const auto color_before = driver::read_color(features, target);
  const auto depth_before = driver::read_depth(features, target);
  const driver::TargetCopy backup(features, target, target.samples);
  issue_again(player, primitive + 1 < draw.summary.primitives ? part_of(draw, 0, primitive + 1) : draw);
  View view = read_view(walker, target);
  view.calls = calls_of(draw, primitive);
  const Draw alone = part_of(draw, primitive);
  view.primitive_mask = find_coverage(features, target, [&] { issue_again(player, alone); });
  if (draw.summary.primitives > 1) {
    view.draw_mask = find_coverage(features, target, [&] { issue_again(player, draw); });
  }
  const bool is_restored = target.is_simple && backup.restore() &&
                           driver::read_color(features, target) == color_before &&
                           driver::read_depth(features, target) == depth_before;
  return {std::move(view), is_restored};
}

}  // namespace glreel::analysis
