// What every loader program draws, through whichever GL it has declared: in frame N a green bar N + 1 quarters wide.
#pragma once

inline constexpr int side = 64;

inline void draw_bar(int frame) {
  glDisable(GL_SCISSOR_TEST);
  glClearColor(1, 0, 0, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  glEnable(GL_SCISSOR_TEST);
  glScissor(0, 0, (frame + 1) * side / 4, side);
  // Beyond GL 1.1, so that loaders have to look it up.
  const GLfloat green[] = {0, 1, 0, 1};  // NOLINT(*-c-arrays)
  glClearBufferfv(GL_COLOR, 0, green);
}
