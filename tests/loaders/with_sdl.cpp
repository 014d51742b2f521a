// SDL 2, which opens GL privately. The program itself links no GL library, and looks up every function.
#include <SDL.h>
#include <SDL_opengl.h>

#define FROM_SDL(function, type) reinterpret_cast<type>(SDL_GL_GetProcAddress(#function))
#define glEnable FROM_SDL(glEnable, void (*)(GLenum))
#define glDisable FROM_SDL(glDisable, void (*)(GLenum))
#define glClear FROM_SDL(glClear, void (*)(GLbitfield))
#define glClearColor FROM_SDL(glClearColor, void (*)(GLfloat, GLfloat, GLfloat, GLfloat))
#define glScissor FROM_SDL(glScissor, void (*)(GLint, GLint, GLsizei, GLsizei))
#define glClearBufferfv FROM_SDL(glClearBufferfv, PFNGLCLEARBUFFERFVPROC)
#include "tests/loaders/bars.h"

int main() {
  SDL_Init(SDL_INIT_VIDEO);
  SDL_Window* window = SDL_CreateWindow("", 0, 0, side, side, SDL_WINDOW_OPENGL);
  if (!SDL_GL_CreateContext(window)) return 1;
  for (int frame = 0; frame < 3; ++frame) {
    draw_bar(frame);
    SDL_GL_SwapWindow(window);
  }
  SDL_Quit();
}
