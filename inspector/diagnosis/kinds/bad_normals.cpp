// Lit geometry has no normals of its own, or has them at the wrong length.
#include "inspector/diagnosis/rules.h"

namespace glreel::diagnosis {
namespace {

struct Survey {
  std::set<std::array<float, 3>> distinct;  // a few of them
  bool has_own = false;
  double area = 0;
  double wrong_length = 1;  // in eye space; the furthest from 1
};

Survey survey_normals(const Scene& scene, const Thing& thing) {
  Survey survey;
  for (const SceneDraw& draw : std::span(scene.draws).subspan(thing.first, thing.end - thing.first)) {
    if (draw.normals.empty() || !draw.writes_color || !draw.positions.follows_input()) return {};
    const glm::mat3 to_eye = glm::transpose(glm::inverse(glm::mat3(draw.modelview)));
    survey.has_own |= draw.has_own_normals;
    draw.positions.for_each_primitive([&](const Positions::Primitive& primitive) {
      if (primitive.corners.size() < 3 || primitive.instance > 0) return;
      const glm::vec3 given = draw.normals[primitive.corners[0]];
      const glm::dvec3 normal = to_eye * given;
      const glm::dvec3 face = normal_of(draw, primitive.corners);
      if (survey.distinct.size() < 3) survey.distinct.insert({given.x, given.y, given.z});
      survey.area += glm::length(face);
      const double length = glm::length(normal);
      if (draw.is_lit && !draw.normalizes && length > 0 &&
          std::abs(std::log(length)) > std::abs(std::log(survey.wrong_length)))
        survey.wrong_length = length;
    });
  }
  return survey;
}

bool lacks_normals(const Scene& scene, const Thing& thing, const Survey& survey) {
  const SceneDraw& draw = scene.draws[thing.first];
  // Seen from inside, one normal gives a glow that moves with the light, which tunnels use on purpose.
  const bool holds_eye = draw.is_perspective && lies_inside({.box = {glm::dvec3(0), glm::dvec3(0)}}, thing);
  if (survey.distinct.size() != 1 || holds_eye) return false;
  // Grass and leaves are given one normal on purpose, and just before they are drawn.
  const bool is_inherited =
      !survey.has_own &&
      (!draw.setters.normal ||
       (thing.first > 0 && draw.setters.normal->call <= scene.draws[thing.first - 1].summary.origin.call));
  const Shape shape = shape_of(scene, thing);
  return !shape.is_flat && (is_inherited || shape.is_closed);
}

}  // namespace

void suspect_bad_normals(const Case& known, Suspicions& found) {
  const Scene& scene = known.scene;
  Suspicion missing{.kind = Kind::bad_normals, .key = "missing", .proof = Proof::visibility};
  Suspicion scaled{.kind = Kind::bad_normals, .key = "scaled"};
  for (const Thing& thing : known.things) {
    const Survey survey = survey_normals(scene, thing);
    if (!(survey.area > 0)) continue;
    const SceneDraw& draw = scene.draws[thing.first];
    const bool lacks = lacks_normals(scene, thing, survey);
    const bool is_scaled = survey.wrong_length > 1.3 || survey.wrong_length < 0.77;
    if (!lacks && !is_scaled) continue;
    Suspicion& suspicion = lacks ? missing : scaled;
    suspicion.draws.merge(draws_of(thing));
    if (!suspicion.message.empty()) continue;
    suspicion.draw = thing.first;
    suspicion.blamed = draw.summary.origin;
    const auto [x, y, z] = *survey.distinct.begin();
    suspicion.message =
        lacks ? fmt::format("The object is lit but has no normals of its own: all its faces have ({}, {}, {}).",
                            figure(x), figure(y), figure(z))
              : fmt::format("The normals reach the lights at a length of {}, not 1, so the object is too {}.",
                            figure(survey.wrong_length), survey.wrong_length > 1 ? "bright" : "dark");
  }
  missing.fix = "give each face or vertex its normal, and enable the array if they come from one.";
  scaled.fix = "call glEnable(GL_NORMALIZE), since scaling an object scales its normals too.";
  scaled.remedy = {"normalize=on" + at_draws(scaled.draws)};
  for (Suspicion* suspicion : {&missing, &scaled}) {
    if (!suspicion->draws.empty()) found.push_back(std::move(*suspicion));
  }
}

}  // namespace glreel::diagnosis
