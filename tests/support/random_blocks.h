// Random immediate-mode drawing, in all the forms that calls can take.
#pragma once

#include <random>

#include "schema/command_info.h"
#include "tests/support/script.h"

namespace glreel::test {

struct BlockStyle {
  std::vector<GLenum> modes = {GL_POINTS, GL_LINES, GL_LINE_STRIP, GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_TRIANGLE_FAN};
  bool leaves_view = true;
  /// Blocks may leave out attributes that the one before had, and calls between them may set those.
  bool inherits = false;
  bool has_materials = false;
  bool mixes_sizes = false;
  bool has_empty_blocks = false;
};

class RandomBlocks {
 public:
  RandomBlocks(Script& script, unsigned seed, BlockStyle style)
      : script_(script), random_(seed), style_(std::move(style)) {}

  /// Makes every attribute count: a texture on two units, fog by coordinate, the colour sum and a light.
  void set_up() {
    for (const GLenum unit : {GL_TEXTURE1, GL_TEXTURE0}) {
      std::vector<Word> texels(16);
      for (Word& texel : texels) texel = random_() | 0xFF808080;
      script_.add(Command::glActiveTexture, {unit});
      script_.add(Command::glBindTexture, {GL_TEXTURE_2D, unit});
      script_.add(Command::glTexParameteri, {GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR});
      script_.add(Command::glTexImage2D,
                  Words{GL_TEXTURE_2D, 0, GL_RGBA8, 4, 4, 0, GL_RGBA, GL_UNSIGNED_BYTE} + Script::array(texels));
      script_.add(Command::glEnable, {GL_TEXTURE_2D});
    }
    script_.add(Command::glFogi, {GL_FOG_COORD_SRC, GL_FOG_COORD});
    script_.add(Command::glFogf, {GL_FOG_DENSITY, word(0.3F)});
    script_.add(Command::glBlendFunc, {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA});
    for (const GLenum capability : {GL_FOG, GL_COLOR_SUM, GL_LIGHT0, GL_COLOR_MATERIAL, GL_DEPTH_TEST, GL_BLEND})
      script_.add(Command::glEnable, {capability});
  }

  void add_frame(int groups) {
    script_.add(Command::glClear, {GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT});
    for (int group = 0; group < groups; ++group) {
      const bool pushes = one_in(4);
      if (pushes) script_.add(Command::glPushAttrib, {GL_CURRENT_BIT});
      add_group();
      if (one_in(3)) add_attribute(0);
      if (pushes) script_.add(Command::glPopAttrib);
      script_.add(one_in(2) ? Command::glEnable : Command::glDisable, {GL_LIGHTING});
      if (one_in(4)) script_.add(Command::glShadeModel, {static_cast<GLenum>(one_in(3) ? GL_FLAT : GL_SMOOTH)});
    }
    script_.end_frame();
  }

  /// Blocks with the same attributes, under one matrix. They draw with the other values that earlier groups have left.
  void add_group() {
    script_.add(Command::glLoadIdentity);
    script_.add_floats(Command::glScalef, {1 / reach, 1 / reach, 1 / reach});
    // Few sets, since the driver compiles shaders for each.
    constexpr std::array sets = {0b000000U, 0b000001U, 0b000111U, 0b111111U};
    sizes_ = random_();
    habit_ = one_in(2) ? std::optional(below(3)) : std::nullopt;
    unsigned attributes = sets.at(below(sets.size()));
    for (unsigned blocks = 1 + below(12); blocks > 0; --blocks) {
      if (style_.inherits && one_in(2)) attributes = sets.at(below(sets.size()));
      if (style_.inherits && one_in(2)) add_attribute(below(2));
      if (one_in(8)) script_.add(Command::glEnable, {GL_BLEND});
      add_block(style_.modes.at(below(style_.modes.size())),
                (style_.has_empty_blocks ? 0 : 1) + below(one_in(4) ? 4 : 150), attributes);
    }
  }

  void add_block(GLenum mode, unsigned vertices, unsigned attributes) {
    script_.add(Command::glBegin, {mode});
    const std::array centre = {between(-0.7, 0.7) * reach, between(-0.7, 0.7) * reach};
    for (unsigned vertex = 0; vertex < vertices; ++vertex) {
      for (unsigned kind = 0; kind < kinds.size(); ++kind) {
        const bool is_given = habit_ ? (kind != *habit_) != one_in(100) : !one_in(3);
        if ((attributes >> kind & 1) != 0 && (is_given || (vertex == 0 && !style_.inherits))) add_attribute(kind);
      }
      if (style_.has_materials && one_in(100)) {
        script_.add(Command::glMaterialfv, Words{GL_FRONT_AND_BACK, GL_EMISSION} +
                                               Script::array<float>({static_cast<float>(between(0, 0.5)), 0, 0.1F, 1}));
      }
      const double spread = (style_.leaves_view && one_in(300) ? 2 : 0.2) * reach;
      add_numbers(pick({"Vertex2f", "Vertex3f", "Vertex3fv", "Vertex3d", "Vertex2dv", "Vertex3i", "Vertex3sv",
                        "Vertex2s", "Vertex4f"}),
                  {centre[0] + between(-spread, spread), centre[1] + between(-spread, spread),
                   between(-0.9, 0.9) * reach, between(1, 1.5)});
    }
    script_.add(Command::glEnd);
  }

 private:
  static constexpr float reach = 1000;
  /// For each kind of attribute, the commands of two sizes.
  static inline const std::array<std::array<std::vector<const char*>, 2>, 6> kinds = {{
      {{{"Color3f", "Color3fv", "Color3ub", "Color3ubv"}, {"Color4f", "Color4fv", "Color4ubv", "Color4dv"}}},
      {{{"Normal3f", "Normal3fv"}, {"Normal3fv", "Normal3f", "Normal3d", "Normal3dv"}}},
      {{{"TexCoord2f", "TexCoord2fv", "TexCoord2i", "TexCoord2dv"}, {"TexCoord4f", "TexCoord4fv"}}},
      {{{"MultiTexCoord1f", "MultiTexCoord1dvARB"}, {"MultiTexCoord3fv", "MultiTexCoord3f", "MultiTexCoord3s"}}},
      {{{"SecondaryColor3f"}, {"SecondaryColor3fv", "SecondaryColor3ubvEXT"}}},
      {{{"FogCoordf"}, {"FogCoordfv", "FogCoorddv"}}},
  }};

  unsigned below(std::size_t limit) { return random_() % limit; }
  bool one_in(unsigned cases) { return below(cases) == 0; }
  double between(double low, double high) {
    return low + (high - low) * (static_cast<double>(random_()) / 4294967296.0);
  }
  Command pick(const std::vector<const char*>& names) {
    return find_command(std::string("gl") + names.at(habit_.value_or(random_()) % names.size())).value();
  }

  void add_attribute(unsigned kind) {
    // The matrix makes normals a thousand times as long.
    const double most = std::array{1.0, 1.0 / reach, 3.0, 3.0, 0.3, 2.0}.at(kind);
    add_numbers(pick(kinds.at(kind).at(style_.mixes_sizes ? below(2) : sizes_ >> kind & 1)),
                {between(0, most), between(0, most), between(0, most), between(0.5, 1)});
  }

  /// As many of them as the command takes, in its type.
  void add_numbers(Command command, std::array<double, 4> numbers) {
    const std::string_view name = name_of(command);
    const std::size_t digit = name.find_first_of("1234");
    const ParamInfo& last = info_of(command).params.back();
    std::string bytes;
    const auto put = [&](auto value) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
      if (last.shape == Shape::value) bytes.resize(words_for(bytes.size()) * sizeof(Word));
    };
    for (const double number : std::span(numbers).first(digit == std::string_view::npos ? 1 : name[digit] - '0')) {
      switch (last.scalar) {
        case Scalar::u8: put(static_cast<GLubyte>(number * 256)); break;
        case Scalar::i16: put(static_cast<GLshort>(number)); break;
        case Scalar::i32: put(static_cast<GLint>(number)); break;
        case Scalar::f32: put(static_cast<float>(number)); break;
        default: put(number);
      }
    }
    Words arguments = payload(bytes);
    if (last.shape == Shape::value) arguments.erase(arguments.begin());
    script_.add(command, name.starts_with("glMulti") ? Words{GL_TEXTURE1} + arguments : arguments);
  }

  Script& script_;
  std::mt19937 random_;
  BlockStyle style_;
  std::optional<unsigned> habit_;  // which of its commands a group always takes for each attribute
  unsigned sizes_ = 0;             // a bit for each kind
};

}  // namespace glreel::test
