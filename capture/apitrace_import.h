// Turns an apitrace file into a trace, by recording apitrace's own player.
#pragma once

#include <filesystem>

namespace glreel::capture {

/// Throws Error, and then leaves `output` as it was.
void import_apitrace(const std::filesystem::path& input, const std::filesystem::path& output);

}  // namespace glreel::capture
