// gl-error: GL ignores a call that it finds wrong, and says so only to a program that asks.
#include "samples/gallery/scene.h"

namespace gallery {
namespace {

// GL_ALPHA names a pixel format, so blending stays off and the glass is opaque.
void invalid_enum(const Stage& stage) {
  begin(stage);
  draw_world(stage);
  glEnable(stage.is_faulty ? GL_ALPHA : GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  draw_pane(stage, {0.6F, 1.5F, 3.2F}, yellow);
  glDisable(GL_BLEND);
  draw_hud(stage);
}

// The count is the start less the end, and so negative.
void invalid_value(const Stage& stage) {
  const GLint start = 0;
  const GLint end = vertex_count(ball());
  begin(stage);
  draw_world(stage);
  stage.painter.prepare(beside_props(stage), {yellow});
  stage.painter.bind(ball());
  glDrawArrays(GL_TRIANGLES, start, stage.is_faulty ? start - end : end - start);
  draw_hud(stage);
}

// Finds how many samples a renderbuffer can have by asking for too many, and reading the error.
void probe_samples() {
  GLuint renderbuffer = 0;
  glGenRenderbuffers(1, &renderbuffer);
  glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
  for (int samples = 128; samples > 1; samples /= 2) {
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, GL_RGBA8, 16, 16);
    if (glGetError() == GL_NO_ERROR) break;
  }
  glDeleteRenderbuffers(1, &renderbuffer);
}

void probe(const Stage& stage) {
  if (stage.frame == 0) probe_samples();
  draw_usual_frame(stage);
}

}  // namespace

Kind gl_error() {
  return {.name = "gl-error",
          .bugs = {{"", invalid_enum}, {"invalid-value", invalid_value, Route::blit}},
          .practices = {{"probe", probe}}};
}

}  // namespace gallery
