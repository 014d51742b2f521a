#include "inspector/illustration/overlays.h"

#include "inspector/diagnosis/collisions.h"
#include "inspector/illustration/contours.h"
#include "inspector/illustration/ramps.h"
#include "schema/call_printer.h"

namespace glreel::illustration {
namespace {

using namespace diagnosis;

constexpr driver::Rgba green = {64, 200, 120, 215};
constexpr driver::Rgba red = {255, 64, 96, 225};
constexpr driver::Rgba amber = {255, 176, 48, 225};
constexpr driver::Rgba blue = {70, 110, 190, 225};
constexpr driver::Rgba veil = {10, 11, 14, 170};

/// What of a target's drawing shows at some position.
struct Shown {
  Shown(const Subject& subject, Position position) : subject(subject), last_step(subject.outline.index_of(position)) {
    const std::size_t last_draw = position ? position->draw : subject.scene.draws.size();
    for (const SceneClear& clear : subject.scene.clears) {
      if (clear.draws_before <= last_draw && !clear.scissor && (clear.reached & GL_COLOR_BUFFER_BIT) != 0 &&
          subject.scene.passes[clear.pass].name == subject.pass().name)
        first_draw = clear.draws_before;
    }
  }

  [[nodiscard]] bool has(std::size_t draw, std::uint64_t primitive) const {
    return draw >= first_draw && subject.step_of(draw, primitive) <= last_step;
  }
  [[nodiscard]] bool has(const Layer& layer) const { return has(layer.draw, layer.primitive); }
  /// The last that has left its colour; null if none has.
  [[nodiscard]] const Layer* top_of(Layers layers) const {
    const auto top = std::find_if(layers.rbegin(), layers.rend(), [this](const Layer& layer) {
      const bool paints = subject.scene.draws[layer.draw].writes_color || subject.pass().target.color_buffer == GL_NONE;
      return layer.has_passed && paints && has(layer);
    });
    return top == layers.rend() ? nullptr : &*top;
  }

  const Subject& subject;
  std::uint64_t last_step;
  std::size_t first_draw = 0;
};

Overlay veiled(int width, int height) {
  Overlay overlay{{width, height}};
  std::ranges::fill(overlay.image.pixels, veil);
  return overlay;
}

/// Gives each key the number of the target's pixels that have its colour.
void add_counted_keys(Overlay& overlay, int stride, std::initializer_list<Overlay::Key> keys) {
  for (const Overlay::Key& key : keys) {
    const auto count = std::ranges::count(overlay.image.pixels, key.color) * stride * stride;
    overlay.keys.push_back({key.color, fmt::format("{}: {}", key.label, fmt::group_digits(count))});
  }
}

Overlay with_values(const LayerImage& image, const char* name) {
  Overlay overlay = veiled(image.width(), image.height());
  overlay.values = {image.width(), image.height()};
  overlay.value_name = name;
  overlay.has_ramp = true;
  return overlay;
}

/// Each draw has an equal share of the ramp, so that one large mesh does not squeeze the rest into one colour.
Overlay order_overlay(const Shown& shown) {
  const Subject& subject = shown.subject;
  std::vector<std::size_t> draws;
  for (std::size_t draw = shown.first_draw; draw < subject.scene.draws.size(); ++draw) {
    if (subject.has(subject.scene.draws[draw])) draws.push_back(draw);
  }
  Overlay overlay = with_values(subject.layers, "draw");
  if (draws.empty()) return veiled(1, 1);
  const auto place_of = [&](std::size_t draw, std::uint64_t step) {
    const auto& starts = subject.outline.starts;
    return static_cast<double>(std::ranges::lower_bound(draws, draw) - draws.begin()) +
           static_cast<double>(step - starts[draw]) / static_cast<double>(starts[draw + 1] - starts[draw]);
  };
  const double last = place_of(draws.back(), subject.outline.starts[draws.back() + 1] - 1);
  for (std::size_t pixel = 0; pixel < subject.layers.size(); ++pixel) {
    const Layer* top = shown.top_of(subject.layers.at(pixel));
    if (!top) continue;
    overlay.image.pixels[pixel] =
        color_on(heat_ramp, place_of(top->draw, subject.step_of(top->draw, top->primitive)) / last);
    overlay.values.pixels[pixel] = top->draw + 1;
  }
  overlay.keys = {{{}, fmt::format("first (draw {})", draws.front())},
                  {{}, fmt::format("last (draw {})", draws.back())}};
  return overlay;
}

Overlay overdraw_overlay(const Shown& shown) {
  constexpr std::uint32_t least_top = 6;
  constexpr std::uint32_t most_top = 32;
  const LayerImage& image = shown.subject.layers;
  Overlay overlay = with_values(image, "fragments:");
  std::uint32_t top = least_top;
  for (std::size_t pixel = 0; pixel < image.size(); ++pixel) {
    const auto count = static_cast<std::uint32_t>(std::ranges::count_if(
        image.at(pixel), [&shown](const Layer& layer) { return layer.is_rasterised() && shown.has(layer); }));
    overlay.values.pixels[pixel] = count + 1;
    top = std::clamp(count, top, most_top);
  }
  for (std::size_t pixel = 0; pixel < image.size(); ++pixel) {
    const std::uint32_t count = overlay.values.pixels[pixel] - 1;
    if (count > 0) overlay.image.pixels[pixel] = color_on(heat_ramp, (count - 1.0) / (top - 1));
  }
  overlay.keys = {{{}, "1 fragment"}, {{}, fmt::format("{}{}", top, top == most_top ? " or more" : "")}};
  return overlay;
}

Overlay back_face_overlay(const Shown& shown) {
  const Subject& subject = shown.subject;
  Overlay overlay = veiled(subject.layers.width(), subject.layers.height());
  for (std::size_t pixel = 0; pixel < subject.layers.size(); ++pixel) {
    const Layers layers = subject.layers.at(pixel);
    const Layer* top = shown.top_of(layers);
    const bool lacks_nearer = std::ranges::any_of(layers, [&](const Layer& layer) {
      return layer.is_culled && layer.beyond == 0 && shown.has(layer) &&
             (!top || (are_comparable(subject.scene, layer, *top) && is_clearly_nearer(subject.scene, layer, *top)));
    });
    if (top) overlay.image.pixels[pixel] = top->faces_back ? red : blue;
    if (lacks_nearer) overlay.image.pixels[pixel] = amber;
  }
  add_counted_keys(overlay, subject.layers.stride(), {{blue, "front"}, {red, "back"}, {amber, "nearest face culled"}});
  return overlay;
}

Overlay z_fighting_overlay(const Subject& subject) {
  const Case known(subject.scene);
  const auto own =
      std::ranges::find(known.images, subject.pass().name, [](const LayerImage& image) { return image.target().name; });
  Overlay overlay = own == known.images.end() ? veiled(1, 1) : veiled(own->width(), own->height());
  find_collisions(known, [&](const LayerImage& image, std::size_t pixel, const Collision& collision) {
    if (image.target().name == subject.pass().name) overlay.image.pixels[pixel] = collision.are_separate ? amber : red;
  });
  add_counted_keys(overlay, own == known.images.end() ? 1 : own->stride(),
                   {{red, "in one plane"}, {amber, "too close for the buffer"}});
  return overlay;
}

Overlay wireframe_overlay(const Shown& shown, Position position) {
  constexpr driver::Rgba earlier = {225, 230, 238, 190};
  constexpr driver::Rgba current = {120, 200, 255, 255};
  const Subject& subject = shown.subject;
  const driver::Target& target = subject.pass().target;
  // Finer than a small target, which is mostly shown enlarged.
  const int scale = std::clamp(900 / std::max({target.width, target.height, 1}), 1, 4);
  Overlay overlay = veiled(target.width * scale, target.height * scale);
  for (std::size_t draw = shown.first_draw; draw < subject.scene.draws.size(); ++draw) {
    const Positions& positions = subject.scene.draws[draw].positions;
    if (!subject.has(subject.scene.draws[draw]) || !shown.has(draw, 0)) continue;
    positions.for_each_primitive([&](const Positions::Primitive& primitive) {
      if (!shown.has(draw, primitive.number)) return;
      draw_contour(overlay.image, contour_of(positions, primitive, target.height), static_cast<float>(scale),
                   position && position->draw == draw ? current : earlier);
    });
  }
  overlay.keys = {{earlier, "all edges, hidden and culled ones too"}};
  if (position) overlay.keys.push_back({current, "this draw"});
  return overlay;
}

}  // namespace

Overlay make_overlay(OverlayKind kind, const Subject& subject, Position position) {
  const Shown shown(subject, position);
  switch (kind) {
    case OverlayKind::wireframe: return wireframe_overlay(shown, position);
    case OverlayKind::back_faces: return back_face_overlay(shown);
    case OverlayKind::overdraw: return overdraw_overlay(shown);
    case OverlayKind::order: return order_overlay(shown);
    case OverlayKind::z_fighting: return z_fighting_overlay(subject);
    default: return {};
  }
}

Overlay depth_test_overlay(const analysis::Mask& tested, const analysis::Mask& passed) {
  Overlay overlay = veiled(tested.width, tested.height);
  for (std::size_t pixel = 0; pixel < std::min(tested.pixels.size(), passed.pixels.size()); ++pixel) {
    if (tested.pixels[pixel] != 0) overlay.image.pixels[pixel] = passed.pixels[pixel] != 0 ? green : red;
  }
  add_counted_keys(overlay, 1, {{green, "pass"}, {red, "fail"}});
  return overlay;
}

}  // namespace glreel::illustration
