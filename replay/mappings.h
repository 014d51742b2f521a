// A trace holds only what changed in a mapping, so the rest has to be there. GL promises that of a write-only one too,
// but Mesa's threaded drivers may hand out a fresh copy unless they are asked for read access.
#pragma once

#include "driver/errors.h"

namespace glreel::replay {

/// `readable` is the access to try first, which the buffer's storage may refuse.
template <typename Map>
void map_with_contents(const driver::Features& features, GLbitfield access, GLbitfield readable, Map map) {
  if (readable != access) {
    const driver::ErrorWatch watch(features);
    if (map(readable)) return;
  }
  map(access);
}

template <typename Map>
void map_whole(const driver::Features& features, GLenum access, Map map) {
  map_with_contents(features, access, access == GL_WRITE_ONLY && !features.is_es ? GL_READ_WRITE : access, map);
}

template <typename Map>
void map_range(const driver::Features& features, GLbitfield access, Map map) {
  const bool keeps_contents = (access & ~GL_MAP_FLUSH_EXPLICIT_BIT) == GL_MAP_WRITE_BIT;
  map_with_contents(features, access, keeps_contents ? access | GL_MAP_READ_BIT : access, map);
}

}  // namespace glreel::replay
