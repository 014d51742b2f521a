// GL rejects a call, and so ignores it.
#include "inspector/diagnosis/rules.h"
#include "schema/call_printer.h"
#include "schema/enum_names.h"

namespace glreel::diagnosis {
namespace {

/// A program that tries whether something works asks at once.
bool is_probe(const Scene& scene, const SceneCall& call) {
  constexpr std::uint64_t most_calls_between = 3;
  const auto read = std::ranges::upper_bound(scene.error_reads, call.origin.call);
  return read != scene.error_reads.end() && *read - call.origin.call <= most_calls_between && !call.is_in_block;
}

const char* advice_for(const SceneCall& call) {
  if (call.is_in_block)
    return call.call().command() == Command::glBegin ? "end the block before with glEnd."
                                                     : "make this call before glBegin or after glEnd.";
  if (call.call().command() == Command::glEnd) return "start the block with a glBegin that succeeds.";
  switch (call.error) {
    case GL_INVALID_ENUM: return "pass an enumerant that this call accepts.";
    case GL_INVALID_VALUE: return "pass numbers within the range that this call accepts.";
    case GL_INVALID_FRAMEBUFFER_OPERATION:
      return "make the framebuffer complete; glCheckFramebufferStatus says what it lacks.";
    case GL_STACK_OVERFLOW:
    case GL_STACK_UNDERFLOW: return "pair each push with one pop.";
    default: break;
  }
  const Family family = family_of(call.call().command());
  if (family == Family::uniform) return "set a uniform while its program is in use, with the call that fits its type.";
  return family == Family::use_program ? "the program did not link; print the logs of its shaders and of the link."
                                       : "check that what the call needs is bound, and is of the right kind.";
}

}  // namespace

void suspect_gl_error(const Case& known, Suspicions& found) {
  std::set<std::pair<Command, GLenum>> told;
  for (const SceneCall& call : known.scene.rejected) {
    const Command command = call.call().command();
    const std::string_view name = name_of(command);
    const bool has_own_kind =
        (call.matrix_mode != GL_NONE && (call.error == GL_STACK_OVERFLOW || call.error == GL_STACK_UNDERFLOW)) ||
        (call.error == GL_INVALID_VALUE && (name.starts_with("glFrustum") || name.starts_with("glOrtho")));
    if (has_own_kind || is_probe(known.scene, call) || !told.emplace(command, call.error).second) continue;
    const std::string text = to_string(call.call());
    found.push_back(
        {.kind = Kind::gl_error,
         .key = fmt::format("{} {}", name, call.error),
         .blamed = call.origin,
         .draw = call.draws_before,
         .message = fmt::format("GL rejects {}{} with {}, and ignores it.",
                                text.size() < 100 && text.find('\n') == std::string::npos ? text : name,
                                call.is_in_block ? " between glBegin and glEnd" : "", find_enum_name(call.error)),
         .fix = advice_for(call),
         .proof = Proof::stated});
  }
}

}  // namespace glreel::diagnosis
