// A painter hides how meshes, matrices and colours reach GL, so that one scene serves both pipelines. It leaves depth,
// blending and culling to the scene.
#pragma once

#include "samples/gallery/mesh.h"

namespace gallery {

struct Paint {
  vec4 color{1};
  bool is_lit = true;
  GLuint texture = 0;
  // Drops fragments whose alpha is a half or less.
  bool is_cut_out = false;
};

class Painter {
 public:
  virtual ~Painter() = default;
  virtual void set_camera(const mat4& projection, const mat4& view) = 0;
  // Sets the place and the paint of whatever is drawn next.
  virtual void prepare(const mat4& model, const Paint& paint) = 0;
  // Points GL's vertex arrays at the mesh, ready for glDrawArrays.
  virtual void bind(const Mesh& mesh) = 0;
  virtual void submit(const Mesh& mesh) = 0;
};

// Each makes the process's one painter. Successive styles take turns at the ways in which real programs draw: immediate
// mode, display lists, client arrays or buffers; separate matrices or one product.
Painter& fixed_painter(unsigned style);
Painter& glsl_painter(unsigned style);

// Positions are attribute 0, normals 1 and texture coordinates 2.
GLuint make_program(const char* vertex_source, const char* fragment_source);

// Makes a buffer of the mesh's vertices, and leaves it bound.
inline GLuint make_buffer(const Mesh& mesh) {
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(mesh.size() * sizeof(Vertex)), mesh.data(), GL_STATIC_DRAW);
  return buffer;
}

}  // namespace gallery
