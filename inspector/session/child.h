// Another run of this program.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

namespace glreel::session {

class Descriptor {
 public:
  /// Throws if the call that gave `number` has failed.
  explicit Descriptor(int number);
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();

  [[nodiscard]] int get() const { return number_; }

 private:
  int number_;
};

class Child {
 public:
  /// Each pair is a descriptor of this process, and the number that the child knows it by.
  Child(const std::vector<std::string>& arguments, const std::vector<std::pair<int, int>>& descriptors);
  Child(Child&&) = default;

  void signal(int number) const;
  /// It then gets little time while others want it.
  void give_way() const;
  /// As waitpid gives it.
  int wait();
  /// Nothing while it runs.
  std::optional<int> poll();

 private:
  std::optional<int> reap(int flags);

  pid_t id_ = 0;
  std::optional<int> status_;
};

}  // namespace glreel::session
