#include "cli/commands.h"
namespace glreel::cli { void add_inspect(CLI::App&, Action&) {} }
