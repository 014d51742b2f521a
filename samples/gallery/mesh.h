// The gallery's shapes. Each is one unit wide, centred on the origin, and wound counter-clockwise.
#pragma once

#include <vector>

#include "samples/gallery/gl.h"

namespace gallery {

struct Vertex {
  vec3 position{};
  vec3 normal{};
  vec2 texel{};
};

// Three vertices to a triangle. Painters know a mesh by its address, so it must last as long as they do.
using Mesh = std::vector<Vertex>;

// Faces +z.
const Mesh& square();
// The face towards +z comes last.
const Mesh& box();
const Mesh& ball();
// Half of the squares of a chessboard that faces +z.
const Mesh& chequers(bool is_light);

inline GLsizei vertex_count(const Mesh& mesh) { return static_cast<GLsizei>(mesh.size()); }

}  // namespace gallery
