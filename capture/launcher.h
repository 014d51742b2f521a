// Runs a program under the preload library.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace glreel::capture {

struct Recording {
  int exit_status = 0;                        // 128 and the number of a signal that ended the program
  std::vector<std::filesystem::path> traces;  // one for each process that made a context
  bool has_write_failed = false;              // the writer has said why
};

/// Whether the 32-bit library was built. If not, an empty one takes its place.
bool can_record_32_bit_programs();
inline constexpr const char* way_to_32_bits = "install g++-multilib, and build glreel again";

/// Returns when the program has ended and its traces are complete. A file at `output` is replaced only if
/// `may_replace`, and only once the program makes a context. Throws Error if it cannot start, or `output` is
/// unwritable.
Recording record_program(const std::vector<std::string>& command, const std::filesystem::path& output,
                         bool may_replace);

}  // namespace glreel::capture
