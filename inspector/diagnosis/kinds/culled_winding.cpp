// The nearest face of a thing is culled, and nothing stands in for it.
#include "inspector/diagnosis/rules.h"

namespace glreel::diagnosis {
namespace {

struct Loss {
  Evidence evidence;
  std::uint64_t facing_away = 0;  // pixels whose face has normals that point away from the eye
  std::uint64_t facing_eye = 0;
  std::uint64_t pixels = 0;
  std::uint64_t drawn = 0;  // pixels of the thing's faces that are not culled
};

/// The nearest culled layer, if no face is drawn at its depth or before it.
const Layer* lost_face(const Case& known, Layers layers) {
  const Layer* nearest = nullptr;
  for (const Layer& layer : layers) {
    const bool counts = layer.is_culled && layer.beyond == 0 && !layer.is_erased && known.draw_of(layer).writes_color;
    if (counts && (!nearest || layer.distance < nearest->distance)) nearest = &layer;
  }
  if (!nearest || known.draw_of(*nearest).blending == Blending::commutative) return nullptr;
  const bool is_covered = std::ranges::any_of(layers, [&](const Layer& layer) {
    if (!layer.is_rasterised() || !known.draw_of(layer).writes_color) return false;
    if (!are_comparable(known.scene, layer, *nearest))
      return &layer > nearest && layer.has_passed && known.draw_of(layer).is_opaque();
    // Flat things that are not tested lie on top of what came before.
    const bool is_under = !known.draw_of(*nearest).tests_depth && layer.draw < nearest->draw &&
                          !known.draw_of(layer).is_perspective && layer.slope < 1e-7;
    return !is_under && !is_clearly_nearer(known.scene, *nearest, layer);
  });
  return is_covered ? nullptr : nearest;
}

/// Positive if the normals that the program gave face the eye; 0 if it gave none that can be used.
double lit_side(const SceneDraw& draw, const Layer& layer) {
  if (!draw.is_lit || draw.normals.size() != draw.points.size() || draw.positions.run_sizes.size() != 1) return 0;
  std::vector<std::uint32_t> corners;
  draw.positions.topology.corners(draw.positions.run_sizes[0], layer.primitive, corners);
  const glm::vec3 normal = glm::transpose(glm::inverse(glm::mat3(draw.modelview))) * draw.normals[corners[0]];
  const glm::dvec3 face = normal_of(draw, corners);
  return glm::dot(face, glm::dvec3(normal)) *
         glm::dot(face, draw.is_perspective ? -glm::dvec3(draw.points[corners[0]]) : glm::dvec3(0, 0, 1));
}

void explain(const SceneDraw& draw, const Shape& shape, Suspicion& suspicion) {
  const RasterState& raster = draw.positions.raster;
  if (shape.has_mixed_winding) {
    suspicion.message =
        "Some faces that look at the camera are culled: their corners run the other way round than their neighbours'.";
    suspicion.fix = "list the corners of every face anticlockwise, as seen from outside.";
  } else if (draw.is_fixed_function && glm::determinant(glm::mat3(draw.modelview)) < 0 && raster.front_face == GL_CCW) {
    suspicion.message =
        "The modelview matrix mirrors, which turns the winding round, so the faces that look at the camera are culled.";
    suspicion.fix = "call glFrontFace(GL_CW) while the mirrored transform is in force.";
    suspicion.blamed = draw.setters.modelview.value_or(suspicion.blamed);
  } else if (raster.culled_face != GL_BACK || raster.front_face != GL_CCW) {
    suspicion.message = fmt::format("{} is in force, so the faces that look at the camera are culled.",
                                    raster.culled_face != GL_BACK ? "glCullFace(GL_FRONT)" : "glFrontFace(GL_CW)");
    suspicion.fix = "set glCullFace(GL_BACK) and glFrontFace(GL_CCW) again before this is drawn.";
    suspicion.blamed =
        (raster.culled_face != GL_BACK ? draw.setters.culling : draw.setters.front_face).value_or(suspicion.blamed);
  } else {
    suspicion.message = "The faces that look at the camera come out clockwise on the screen, and are culled.";
    suspicion.fix = "list their corners the other way round, or, if a matrix mirrors them, call glFrontFace(GL_CW).";
  }
}

std::map<const Thing*, Loss> find_losses(const Case& known) {
  std::map<const Thing*, Loss> losses;
  known.for_each_pixel([&](const LayerImage& image, std::size_t pixel, Layers layers) {
    const Layer* lost = lost_face(known, layers);
    if (!lost) return;
    Loss& loss = losses[&known.thing_of(lost->draw)];
    loss.evidence.mark(image, pixel);
    ++loss.pixels;
    const double side = pixel % 7 == 0 ? lit_side(known.draw_of(*lost), *lost) : 0;
    loss.facing_away += side < 0 ? 1 : 0;
    loss.facing_eye += side > 0 ? 1 : 0;
  });
  known.for_each_pixel([&](const LayerImage& /*image*/, std::size_t /*pixel*/, Layers layers) {
    for (const Layer& layer : losses.empty() ? Layers() : layers) {
      if (const auto loss = losses.find(&known.thing_of(layer.draw)); loss != losses.end())
        loss->second.drawn += layer.is_culled ? 0 : 1;
    }
  });
  return losses;
}

}  // namespace

void suspect_culled_winding(const Case& known, Suspicions& found) {
  const Scene& scene = known.scene;
  for (auto& [thing, loss] : find_losses(known)) {
    if (loss.evidence.solid_count() == 0 || loss.facing_away > loss.facing_eye) continue;
    const SceneDraw& draw = scene.draws[thing->first];
    const Shape shape = shape_of(scene, *thing);
    // A sheet, such as a terrain, has little of itself behind its near side.
    const bool is_sheet = !shape.is_closed && loss.drawn * 8 < loss.pixels;
    // A room is looked into, and an outline is a shell around its model.
    const bool holds_something =
        !is_sheet && !shape.is_flat && std::ranges::any_of(known.things, [&, thing = thing](const Thing& other) {
          return scene.draws[other.first].space == draw.space && scene.draws[other.first].pass == draw.pass &&
                 lies_inside(other, *thing);
        });
    const bool is_plain = shape.is_closed || shape.has_mixed_winding || loss.facing_eye > 0;
    if ((holds_something && !shape.has_mixed_winding) || (!is_plain && !is_sheet)) continue;
    Suspicion suspicion{.kind = Kind::culled_winding,
                        .key = is_plain ? "" : thing->key,
                        .blamed = draw.summary.origin,
                        .draw = thing->first,
                        .draws = draws_of(*thing),
                        .evidence = std::move(loss.evidence),
                        .remedy = {"cull=off" + at_draws(draws_of(*thing))},
                        .must_persist = !is_plain};
    explain(draw, shape, suspicion);
    suspicion.topic = suspicion.message;
    found.push_back(std::move(suspicion));
  }
}

}  // namespace glreel::diagnosis
