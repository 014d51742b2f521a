// A stack overflows or underflows, or it or its matrix grows from frame to frame.
#include "inspector/diagnosis/rules.h"

namespace glreel::diagnosis {
namespace {

constexpr std::array<GLenum, 2> modes = {GL_MODELVIEW, GL_PROJECTION};

const char* stack_name(GLenum mode) {
  return mode == GL_PROJECTION ? "projection" : (mode == GL_TEXTURE ? "texture" : "modelview");
}

Suspicion about(const Case& known, GLenum mode, const SceneCall& call, std::string message, std::string fix) {
  const std::size_t draw = call.draws_before < known.scene.draws.size() ? call.draws_before : 0;
  return {.kind = Kind::matrix_stack,
          .key = stack_name(mode),
          .blamed = call.origin,
          .draw = draw,
          .draws = known.draws_where([](const SceneDraw& /*draw*/) { return true; }),
          .message = std::move(message),
          .fix = std::move(fix),
          .proof = Proof::stated};
}

/// Whether doing it again and again only ever turns things round an axis.
bool is_pure_turn(const glm::dmat4& step) {
  const auto placement = placement_of(step);
  if (!placement || glm::distance(glm::abs(placement->scale), glm::dvec3(1)) > 1e-4) return false;
  const double drift = placement->angle > 1e-3 ? std::abs(glm::dot(placement->position, placement->axis))
                                               : glm::length(placement->position);
  return drift < 1e-4 * (1 + glm::length(placement->position));
}

std::optional<Suspicion> suspect_growth(const Case& known, std::size_t stack) {
  const Scene& scene = known.scene;
  const GLenum mode = modes.at(stack);
  std::vector<const SceneCall*> pushes;
  const SceneCall* lasting = nullptr;  // a change that no pop or load undoes
  bool is_reset = false;
  for (const SceneCall& call : scene.matrix_calls) {
    const Family family = call.matrix_mode == mode ? family_of(call.call().command()) : Family::other;
    if (family == Family::push_matrix) pushes.push_back(&call);
    if (family == Family::pop_matrix && !pushes.empty()) pushes.pop_back();
    if (family == Family::multiply_matrix && pushes.empty() && !lasting) lasting = &call;
    is_reset |= family == Family::load_matrix && pushes.empty();
  }
  const int growth = scene.stacks_after->depths.at(stack) - scene.stacks_before->depths.at(stack);
  if (growth > 0 && !pushes.empty()) {
    return about(
        known, mode, *pushes.back(),
        fmt::format(
            "The {} stack grows by {} in each frame, since a glPushMatrix has no glPopMatrix, and will overflow.",
            stack_name(mode), growth),
        "pair each glPushMatrix with a glPopMatrix, on every path through the code.");
  }
  const glm::dmat4 before = scene.stacks_before->tops.at(stack);
  const glm::dmat4 after = scene.stacks_after->tops.at(stack);
  if (is_reset || !lasting || (glm::determinant(before) != 0 && is_pure_turn(glm::inverse(before) * after)))
    return std::nullopt;
  Suspicion suspicion =
      about(known, mode, *lasting,
            fmt::format("The {} matrix is never reset, so what each frame does to it adds up.", stack_name(mode)),
            "call glLoadIdentity first, or put glPushMatrix and glPopMatrix around it.");
  // A camera that creeps forward on purpose moves by little, beside the size of what it looks at.
  const auto step = placement_of(glm::inverse(before) * after);
  const double size = known.things.empty() ? 0 : std::ranges::max(known.things, {}, &Thing::size).size();
  suspicion.is_note =
      step && glm::distance(step->scale, glm::dvec3(1)) < 1e-3 && glm::length(step->position) < size / 200;
  return suspicion;
}

}  // namespace

void suspect_matrix_stack(const Case& known, Suspicions& found) {
  for (const SceneCall& call : known.scene.rejected) {
    if (call.matrix_mode == GL_NONE || (call.error != GL_STACK_OVERFLOW && call.error != GL_STACK_UNDERFLOW)) continue;
    const bool overflows = call.error == GL_STACK_OVERFLOW;
    return found.push_back(about(known, call.matrix_mode, call,
                                 fmt::format("The {} stack is {}, so GL ignores this {}.", stack_name(call.matrix_mode),
                                             overflows ? "full" : "at its bottom", name_of(call.call().command())),
                                 "pair each glPushMatrix with one glPopMatrix, under the same glMatrixMode."));
  }
  if (!known.scene.stacks_before || !known.scene.stacks_after || known.scene.draws.empty() ||
      known.scene.matrix_calls.size() >= most_noted_calls)
    return;
  for (std::size_t stack = 0; stack < modes.size(); ++stack) {
    if (auto suspicion = suspect_growth(known, stack)) found.emplace_back(std::move(*suspicion)).must_persist = true;
  }
}

}  // namespace glreel::diagnosis
