// Images, under every kind of pixel storage.
#include <cstring>

#include "tests/scenes/scene.h"
#include "tests/support/lacking.h"

namespace scene {
namespace {

void store(std::initializer_list<std::array<int, 2>> settings) {
  for (const GLenum pname : {GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS, GL_UNPACK_LSB_FIRST,
                             GL_UNPACK_SWAP_BYTES, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES}) {
    glPixelStorei(pname, 0);
  }
  glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
  for (const auto& [pname, value] : settings) glPixelStorei(pname, value);
}

const Scene texture_uploads("texture_uploads", [](int frame) {
  new_texture();
  store({});
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 5, 5, 0, GL_RGB, GL_UNSIGNED_BYTE, guarded(noise(4 * 16 + 15, frame)));
  enter_cell(0);
  show_texture();
  store({{GL_UNPACK_ALIGNMENT, 8}, {GL_UNPACK_ROW_LENGTH, 11}, {GL_UNPACK_SKIP_ROWS, 2}, {GL_UNPACK_SKIP_PIXELS, 3}});
  glTexSubImage2D(GL_TEXTURE_2D, 0, 1, 1, 4, 3, GL_BGR, GL_UNSIGNED_BYTE, guarded(noise(4 * 40 + 21, 7)));
  enter_cell(1);
  show_texture();
  store({{GL_UNPACK_SWAP_BYTES, 1}});
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 4, 4, 0, GL_RGB, GL_UNSIGNED_SHORT_5_6_5, guarded(noise(32, 8)));
  enter_cell(2);
  show_texture();
  store({});
  glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_COMPRESSED_RGB_S3TC_DXT1_EXT, 8, 8, 0, 32, guarded(noise(32, frame)));
  enter_cell(3);
  show_texture();
  new_texture(GL_TEXTURE_3D);
  store({{GL_UNPACK_IMAGE_HEIGHT, 6}, {GL_UNPACK_SKIP_IMAGES, 1}});
  glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA, 4, 4, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, guarded(noise(2 * 96 + 64, 9)));
  glEnable(GL_TEXTURE_3D);
  enter_cell(4);
  show_texture();
  glDisable(GL_TEXTURE_3D);
});

const Scene bitmaps("bitmaps", [](int frame) {
  glWindowPos2i(4, 4);
  store({{GL_UNPACK_ALIGNMENT, 1},
         {GL_UNPACK_LSB_FIRST, frame % 2},
         {GL_UNPACK_ROW_LENGTH, 50},
         {GL_UNPACK_SKIP_PIXELS, 13},
         {GL_UNPACK_SKIP_ROWS, 1}});
  glBitmap(30, 20, 0, 0, 40, 0, guarded(noise(20 * 7 + 6, frame)));
  glPolygonStipple(guarded(noise(32 * 7 + 6, frame)));
  glBitmap(0, 0, 0, 0, 5, 5, nullptr);
  store({});
  // This stays set while the frame is presented, and must not reach a snapshot.
  glPixelTransferf(GL_RED_SCALE, 0.5F);
  glPixelZoom(3, 3);
  glDrawPixels(8, 8, GL_LUMINANCE_ALPHA, GL_UNSIGNED_BYTE, guarded(noise(128, 4)));
  glEnable(GL_POLYGON_STIPPLE);
  glRectf(-1, 0, 1, 1);
  glPixelStorei(GL_PACK_ROW_LENGTH, 777);
  glPixelStorei(GL_PACK_INVERT_MESA, GL_TRUE);
});

const Scene pixel_maps("pixel_maps", [](int frame) {
  if (std::strstr(reinterpret_cast<const char*>(glGetString(GL_VERSION)), "Mesa 26."))
    exit_for_lack_of("pixel maps that work: Mesa 26 crashes when it draws through them");
  glPixelMapfv(GL_PIXEL_MAP_R_TO_R, 2, guarded(std::array{1.0F, 0.0F}));
  glPixelMapusv(GL_PIXEL_MAP_G_TO_G, 2, guarded(std::array<GLushort, 2>{0, 50000}));
  glPixelTransferi(GL_MAP_COLOR, 1);
  glWindowPos2i(4, 4);
  glDrawPixels(8, 8, GL_LUMINANCE_ALPHA, GL_UNSIGNED_BYTE, guarded(noise(128, frame)));
});

const Scene pixel_buffers("pixel_buffers", [](int frame) {
  new_texture();
  new_buffer(GL_PIXEL_UNPACK_BUFFER, 100'000, noise(100'000, frame).data());
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 8, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, reinterpret_cast<void*>(90'000));
  enter_cell(0);
  show_texture();
  const GLuint copy = new_buffer(GL_PIXEL_PACK_BUFFER, 2048, nullptr);
  glReadPixels(4, 4, 16, 16, GL_RGBA, GL_UNSIGNED_BYTE, reinterpret_cast<void*>(1024));
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, copy);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 16, 16, 0, GL_BGRA, GL_UNSIGNED_BYTE, reinterpret_cast<void*>(1024));
  enter_cell(1);
  show_texture();
  glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 16, 0, 32, 32, 0);
  enter_cell(2);
  show_texture();
});

const Scene render_to_texture("render_to_texture", [](int frame) {
  const GLuint texture = new_texture();
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 32, 32, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
  glViewport(0, 0, 32, 32);
  glClearBufferfv(GL_COLOR, 0, guarded(std::array{1.0F, 0.0F, 0.0F, 1.0F}));
  glRectd(-0.5, -0.5, 0.25 * frame, 0.5);
  // The framebuffer object stays bound for reading.
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glViewport(0, 0, side, side);
  show_texture();
});

}  // namespace
}  // namespace scene
