// Needs no C library, so that it can be built statically and for 32 bits anywhere. It exits with 0.
void _start(void) {
#ifdef __x86_64__
  __asm__ volatile("syscall" : : "a"(60), "D"(0));
#else
  __asm__ volatile("int $0x80" : : "a"(1), "b"(0));
#endif
}
