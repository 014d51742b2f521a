#include "inspector/ui/kit/glossary.h"

#include <utility>
#include <vector>

namespace glreel::ui {
namespace {

using Entry = std::pair<std::string_view, std::string_view>;

const std::vector<Entry>& entries() {
  static const std::vector<Entry> all = {
      // Depth
      {"GL_DEPTH_BITS",
       "How many bits the depth buffer has for each pixel. With none, the depth test cannot hide anything."},
      {"GL_DEPTH_TEST",
       "When on, each fragment's depth is compared with what the depth buffer holds, and it is dropped if it fails. "
       "When off, whatever is drawn last is seen, and no depth is written."},
      {"GL_DEPTH_FUNC",
       "The comparison of the depth test. GL_LESS keeps what is nearer; GL_LEQUAL also keeps what is equally near."},
      {"GL_DEPTH_WRITEMASK",
       "Whether a fragment that passes leaves its depth in the buffer. When off, it hides nothing that is drawn later, "
       "and glClear does not clear depth."},
      {"GL_DEPTH_CLEAR_VALUE", "What glClear puts into the depth buffer. 1 is the far plane."},
      {"GL_DEPTH_RANGE", "The stored depths that the near and the far plane get."},
      {"GL_DEPTH_CLAMP",
       "When on, what lies beyond the near or far plane is pressed onto it instead of being cut off."},
      {"GL_POLYGON_OFFSET",
       "Shifts a polygon's depth by a few steps, so that a decal wins against the surface that it lies on. The factor "
       "scales with the polygon's slope."},
      // Blending and other tests
      {"GL_BLEND",
       "When on, a fragment's colour is mixed with the pixel's instead of replacing it. The result mostly depends on "
       "the order of drawing."},
      {"GL_BLEND_SRC", "What the fragment's own colour is multiplied by when it is blended."},
      {"GL_BLEND_DST", "What the pixel's colour so far is multiplied by when a fragment is blended over it."},
      {"GL_BLEND_EQUATION", "How the two weighted colours are combined; mostly they are added."},
      {"GL_ALPHA_TEST", "Drops fragments by their alpha, before they can write depth. It cuts out leaves and fences."},
      {"GL_STENCIL",
       "The stencil buffer holds a small number for each pixel. Draws can change it and be confined by it, as for "
       "mirrors and shadows."},
      {"GL_SCISSOR", "A rectangle of the window, from its bottom left, outside which nothing is drawn or cleared."},
      {"GL_COLOR_WRITEMASK", "Which of red, green, blue and alpha are written."},
      {"GL_COLOR_CLEAR_VALUE", "What glClear fills the colour buffer with."},
      {"GL_SAMPLES", "How many samples each pixel has, for smooth edges. 0 means one."},
      {"GL_MULTISAMPLE", "Whether coverage and depth are worked out for each sample of a pixel."},
      // Faces
      {"GL_CULL_FACE", "When on, polygons that show their back (or front) to the camera are not drawn."},
      {"GL_CULL_FACE_MODE", "Which side of polygons is dropped when culling is on."},
      {"GL_FRONT_FACE",
       "A polygon shows its front if its corners go round this way on the screen: GL_CCW is counter-clockwise."},
      {"GL_POLYGON_MODE", "Whether front and back faces are filled, outlined, or drawn as their corners."},
      {"GL_VIEWPORT", "The rectangle of the window that the picture is mapped to: left, bottom, width and height."},
      {"GL_CLIP_PLANE", "An extra plane that cuts geometry away."},
      // Colour and light
      {"GL_LIGHTING",
       "When on, a vertex's colour comes from its normal, the lights and the material, and not from glColor."},
      {"GL_LIGHT", "One of the eight lights of fixed function."},
      {"GL_POSITION",
       "Where the light is, in eye space: it was transformed by the modelview matrix when it was set. With w = 0 it is "
       "a direction."},
      {"GL_AMBIENT", "The part of the light, or of what the material reflects, that comes from all sides."},
      {"GL_DIFFUSE", "The part that depends on how squarely the light meets the surface."},
      {"GL_SPECULAR", "The colour of highlights."},
      {"GL_SHININESS", "How tight highlights are, from 0 to 128."},
      {"GL_EMISSION", "The colour that the material has without any light."},
      {"GL_COLOR_MATERIAL", "When on, glColor sets the material, so that it has an effect under lighting."},
      {"GL_NORMALIZE",
       "Brings normals back to length 1 after the modelview matrix. Without it a scaled object is too dark or too "
       "bright."},
      {"GL_SHADE_MODEL", "GL_SMOOTH blends the corners' colours across a polygon; GL_FLAT uses one of them."},
      {"GL_CURRENT_COLOR", "What glColor set last. A vertex that has no colour of its own gets this."},
      {"GL_CURRENT_NORMAL", "What glNormal set last. A vertex that has no normal of its own gets this."},
      {"GL_FOG", "Fades colours towards the fog's with distance."},
      // Objects
      {"GL_TEXTURE_2D", "Whether fixed function applies the 2D texture of this unit."},
      {"GL_TEXTURE_BINDING", "The texture that this unit uses."},
      {"GL_TEXTURE_MIN_FILTER",
       "How a texture is sampled when it is shrunk. A MIPMAP filter, which is the default, needs all levels, or the "
       "texture has no effect or is black."},
      {"GL_TEXTURE_MAG_FILTER", "How a texture is sampled when it is enlarged."},
      {"GL_TEXTURE_WRAP", "What happens to texture coordinates outside 0 to 1."},
      {"GL_TEXTURE_ENV_MODE", "How the texture's colour is combined with the vertex's."},
      {"GL_ACTIVE_TEXTURE", "The texture unit that texture calls concern."},
      {"GL_CURRENT_PROGRAM", "The shaders that draw; 0 is fixed function."},
      {"GL_ARRAY_BUFFER_BINDING", "The buffer that the next pointer call refers to."},
      {"GL_ELEMENT_ARRAY_BUFFER_BINDING", "The buffer that holds the indices of glDrawElements."},
      {"GL_VERTEX_ARRAY_BINDING", "The object that remembers which arrays feed which attributes."},
      {"GL_DRAW_FRAMEBUFFER_BINDING",
       "What is drawn on: 0 is the window, and any other an image that is not on the screen."},
      {"GL_MATRIX_MODE", "The stack that matrix calls change."},
      {"GL_VERTEX_SHADER", "Runs for each vertex, and puts out its position in clip space."},
      {"GL_FRAGMENT_SHADER", "Runs for each fragment, and puts out its colour."},
      // Primitives
      {"GL_POINTS", "Each vertex is a point."},
      {"GL_LINES", "Each two vertices make a line."},
      {"GL_LINE_STRIP", "Each vertex is joined to the one before."},
      {"GL_LINE_LOOP", "Each vertex is joined to the one before, and the last to the first."},
      {"GL_TRIANGLES", "Each three vertices make a triangle."},
      {"GL_TRIANGLE_STRIP", "Each vertex makes a triangle with the two before it."},
      {"GL_TRIANGLE_FAN", "Each vertex makes a triangle with the one before it and the first."},
      {"GL_QUADS", "Each four vertices make a quadrilateral, which has to be flat and convex."},
      {"GL_QUAD_STRIP", "Each two vertices make a quadrilateral with the two before them."},
      {"GL_POLYGON", "All vertices make one polygon, which has to be flat and convex."},
      {"primitive", "One point, line or polygon of a draw."},
      {"list", "A display list: calls that were stored earlier, and are run again by glCallList."},
      {"push", "What is drawn between a glPushMatrix and its glPopMatrix."},
      {"group", "A debug group that the program has named."},
      {"Framebuffer", "An image that is drawn on and is not on the screen. It is mostly used as a texture later."},
      {"glClear", "Fills buffers with their clear values. The scissor and the write masks apply to it."},
      // Spaces and matrices
      {"object", "The coordinates that the program gave."},
      {"eye", "After the modelview matrix: the camera is at the origin and looks down -z."},
      {"clip",
       "After the projection. What is seen has x, y and z between -w and w. In perspective, w is the distance from the "
       "eye."},
      {"ndc", "Normalised device coordinates: clip coordinates divided by w. What is seen lies between -1 and 1."},
      {"window", "Pixels from the bottom left, and the depth as it is stored, from 0 to 1."},
      {"Modelview", "Takes vertices from object space to eye space: it places the object, and the camera."},
      {"Projection",
       "Takes vertices from eye space to clip space: it is the camera's lens, with its near and far planes."},
      {"Texture", "Transforms texture coordinates."},
      {"uniform", "A value that the program hands to its shaders, the same for a whole draw."},
      {"Depth precision",
       "How far apart two surfaces must be for the depth buffer to tell them apart. In perspective it grows with the "
       "square of the distance, and shrinks as the near plane moves out."},
  };
  return all;
}

std::string_view longest_match(std::string_view text) {
  Entry best;
  for (const Entry& entry : entries()) {
    if (text.starts_with(entry.first) && entry.first.size() > best.first.size()) best = entry;
  }
  return best.second;
}

}  // namespace

std::string_view meaning_of(std::string_view text) {
  const std::size_t dot = text.find(".GL_");
  const std::string_view own = dot == std::string_view::npos ? std::string_view() : longest_match(text.substr(dot + 1));
  return own.empty() ? longest_match(text) : own;
}

}  // namespace glreel::ui
