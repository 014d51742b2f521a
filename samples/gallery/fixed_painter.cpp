// The fixed-function painter.
#include <cstdint>
#include <map>

#include "samples/gallery/painter.h"

namespace gallery {
namespace {

enum class Feed { immediate, display_lists, client_arrays, buffers, count };

void set_enabled(GLenum capability, bool is_on) { (is_on ? glEnable : glDisable)(capability); }

void send_vertices(const Mesh& mesh) {
  glBegin(GL_TRIANGLES);
  for (const Vertex& vertex : mesh) {
    glNormal3fv(&vertex.normal.x);
    glTexCoord2fv(&vertex.texel.x);
    glVertex3fv(&vertex.position.x);
  }
  glEnd();
}

class FixedPainter final : public Painter {
 public:
  explicit FixedPainter(Feed feed) : feed_(feed) {
    const vec4 towards_light(0.36F, 0.48F, 0.8F, 0);
    const vec4 diffuse(0.7F, 0.7F, 0.7F, 1);
    const vec4 ambient(0.3F, 0.3F, 0.3F, 1);
    glLightfv(GL_LIGHT0, GL_POSITION, &towards_light.x);
    glLightfv(GL_LIGHT0, GL_DIFFUSE, &diffuse.x);
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, &ambient.x);
    glEnable(GL_LIGHT0);
    glEnable(GL_COLOR_MATERIAL);
    glEnable(GL_NORMALIZE);
    glAlphaFunc(GL_GREATER, 0.5F);
  }

  void set_camera(const mat4& projection, const mat4& view) override {
    glMatrixMode(GL_PROJECTION);
    glLoadMatrixf(floats(projection));
    glMatrixMode(GL_MODELVIEW);
    view_ = view;
  }

  void prepare(const mat4& model, const Paint& paint) override {
    glLoadMatrixf(floats(view_));
    glMultMatrixf(floats(model));
    glColor4fv(&paint.color.x);
    set_enabled(GL_LIGHTING, paint.is_lit);
    set_enabled(GL_ALPHA_TEST, paint.is_cut_out);
    set_enabled(GL_TEXTURE_2D, paint.texture != 0);
    glBindTexture(GL_TEXTURE_2D, paint.texture);
  }

  void bind(const Mesh& mesh) override {
    if (feed_ == Feed::buffers) {
      GLuint& buffer = names_[&mesh];
      if (!buffer) buffer = make_buffer(mesh);
      glBindBuffer(GL_ARRAY_BUFFER, buffer);
    }
    // With a buffer bound, GL takes a pointer as an offset into it.
    const std::uintptr_t start = feed_ == Feed::buffers ? 0 : reinterpret_cast<std::uintptr_t>(mesh.data());
    glVertexPointer(3, GL_FLOAT, sizeof(Vertex), reinterpret_cast<void*>(start));
    glNormalPointer(GL_FLOAT, sizeof(Vertex), reinterpret_cast<void*>(start + offsetof(Vertex, normal)));
    glTexCoordPointer(2, GL_FLOAT, sizeof(Vertex), reinterpret_cast<void*>(start + offsetof(Vertex, texel)));
    for (const GLenum array : {GL_VERTEX_ARRAY, GL_NORMAL_ARRAY, GL_TEXTURE_COORD_ARRAY}) glEnableClientState(array);
  }

  void submit(const Mesh& mesh) override {
    if (feed_ == Feed::immediate) {
      send_vertices(mesh);
    } else if (feed_ == Feed::display_lists) {
      glCallList(list_of(mesh));
    } else {
      bind(mesh);
      glDrawArrays(GL_TRIANGLES, 0, vertex_count(mesh));
    }
  }

 private:
  GLuint list_of(const Mesh& mesh) {
    GLuint& list = names_[&mesh];
    if (!list) {
      list = glGenLists(1);
      glNewList(list, GL_COMPILE);
      send_vertices(mesh);
      glEndList();
    }
    return list;
  }

  Feed feed_;
  mat4 view_{1};
  // Each mesh's display list or buffer.
  std::map<const Mesh*, GLuint> names_;
};

}  // namespace

Painter& fixed_painter(unsigned style) {
  static FixedPainter painter(static_cast<Feed>(style % static_cast<unsigned>(Feed::count)));
  return painter;
}

}  // namespace gallery
