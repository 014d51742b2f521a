// What is known about each linked GLSL program.
#pragma once

#include <map>
#include <set>

#include "replay/player.h"

namespace glreel::analysis {

/// One variable, or one element of an array.
struct Uniform {
  std::string name;
  GLenum type = GL_NONE;
  GLint location = -1;
  // For one in a block.
  GLint block = -1;
  GLint offset = 0;
  GLint matrix_stride = 0;
  bool is_row_major = false;
};

struct Shader {
  GLenum stage = GL_NONE;
  GLuint name = 0;  // in the trace
  std::string source;
};

struct Attribute {
  std::string name;
  GLint location = -1;
};

struct Program {
  GLuint name = 0;  // the driver's
  /// As they were at the link. Empty for one that came from a binary.
  std::vector<Shader> shaders;
  std::vector<Uniform> uniforms;
  std::vector<Attribute> attributes;
  bool has_vertex_stage = true;
  bool captures_position = false;
  /// What a geometry or tessellation shader puts out: GL_POINTS, GL_LINES or GL_TRIANGLES.
  std::optional<GLenum> made_primitive;
  bool may_discard = true;
  bool may_write_depth = true;
  bool reads_draw_arguments = false;  // such as gl_DrawID
  bool has_side_effects = false;
};

/// For telling what a variable is for by its name. `part` is in lower case.
inline bool contains_in_any_case(std::string_view name, std::string_view part) {
  const auto matches = [](unsigned char letter, char lower) { return std::tolower(letter) == lower; };
  return std::search(name.begin(), name.end(), part.begin(), part.end(), matches) != name.end();
}

/// It links each program so that transform feedback gives gl_Position, which changes no picture.
class Programs {
 public:
  explicit Programs(replay::Player& player) : player_(player) {}

  /// For each call of the family program_setup, in the place of the player.
  void execute(Call call);
  /// The one for the vertex stage first. None under fixed function, and several for a pipeline.
  std::vector<const Program*> in_use();
  /// These two take the driver's name, in the current context.
  const Program& describe(GLuint name);
  /// Once it has been deleted.
  void forget(GLuint name);

 private:
  using Key = std::pair<const void*, GLuint>;  // the share group, and the driver's name

  void link(Call call, const Key& key);

  replay::Player& player_;
  std::map<Key, std::vector<Shader>> linked_;
  std::map<Key, Program> described_;
  std::set<Key> uncaptured_;  // mostly since they have transform feedback of their own
};

}  // namespace glreel::analysis
