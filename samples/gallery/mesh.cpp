#include "samples/gallery/mesh.h"

namespace gallery {
namespace {

constexpr vec3 x_axis(1, 0, 0);
constexpr vec3 y_axis(0, 1, 0);
constexpr vec3 z_axis(0, 0, 1);

enum class Cells { all, even, odd };

// Adds a unit square of `side` by `side` cells, `height` from the origin along its normal.
void add_grid(Mesh& mesh, vec3 across, vec3 up, float height, int side, Cells cells = Cells::all) {
  const vec3 normal = glm::cross(across, up);
  for (int cell = 0; cell < side * side; ++cell) {
    const int column = cell % side;
    const int row = cell / side;
    if (cells == ((column + row) % 2 == 0 ? Cells::odd : Cells::even)) continue;
    for (const vec2 corner : {vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 0), vec2(1, 1), vec2(0, 1)}) {
      const vec2 texel = (vec2(column, row) + corner) / static_cast<float>(side);
      mesh.push_back({across * (texel.x - 0.5F) + up * (texel.y - 0.5F) + normal * height, normal, texel});
    }
  }
}

Mesh make_sheet(int side, Cells cells) {
  Mesh mesh;
  add_grid(mesh, x_axis, y_axis, 0, side, cells);
  return mesh;
}

Mesh make_box(int side) {
  Mesh mesh;
  for (const float sign : {-1.0F, 1.0F}) {
    add_grid(mesh, sign * y_axis, z_axis, 0.5F, side);
    add_grid(mesh, sign * z_axis, x_axis, 0.5F, side);
    add_grid(mesh, sign * x_axis, y_axis, 0.5F, side);
  }
  return mesh;
}

// A box blown up, which unlike a globe has no slivers at the poles.
Mesh make_ball() {
  Mesh mesh = make_box(4);
  for (Vertex& vertex : mesh) {
    vertex.normal = glm::normalize(vertex.position);
    vertex.position = vertex.normal / 2.0F;
  }
  return mesh;
}

}  // namespace

const Mesh& square() {
  static const Mesh mesh = make_sheet(1, Cells::all);
  return mesh;
}

const Mesh& box() {
  static const Mesh mesh = make_box(1);
  return mesh;
}

const Mesh& ball() {
  static const Mesh mesh = make_ball();
  return mesh;
}

const Mesh& chequers(bool is_light) {
  static const Mesh light = make_sheet(8, Cells::even);
  static const Mesh dark = make_sheet(8, Cells::odd);
  return is_light ? light : dark;
}

}  // namespace gallery
