// Copies the elements of interleaved arrays without what the program keeps between them.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace glreel::capture {

/// It keeps its memory, so that a draw allocates nothing unless it is the largest so far.
class Sieve {
 public:
  /// Starts a pattern that repeats after `step` bytes, and lets none of them through.
  void close(std::size_t step);
  /// Lets those bytes of each step through.
  void open(std::size_t start, std::size_t size);
  /// A copy that has zeros for all other bytes. It is valid until the next one is made.
  std::span<const std::byte> pass(std::span<const std::byte> bytes);

 private:
  std::size_t step_ = 0;
  std::size_t period_ = 0;  // whole steps, and no less than is copied at once
  std::vector<std::byte> mask_;
  std::vector<std::byte> copy_;
};

}  // namespace glreel::capture
