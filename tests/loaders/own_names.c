// A library that has things of its own under GL's names, and with HOST a program that uses it: linked, or by the path
// that it is given. It prints what it finds.
#include <dlfcn.h>
#include <stdio.h>

#ifdef HOST
#ifdef LINKED
extern int (*glCreateProgram)(void);
#endif

int main(int argc, char** argv) {
  void* library = argc > 1 ? dlopen(argv[1], RTLD_LAZY) : RTLD_DEFAULT;
  ((void (*)(void))dlsym(library, "report"))();
  printf("%d\n", ((int (*)(void))dlsym(library, "eglGetError"))());
#ifdef LINKED
  printf("%d\n", glCreateProgram());
#endif
}
#else
static int seven(void) { return 7; }

void (*glGenBuffers)(int, unsigned*);
void (*glXSwapBuffers)(void*, unsigned long);
int (*glCreateProgram)(void) = seven;
void* const table[] = {&glGenBuffers};
__attribute__((weak)) void glFlush(void);

int eglGetError(void) { return 42; }

static int was_null;

__attribute__((constructor)) static void load(void) {
  was_null = !glGenBuffers && !glXSwapBuffers && !glFlush;
  void* (*find)(const char*) = dlsym(dlopen("libGL.so.1", RTLD_LAZY), "glXGetProcAddressARB");
  glGenBuffers = find("glGenBuffers");
  glXSwapBuffers = find("glXSwapBuffers");
}

void report(void) {
  glGenBuffers(0, NULL);
  printf("%d %d %d %d\n", was_null, table[0] == &glGenBuffers, glCreateProgram(), eglGetError());
}
#endif
