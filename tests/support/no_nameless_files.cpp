// A preload library under which no file system has O_TMPFILE, as NFS and FAT do not.
#include <linux/fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

extern "C" __attribute__((visibility("default"))) long open(const char* path, int flags, unsigned mode) {
  if ((flags & O_TMPFILE) != O_TMPFILE) return syscall(SYS_open, path, flags, mode);
  errno = EOPNOTSUPP;
  return -1;
}
