// What a diagnosis tells.
#pragma once

#include <exception>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "driver/image.h"
#include "inspector/diagnosis/kinds.h"
#include "schema/call.h"

namespace glreel::diagnosis {

/// 1 for each pixel of the presented picture that is meant.
using Mask = driver::Image<std::uint8_t>;

struct NamedDraw {
  std::size_t number = 0;
  Origin origin;
};

struct Finding {
  Kind kind = Kind::gl_error;
  bool is_bug = false;  // or else a note
  /// Nothing for what comes after the trace's last frame.
  std::optional<std::uint64_t> frame;
  Origin blamed;
  std::optional<NamedDraw> draw;
  /// `{other}` in the message stands for it.
  std::optional<NamedDraw> other;
  std::string message, fix;
  std::uint64_t pixels = 0;

  /// Whether its signs are gone when the fix is replayed; nothing if it was not.
  std::optional<bool> is_cured;
  /// The options of `glreel replay` that give the fixed frame, if there are such.
  std::vector<std::string> replay_options;
  std::set<Kind> effects;          // which it looks like as well
  std::size_t repeats = 0;         // other things that show signs of the same
  std::set<std::uint64_t> frames;  // all that were examined and show signs of it

  driver::ColorImage picture, fixed;
  Mask affected;
};

/// Draws about which something is not known that some rules need.
struct Unjudged {
  std::string reason;  // to follow "since"
  std::set<Kind> kinds;
  std::uint64_t frame = 0;         // the first that has such draws
  std::set<std::uint64_t> draws;   // in that
  std::set<std::uint64_t> frames;  // all that were examined and have some
};

struct Diagnosis {
  /// The kinds that no draw is unjudged for.
  [[nodiscard]] std::vector<Kind> checked() const;

  std::vector<std::uint64_t> frames;  // that were examined
  std::uint64_t draws = 0;            // in those
  std::vector<Finding> findings;      // worst first
  std::exception_ptr damage;          // to the trace, before which the findings lie
  std::vector<Unjudged> unjudged;
};

/// As in "3,5-9".
std::string list_numbers(const std::set<std::uint64_t>& numbers);
/// The frame in grey, with the affected pixels in magenta.
driver::ColorImage picture_of_affected(const Finding& finding);

}  // namespace glreel::diagnosis
