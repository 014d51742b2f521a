// Tells, from its file, whether a program will load a preload library.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace glreel::capture {

/// The file that a shell would run.
std::optional<std::filesystem::path> find_program(const std::string& name);

/// A line for the user: why the program, or a script's interpreter, will not, and what to do. Nothing if it will, or if
/// its file does not say.
std::optional<std::string> obstacle_to_preloading(const std::filesystem::path& program);

}  // namespace glreel::capture
