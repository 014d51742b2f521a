// A worker process of the inspector's.
#pragma once

#include <filesystem>

namespace glreel::server {

/// Answers queries about the trace, on the descriptors that session/wire.h names, until the inspector goes.
void serve(const std::filesystem::path& trace);

}  // namespace glreel::server
