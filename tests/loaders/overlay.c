// A preload library that stands before glXSwapBuffers, as those that show a frame rate do.
#include <dlfcn.h>
#include <stdio.h>

void glXSwapBuffers(void* display, unsigned long drawable) {
  puts("overlay");
  ((void (*)(void*, unsigned long))dlsym(RTLD_NEXT, "glXSwapBuffers"))(display, drawable);
}
