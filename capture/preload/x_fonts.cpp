#include "capture/preload/x_fonts.h"

#include "capture/preload/payloads.h"
#include "capture/preload/real_functions.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>

#define XLIB(function) GLREEL_FROM("libX11.so.6", function)

namespace glreel::capture {
namespace {

/// Null if the font lacks the character.
const XCharStruct* metrics_of(const XFontStruct& font, unsigned character) {
  const unsigned row = character >> 8;
  const unsigned column = character & 0xFF;
  if (row < font.min_byte1 || row > font.max_byte1 || column < font.min_char_or_byte2 ||
      column > font.max_char_or_byte2) {
    return nullptr;
  }
  if (!font.per_char) return &font.min_bounds;
  const unsigned columns = font.max_char_or_byte2 - font.min_char_or_byte2 + 1;
  return &font.per_char[(row - font.min_byte1) * columns + column - font.min_char_or_byte2];
}

/// The glyph as a trace stores a bitmap: bottom row first.
std::vector<GLubyte> draw_glyph(Display* display, Font font, unsigned character, const XCharStruct& metrics) {
  const int width = metrics.rbearing - metrics.lbearing;
  const int height = metrics.ascent + metrics.descent;
  const Pixmap pixmap = XLIB(XCreatePixmap)(display, DefaultRootWindow(display), width, height, 1);
  XGCValues values{};
  values.font = font;
  GC pen = XLIB(XCreateGC)(display, pixmap, GCForeground | GCFont, &values);
  XLIB(XFillRectangle)(display, pixmap, pen, 0, 0, width, height);
  XLIB(XSetForeground)(display, pen, 1);
  const XChar2b text{static_cast<unsigned char>(character >> 8), static_cast<unsigned char>(character)};
  XLIB(XDrawString16)(display, pixmap, pen, -metrics.lbearing, metrics.ascent, &text, 1);
  const std::size_t row_size = (width + 7) / 8;
  std::vector<GLubyte> bits(row_size * height);
  if (XImage* image = XLIB(XGetImage)(display, pixmap, 0, 0, width, height, 1, XYPixmap)) {
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) bits[y * row_size + x / 8] |= XGetPixel(image, x, height - 1 - y) << (7 - x % 8);
    }
    XDestroyImage(image);
  }
  XLIB(XFreeGC)(display, pen);
  XLIB(XFreePixmap)(display, pixmap);
  return bits;
}

}  // namespace

void record_x_font(void* x_display, unsigned long font_id, int first, int count, int first_list) {
  const KeepErrno keep_errno;
  auto* display = static_cast<Display*>(x_display);
  XFontStruct* font = XLIB(XQueryFont)(display, font_id);
  if (!font) return;
  for (int index = 0; index < count; ++index) {
    const XCharStruct* own = metrics_of(*font, first + index);
    // A missing character draws nothing, and advances like the widest.
    const XCharStruct& metrics = own ? *own : font->max_bounds;
    const bool has_ink = own && metrics.rbearing > metrics.lbearing && metrics.ascent + metrics.descent > 0;
    const auto bits = has_ink ? draw_glyph(display, font_id, first + index, metrics) : std::vector<GLubyte>();
    record(Command::glNewList, static_cast<GLuint>(first_list + index), GLenum{GL_COMPILE});
    record(Command::glBitmap, GLsizei{has_ink ? metrics.rbearing - metrics.lbearing : 0},
           GLsizei{has_ink ? metrics.ascent + metrics.descent : 0}, static_cast<GLfloat>(-metrics.lbearing),
           static_cast<GLfloat>(metrics.descent - 1), static_cast<GLfloat>(metrics.width), 0.0F,
           has_ink ? save::bytes(bits.data(), bits.size()) : Saved{});
    record(Command::glEndList);
  }
  XLIB(XFreeFontInfo)(nullptr, font, 1);
}

}  // namespace glreel::capture
