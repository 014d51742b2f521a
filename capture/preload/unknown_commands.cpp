// A driver may be newer than the registry. Its extra functions have unknown types, so their wrappers are in assembly.
#include <mutex>
#include <string>

#include "capture/preload/current.h"
#include "capture/preload/lookup.h"
#include "capture/preload/record.h"

namespace glreel::capture {
namespace {

constexpr std::size_t wrapper_count = 1024;  // as in the assembly below
constexpr std::size_t wrapper_size = 16;

struct Unknown {
  std::string name;
  void* real = nullptr;
};

/// Never destroyed, because programs call GL from exit handlers.
std::array<Unknown, wrapper_count>& unknowns() {
  static auto* const all = new std::array<Unknown, wrapper_count>;
  return *all;
}

}  // namespace

extern "C" char marking_wrappers;

extern "C" __attribute__((used)) void* note_unknown_call(unsigned index) {
  const Unknown& unknown = unknowns().at(index);
  if (recording()) record_unsupported(unknown.name.c_str());
  return unknown.real;
}

void* marking_wrapper(const char* name, void* real) {
  static constinit std::mutex mutex;
  const KeepErrno keep_errno;
  const std::lock_guard lock(mutex);
  auto* slot =
      std::ranges::find_if(unknowns(), [name](const Unknown& known) { return !known.real || known.name == name; });
  if (slot == unknowns().end()) return real;
  if (!slot->real) *slot = {name, real};
  return &marking_wrappers + (slot - unknowns().begin()) * wrapper_size;
}

}  // namespace glreel::capture

// Each wrapper loads its index. The rest keeps every register that can hold an argument.
#ifdef __x86_64__
asm(R"(
    .text
    .balign 16
    .hidden marking_wrappers
    .globl marking_wrappers
marking_wrappers:
    .set .Lindex, 0
    .rept 1024
    endbr64
    movl $.Lindex, %r11d
    jmp .Lmark
    .balign 16
    .set .Lindex, .Lindex + 1
    .endr
.Lmark:
    .irp register, rdi, rsi, rdx, rcx, r8, r9
    pushq %\register
    .endr
    subq $136, %rsp
    .irp number, 0, 1, 2, 3, 4, 5, 6, 7
    movups %xmm\number, 16 * \number(%rsp)
    .endr
    movl %r11d, %edi
    call note_unknown_call
    .irp number, 0, 1, 2, 3, 4, 5, 6, 7
    movups 16 * \number(%rsp), %xmm\number
    .endr
    addq $136, %rsp
    .irp register, r9, r8, rcx, rdx, rsi, rdi
    popq %\register
    .endr
    jmp *%rax
)");
#else
asm(R"(
    .text
    .balign 16
    .hidden marking_wrappers
    .globl marking_wrappers
marking_wrappers:
    .set .Lindex, 0
    .rept 1024
    endbr32
    movl $.Lindex, %eax
    jmp .Lmark
    .balign 16
    .set .Lindex, .Lindex + 1
    .endr
.Lmark:
    subl $8, %esp
    pushl %eax
    call note_unknown_call
    addl $12, %esp
    jmp *%eax
)");
#endif
