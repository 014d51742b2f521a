#include "capture/preload/sieve.h"

#include <emmintrin.h>

#include <algorithm>

#include "capture/preload/guards.h"

namespace glreel::capture {
namespace {

constexpr std::size_t at_once = sizeof(__m128i);

__m128i load(const std::byte* bytes) { return _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes)); }

}  // namespace

void Sieve::close(std::size_t step) {
  const KeepErrno keep_errno;
  step_ = step;
  for (period_ = step; period_ < at_once;) period_ += step;
  // It runs on into the next period, so that a load may start anywhere in the first.
  mask_.assign(period_ + at_once, std::byte{0});
}

void Sieve::open(std::size_t start, std::size_t size) {
  for (; start < mask_.size(); start += step_)
    std::fill_n(&mask_[start], std::min(size, mask_.size() - start), std::byte{0xFF});
}

std::span<const std::byte> Sieve::pass(std::span<const std::byte> bytes) {
  const KeepErrno keep_errno;
  if (copy_.size() < bytes.size()) copy_.resize(bytes.size());
  // Locals, since the compiler has to assume that a store of bytes changes the members.
  std::byte* const copy = copy_.data();
  const std::byte* const mask = mask_.data();
  const std::size_t period = period_;
  std::size_t done = 0;
  std::size_t phase = 0;
  for (; done + at_once <= bytes.size(); done += at_once) {
    _mm_storeu_si128(reinterpret_cast<__m128i*>(copy + done), _mm_and_si128(load(&bytes[done]), load(mask + phase)));
    phase += at_once;
    if (phase >= period) phase -= period;
  }
  for (; done < bytes.size(); ++done, ++phase) copy[done] = bytes[done] & mask[phase];
  return {copy, bytes.size()};
}

}  // namespace glreel::capture
