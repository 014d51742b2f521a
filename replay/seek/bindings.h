// Follows, without a driver, the state that says which object a call means and how much of it a clear reaches.
// It takes every call for one that succeeds. Where it cannot tell how much a clear reaches, it says less.
#pragma once

#include <map>
#include <unordered_map>

#include "schema/arguments.h"
#include "schema/families.h"
#include "schema/state_variables.h"

namespace glreel::replay {

/// As the trace names it. A surface is of the kind `none`.
struct Object {
  Namespace kind = Namespace::none;
  Word owner = 0;  // the context or share group
  Word name = 0;

  auto operator<=>(const Object&) const = default;
};

struct ObjectHash {
  std::size_t operator()(const Object& object) const {
    return (std::size_t{object.owner} << 36 | static_cast<std::size_t>(object.kind) << 32 | object.name) * 0x9E3779B1;
  }
};

struct Size {
  int width = 0;
  int height = 0;

  bool operator==(const Size&) const = default;
};

struct Attachment {
  Object object;
  int level = 0;
  int layer = -1;  // or face
  bool is_layered = false;
};

struct Framebuffer {
  /// By GL_COLOR_ATTACHMENTi, GL_DEPTH_ATTACHMENT and GL_STENCIL_ATTACHMENT; a surface's colour is the first of them.
  std::map<GLenum, Attachment> attachments;
  std::vector<GLenum> draw_buffers = {GL_COLOR_ATTACHMENT0};
};

/// What glPushAttrib saves.
struct ServerState {
  bool tests_scissor = false;
  bool tests_depth = false;
  bool tests_stencil = false;
  bool tracks_color = false;  // GL_COLOR_MATERIAL
  std::optional<std::array<int, 4>> scissor;
  bool writes_all_colors = true;
  bool writes_depth = true;
  bool writes_all_stencil_bits = true;
  std::pair<GLenum, GLenum> tracked_material = {GL_FRONT_AND_BACK, GL_AMBIENT_AND_DIFFUSE};
  GLenum matrix_mode = GL_MODELVIEW;
  Word list_base = 0;
  Word unit = 0;
  std::map<std::pair<Word, GLenum>, Word> textures;  // by unit and target
};

/// What glPushClientAttrib saves.
struct ClientState {
  Word unit = 0;
  Word vertex_array = 0;
  Word array_buffer = 0;
  Word element_buffer = 0;  // only in a copy on the stack
  Word pack_buffer = 0;
  Word unpack_buffer = 0;
};

struct ContextState : ServerState {
  struct Pushed {
    GLbitfield groups;
    ServerState state;
    std::vector<GLenum> draw_buffers;
  };

  Word id = 0;
  Word share_group = 0;
  ClientState client;
  std::map<std::pair<GLenum, Word>, Word> buffers;  // the other bindings, by target and one more than the index
  std::unordered_map<Word, Word> element_buffers;   // by vertex array
  Word program = 0;
  Word renderbuffer = 0;
  Word draw_framebuffer = 0;
  Word read_framebuffer = 0;
  Word draw_surface = 0;
  Word read_surface = 0;
  bool is_in_block = false;
  bool discards = false;
  bool renders = true;  // as opposed to selection and feedback
  std::map<Word, Framebuffer> framebuffers;
  std::vector<Pushed> pushed;
  std::vector<std::pair<GLbitfield, ClientState>> client_pushed;
};

class Bindings {
 public:
  Bindings() = default;
  Bindings(const Bindings& other);
  Bindings& operator=(const Bindings&) = delete;

  /// For each call that GL executes, and each event.
  void follow(Call call);

  /// Without a context, one whose id is 0.
  [[nodiscard]] const ContextState& context() const { return *current_; }
  [[nodiscard]] const std::map<Word, ContextState>& contexts() const { return contexts_; }
  [[nodiscard]] Object object(Namespace kind, Word name) const { return object_in(*current_, kind, name); }
  static Object object_in(const ContextState& context, Namespace kind, Word name) {
    return {kind, is_shared(kind) ? context.share_group : context.id, name};
  }
  /// What the call fills or sets up, if it is of a family that does so.
  [[nodiscard]] std::optional<Object> subject_of(Call call) const;
  [[nodiscard]] Word bound_buffer(GLenum target) const;
  /// With the attachments of the surface, for the name 0.
  [[nodiscard]] Framebuffer framebuffer(Word name, bool is_read) const;
  [[nodiscard]] std::optional<Size> size_of(const Attachment& attachment) const;
  /// GL_NONE for one that has never been bound.
  [[nodiscard]] GLenum target_of(Object texture) const;

 private:
  void follow_event(Call call);
  void follow_selection(Call call);
  void set_enabled(GLenum capability, bool is_enabled, bool is_for_all);
  void bind_texture(Word unit, GLenum target, Word name);
  void bind_buffer(GLenum target, Word name);
  void attach(Call call);
  void note_storage(Call call);
  void note_created(Call call);
  void forget(Namespace kind, Word name);
  void pop_attributes();
  void pop_client_attributes();
  [[nodiscard]] Word named_framebuffer(Call call) const;
  [[nodiscard]] Word named_texture(Call call) const;

  std::map<Word, ContextState> contexts_;
  std::map<Word, Word> threads_;  // their contexts
  Word thread_ = 1;
  ContextState* current_ = &contexts_[0];
  std::map<std::pair<Object, int>, Size> sizes_;  // by level
  std::unordered_map<Object, GLenum, ObjectHash> texture_targets_;
};

}  // namespace glreel::replay
