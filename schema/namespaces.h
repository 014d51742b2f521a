// The kinds of GL object, each of which has names of its own.
#pragma once

#include <cstdint>

namespace glreel {

/// Shaders and programs share one.
enum class Namespace : std::uint8_t {
  texture,
  buffer,
  renderbuffer,
  sampler,
  program,
  assembly_program,
  /// Replay keeps their names, since any number may be used without asking for it.
  display_list,
  // These are not shared between contexts.
  framebuffer,
  vertex_array,
  query,
  transform_feedback,
  program_pipeline,
  fence,
  none,
};

constexpr bool is_shared(Namespace kind) { return kind < Namespace::framebuffer; }
/// For commands that say with an enumerant what kind of object they mean.
Namespace namespace_of(std::uint32_t kind);
/// As in "vertex array".
const char* name_of(Namespace kind);

}  // namespace glreel
