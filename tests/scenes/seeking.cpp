// Frames that build on earlier ones, each in another way.
#include <random>

#include "tests/scenes/scene.h"

namespace scene {
namespace {

/// Undoes the clear that every scene gets, from the second frame on.
template <bool color, bool depth>
void keep(int frame) {
  const GLboolean clears_color = !color || frame == 0;
  glColorMask(clears_color, clears_color, clears_color, clears_color);
  glDepthMask(!depth || frame == 0);
}

void unmask() {
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glDepthMask(GL_TRUE);
}

void square(int frame, float z = 0) {
  const float x = static_cast<float>(frame * 7 % 16) / 10 - 0.9F;
  const float y = static_cast<float>(frame * 5 % 13) / 8 - 0.9F;
  glColor4ub(frame * 40, 255 - frame * 6, frame * 90, 128);
  glBegin(GL_QUADS);
  for (const int corner : {0, 1, 3, 2})
    glVertex3f(x + 0.3F * static_cast<float>(corner & 1), y + 0.15F * static_cast<float>(corner & 2), z);
  glEnd();
}

void show(GLuint texture) {
  glColor3f(1, 1, 1);
  glBindTexture(GL_TEXTURE_2D, texture);
  show_texture();
  glBindTexture(GL_TEXTURE_2D, 0);
}

const Scene cleared("cleared", [](int frame) { square(frame); });

const Scene trails(
    "trails", [](int frame) { unmask(), square(frame); }, {}, keep<true, false>);

const Scene repainted(
    "repainted",
    [](int frame) {
      unmask();
      glDisable(GL_BLEND);
      glColor3ub(frame, 0, 80);
      glRectf(-1, -1, 1, 1);
      glEnable(GL_BLEND);
      glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
      square(frame);
    },
    {}, keep<true, false>);

/// One column of pixels is painted in one frame only.
const Scene almost_repainted(
    "almost_repainted",
    [](int frame) {
      unmask();
      glColor3ub(frame * 6, 0, 80);
      glRectf(-1, -1, frame == 3 ? 1 : 0.98F, 1);
    },
    {}, keep<true, false>);

const Scene old_depth(
    "old_depth",
    [](int frame) {
      unmask();
      glEnable(GL_DEPTH_TEST);
      square(frame, static_cast<float>(frame % 7) / 10);
    },
    {}, keep<false, true>);

const Scene old_stencil("old_stencil", [](int frame) {
  if (frame == 0) glClear(GL_STENCIL_BUFFER_BIT);
  glStencilFunc(frame == 2 ? GL_ALWAYS : GL_EQUAL, 7, 0xFF);
  glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
  (frame == 2 || frame > 35 ? glEnable : glDisable)(GL_STENCIL_TEST);
  frame == 2 ? square(frame) : glRectf(-1, -1, 1, 1);
});

/// One texture is drawn in frame 2, and another is copied from the window in frame 5.
const Scene baked("baked", [](int frame) {
  static GLuint drawn = 0;
  static GLuint copied = 0;
  if (frame == 2) {
    new_framebuffer(side, &drawn);
    glBindTexture(GL_TEXTURE_2D, 0);
    square(frame);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
  }
  square(frame);
  if (frame == 5) {
    copied = new_texture();
    glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 0, 0, side, side, 0);
    glBindTexture(GL_TEXTURE_2D, 0);
  }
  if (frame < 30) return;
  for (const int cell : {0, 1}) enter_cell(cell), show(cell == 0 ? drawn : copied);
});

/// A rule under which a picture that is all black or all white turns black, and the real one lives on.
const Scene automaton("automaton", [](int frame) {
  static std::array<GLuint, 2> textures{};
  static const std::array framebuffers = {new_framebuffer(side, textures.data()), new_framebuffer(side, &textures[1])};
  static const GLuint rule = new_program("void main() { gl_Position = gl_Vertex; }", R"(uniform sampler2D last;
    void main() {
      vec2 at = gl_FragCoord.xy / 128.0;
      gl_FragColor = vec4(abs(texture2D(last, at).rgb - texture2D(last, at + vec2(1.0 / 128.0, 0)).gbr), 1);
    })");
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffers.at(frame % 2));
  glUseProgram(rule);
  show(textures.at(1 - frame % 2));
  glUseProgram(0);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  show(textures.at(frame % 2));
});

/// What lasts is a turn that adds up, a colour and a material from a list, a pushed state and a raster position.
const Scene lasting_state("lasting_state", [](int frame) {
  if (frame == 0) {
    glNewList(1, GL_COMPILE);
    glEnable(GL_COLOR_MATERIAL);
    square(9);
    glDisable(GL_COLOR_MATERIAL);
    square(4);
    glEndList();
    glRasterPos2f(-1, 0);
  }
  glRotatef(3, 0, 0, 1);
  if (frame == 3) glCallList(1);
  if (frame == 4) glPushAttrib(GL_CURRENT_BIT), glColor3f(1, 1, 1);
  if (frame == 9) glPopAttrib();
  glRectf(0, 0, 0.8F, 0.3F);
  glPushAttrib(GL_ENABLE_BIT);
  glEnable(GL_LIGHTING);
  glRectf(0, 0, -0.8F, -0.3F);
  glPopAttrib();
  glBitmap(8, 4, 0, 0, 3, 0, noise(16, 1).data());
});

/// Colours with and without alpha take turns.
const Scene alternating_alpha("alternating_alpha", [](int frame) {
  glEnable(GL_BLEND);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  glColor3f(1, 1, 0);
  glRectf(0, 0, 1, 1);
  glLineWidth(2);
  square(frame);
});

/// Each frame fills a buffer and a texture of its own, and uses a texture from frame 1 only at the end.
const Scene streaming("streaming", [](int frame) {
  static const GLuint buffer = new_buffer(GL_ARRAY_BUFFER, 0, nullptr);
  static GLuint early = 0;
  GLuint texture = new_texture();
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               noise(4UL * side * side, frame).data());
  show(frame > 35 && frame % 2 == 0 ? early : texture);
  frame == 1 ? static_cast<void>(early = texture) : glDeleteTextures(1, &texture);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glBufferData(GL_ARRAY_BUFFER, 24, nullptr, GL_STREAM_DRAW);
  glBufferSubData(GL_ARRAY_BUFFER, 0, 24, triangle(frame % 4).data());
  glVertexPointer(2, GL_FLOAT, 0, nullptr);
  glEnableClientState(GL_VERTEX_ARRAY);
  glDrawArrays(GL_TRIANGLES, 0, 3);
});

/// A bind that fails leaves the upload to the texture that was bound before.
const Scene failed_bind("failed_bind", [](int frame) {
  static const GLuint line = new_texture(GL_TEXTURE_1D);
  static const GLuint shown = new_texture();
  glBindTexture(GL_TEXTURE_2D, shown);
  if (frame == 2) {
    glBindTexture(GL_TEXTURE_2D, line);
    check(glGetError() == GL_INVALID_OPERATION);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 4, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE, noise(64, 1).data());
    glBindTexture(GL_TEXTURE_1D, 0);
  }
  show(shown);
  square(frame);
});

/// Random calls, of the kinds that decide what a frame takes over from earlier ones.
class Monkey {
 public:
  void run(int frame) {
    unmask();
    // Whole clears are what lets frames be left out, so most frames of most seeds start with some.
    for (int target = 0; target < (frame == 0 ? 4 : 3); ++target) {
      if (frame > 0 && pick(8) >= tidiness_) continue;
      glBindFramebuffer(GL_FRAMEBUFFER, framebuffers_.at(target));
      glDisable(GL_SCISSOR_TEST);
      glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    }
    for (int count = pick(14); count > 0; --count) pick(3) == 0 ? act_at_once() : act_listably();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    square(frame);
    while (glGetError() != GL_NO_ERROR) {
    }
  }

 private:
  int pick(int choices) { return static_cast<int>(random_() % choices); }
  float fraction() { return static_cast<float>(pick(100)) / 100; }
  template <typename T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[pick(static_cast<int>(choices.size()))];
  }

  void act_at_once() {
    switch (pick(5)) {
      case 0:
        glNewList(1 + pick(3), one_of({GL_COMPILE, GL_COMPILE_AND_EXECUTE}));
        for (int count = pick(5); count > 0; --count) act_listably();
        return glEndList();
      case 1: return glCallList(1 + pick(3));
      case 2: return glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffers_.at(pick(3)));
      case 3: return glBlitFramebuffer(0, 0, 40, 40, 50, 50, 90, 90, GL_COLOR_BUFFER_BIT, GL_NEAREST);
      default: glBindFramebuffer(GL_FRAMEBUFFER, framebuffers_.at(pick(3)));
    }
  }

  void copy_to_texture() {
    glPushAttrib(GL_TEXTURE_BIT);
    glBindTexture(GL_TEXTURE_2D, textures_.at(2));
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 8 * pick(2), 0, 40, 40, 16, 32);
    glPopAttrib();
  }

  void act_listably() {
    const auto toggle = pick(2) == 0 ? glEnable : glDisable;
    const GLboolean is_mostly_on = pick(4) != 0;
    switch (pick(16)) {
      case 0:
        return toggle(one_of(
            {GL_DEPTH_TEST, GL_BLEND, GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_LIGHTING, GL_COLOR_MATERIAL, GL_LIGHT0}));
      case 1: return glScissor(0, 0, one_of({side, 70}), side);
      case 2: return glColorMask(GL_TRUE, is_mostly_on, GL_TRUE, GL_TRUE), glDepthMask(pick(4) != 0);
      case 3:
        return glClearColor(fraction(), 0, 0, 1),
               glClear(one_of({GL_COLOR_BUFFER_BIT, GL_DEPTH_BUFFER_BIT, GL_STENCIL_BUFFER_BIT}));
      case 4:
        return glPushAttrib(one_of<GLbitfield>({GL_ALL_ATTRIB_BITS & ~GL_COLOR_BUFFER_BIT & ~GL_PIXEL_MODE_BIT,
                                                GL_ENABLE_BIT, GL_SCISSOR_BIT | GL_CURRENT_BIT}));
      case 5: return glPopAttrib();
      case 6: return one_of({glPushMatrix, glPopMatrix, glLoadIdentity})();
      case 7: return glRotatef(40 * fraction(), 0, 0, 1);
      case 8: return glLightfv(GL_LIGHT0, GL_POSITION, std::array{fraction(), 1.0F, 1.0F, 0.0F}.data());
      case 9:
        return glDepthFunc(one_of({GL_LESS, GL_GEQUAL, GL_ALWAYS, GL_FLOAT})),
               glBlendFunc(GL_SRC_ALPHA, one_of({GL_ONE, GL_ONE_MINUS_SRC_ALPHA}));
      case 10:
        return glStencilFunc(one_of({GL_ALWAYS, GL_EQUAL, GL_LESS}), 1, 3), glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
      case 11: return copy_to_texture();
      case 12: return show(textures_.at(2));
      case 13: return glRectf(-fraction(), -1, 1, 1);
      default: return square(pick(100), fraction());
    }
  }

  std::mt19937 random_{seed()};
  int tidiness_ = 1 + pick(9);
  std::array<GLuint, 3> textures_{};
  std::array<GLuint, 4> framebuffers_ = {0, new_framebuffer(side, textures_.data()),
                                         new_framebuffer(side, &textures_[1]), new_framebuffer(32, &textures_[2])};
};

const Scene monkey(
    "monkey",
    [](int frame) {
      static Monkey monkey;
      monkey.run(frame);
    },
    {}, keep<true, true>);

}  // namespace
}  // namespace scene
