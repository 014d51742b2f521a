// Finds the function, file and line of each site while the program runs, so that a rebuilt program cannot mislead.
#pragma once

#include <elfutils/libdwfl.h>

#include <map>
#include <memory>

#include "capture/spool.h"
#include "schema/trace_writer.h"

namespace glreel::capture {

class Symbols {
 public:
  explicit Symbols(SiteTable& table) : table_(table) {}

  /// `module` is the path of a program or library, or empty.
  void add(const spool::NewSite& site, const std::string& module);

 private:
  struct Module {
    std::unique_ptr<Dwfl, decltype(&dwfl_end)> session{nullptr, dwfl_end};
    Dwfl_Module* code = nullptr;  // null if the file cannot be read
  };

  Dwfl_Module* open(const std::string& path);
  Word position_of(const std::string& text);

  SiteTable& table_;
  std::map<std::string, Module> modules_;
  std::map<std::string, Word> positions_ = {{"", 0}};
};

}  // namespace glreel::capture
