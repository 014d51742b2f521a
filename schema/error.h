// Failures that end a command. The message is one line for the user: the cause, then the next step.
#pragma once

#include <stdexcept>

namespace glreel {

class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The trace is good up to some point, and what came before that point has been used.
class Damage : public Error {
 public:
  using Error::Error;
};

}  // namespace glreel
