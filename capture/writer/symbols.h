// Finds the function, file and line of each site while the program runs, so that a rebuilt program cannot mislead.
// It does so on a thread of its own, since reading a large program's debug information can take seconds.
#pragma once

#include <elfutils/libdwfl.h>

#include <future>
#include <map>
#include <memory>

#include "capture/spool.h"
#include "schema/trace_writer.h"

namespace glreel::capture {

class Symbols {
 public:
  explicit Symbols(SiteTable& table) : table_(table) {}

  /// `module` is the path of a program or library, or empty.
  void add(const spool::NewSite& site, std::string module) { waiting_.emplace_back(site, std::move(module)); }
  /// Starts on the sites that were added, unless earlier ones are still being looked up.
  void proceed();
  /// The table may be read from here to the next proceed().
  void finish();

 private:
  struct Module {
    std::unique_ptr<Dwfl, decltype(&dwfl_end)> session{nullptr, dwfl_end};
    Dwfl_Module* code = nullptr;  // null if the file cannot be read
  };

  void look_up(const spool::NewSite& site, const std::string& module);
  Dwfl_Module* open(const std::string& path);
  Word position_of(const std::string& text);

  SiteTable& table_;
  std::map<std::string, Module> modules_;
  std::map<std::string, Word> positions_ = {{"", 0}};
  std::vector<std::pair<spool::NewSite, std::string>> waiting_;
  std::future<void> lookup_;  // last, so that its thread ends first
};

}  // namespace glreel::capture
