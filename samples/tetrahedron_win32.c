// The lit tetrahedron as a Win32 program that uses WGL. Record it with: glreel record -- wine tetrahedron_win32.exe
// It runs until its window is closed, or for as many frames as its one argument says.
#include <GL/gl.h>
#include <stdlib.h>
#include <windows.h>

enum { SIDE = 400 };

static LRESULT CALLBACK on_message(HWND window, UINT message, WPARAM word, LPARAM value) {
  if (message != WM_CLOSE) return DefWindowProcA(window, message, word, value);
  PostQuitMessage(0);
  return 0;
}

static HDC open_window(void) {
  const WNDCLASSA kind = {.style = CS_OWNDC, .lpfnWndProc = on_message, .lpszClassName = "tetrahedron"};
  const PIXELFORMATDESCRIPTOR format = {.nSize = sizeof format,
                                        .nVersion = 1,
                                        .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
                                        .iPixelType = PFD_TYPE_RGBA,
                                        .cColorBits = 24,
                                        .cDepthBits = 16};
  const DWORD style = WS_CAPTION | WS_SYSMENU | WS_VISIBLE;
  RECT frame = {0, 0, SIDE, SIDE};
  AdjustWindowRect(&frame, style, FALSE);
  RegisterClassA(&kind);
  HDC device = GetDC(CreateWindowA(kind.lpszClassName, "Tetrahedron", style, 40, 40, frame.right - frame.left,
                                   frame.bottom - frame.top, NULL, NULL, NULL, NULL));
  if (!SetPixelFormat(device, ChoosePixelFormat(device, &format), &format)) return NULL;
  return wglMakeCurrent(device, wglCreateContext(device)) ? device : NULL;
}

static void set_up(void) {
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);
  glEnable(GL_LIGHTING);
  glEnable(GL_LIGHT0);
  glShadeModel(GL_FLAT);
  glLightfv(GL_LIGHT0, GL_POSITION, (GLfloat[]){0.5F, 0.8F, 1, 0});
  glMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, (GLfloat[]){0.3F, 0.85F, 0.6F, 1});
  glClearColor(0.09F, 0.10F, 0.13F, 1);
  glMatrixMode(GL_PROJECTION);
  glFrustum(-0.7, 0.7, -0.7, 0.7, 2, 12);
  glMatrixMode(GL_MODELVIEW);
}

static void draw(int frame) {
  static const GLfloat corners[4][3] = {{1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}, {1, 1, 1}};
  // Three corners, then the one that the face looks away from.
  static const int faces[4][4] = {{0, 1, 3, 2}, {0, 3, 2, 1}, {1, 2, 3, 0}, {0, 2, 1, 3}};
  const GLfloat to_normal = -0.57735026F;
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glLoadIdentity();
  glTranslatef(0, 0, -6);
  glRotatef((GLfloat)(20 + 2 * frame), 0.3F, 1, 0);
  glBegin(GL_TRIANGLES);
  for (int face = 0; face < 4; ++face) {
    const GLfloat* behind = corners[faces[face][3]];
    glNormal3f(to_normal * behind[0], to_normal * behind[1], to_normal * behind[2]);
    for (int corner = 0; corner < 3; ++corner) glVertex3fv(corners[faces[face][corner]]);
  }
  glEnd();
}

int main(int argc, char** argv) {
  HDC device = open_window();
  if (!device) return EXIT_FAILURE;
  set_up();
  for (int frame = 0; argc < 2 || frame < atoi(argv[1]); ++frame) {
    for (MSG message; PeekMessageA(&message, NULL, 0, 0, PM_REMOVE); DispatchMessageA(&message)) {
      if (message.message == WM_QUIT) return EXIT_SUCCESS;
    }
    draw(frame);
    SwapBuffers(device);
  }
  return EXIT_SUCCESS;
}
