#include "driver/state_changes.h"

#include "driver/queries.h"
#include "schema/state_variables.h"

namespace glreel::driver {
namespace {

/// At least one.
std::vector<GLenum> get_draw_buffers() {
  std::vector<GLenum> buffers(std::max(get_integer(GL_MAX_DRAW_BUFFERS), 1));
  for (GLenum index = 0; index < buffers.size(); ++index) buffers[index] = get_enum(GL_DRAW_BUFFER0 + index);
  while (buffers.size() > 1 && buffers.back() == GL_NONE) buffers.pop_back();
  return buffers;
}

}  // namespace

StateChanges::~StateChanges() {
  for (; !undos_.empty(); undos_.pop_back()) undos_.back()();
}

void StateChanges::set_enabled(GLenum capability, bool is_enabled) {
  if ((gl::IsEnabled(capability) != 0) == is_enabled) return;
  (is_enabled ? gl::Enable : gl::Disable)(capability);
  on_undo([=] { (is_enabled ? gl::Disable : gl::Enable)(capability); });
}

void StateChanges::set_integer(GLenum pname, GLint value, const std::function<void(GLint)>& set) {
  const GLint before = get_integer(pname);
  if (before == value) return;
  set(value);
  on_undo([=] { set(before); });
}

void StateChanges::set_float(GLenum pname, GLfloat value, const std::function<void(GLfloat)>& set) {
  GLfloat before = value;
  gl::GetFloatv(pname, &before);
  if (before == value) return;
  set(value);
  on_undo([=] { set(before); });
}

void StateChanges::bind_buffer(GLenum target, GLenum binding, GLuint buffer) {
  set_integer(binding, static_cast<GLint>(buffer), [target](GLint name) { gl::BindBuffer(target, name); });
}

void StateChanges::bind_texture(GLenum target, GLuint texture) {
  set_integer(binding_of(target), static_cast<GLint>(texture), [target](GLint name) { gl::BindTexture(target, name); });
}

void StateChanges::bind_framebuffer(GLenum target, GLuint framebuffer) {
  set_integer(target == GL_READ_FRAMEBUFFER ? GL_READ_FRAMEBUFFER_BINDING : GL_DRAW_FRAMEBUFFER_BINDING,
              static_cast<GLint>(framebuffer), [target](GLint name) { gl::BindFramebuffer(target, name); });
}

void StateChanges::set_read_buffer(GLenum buffer) {
  set_integer(GL_READ_BUFFER, static_cast<GLint>(buffer), gl::ReadBuffer);
}

void StateChanges::set_only_draw_buffer(const Features& features, GLenum buffer) {
  // Only glDrawBuffer takes a name that may mean several buffers, and only desktop GL has it.
  const auto set = [is_es = features.is_es](const std::vector<GLenum>& buffers) {
    if (is_es || buffers.size() > 1) return gl::DrawBuffers(static_cast<GLsizei>(buffers.size()), buffers.data());
    gl::DrawBuffer(buffers[0]);
  };
  const std::vector<GLenum> before = get_draw_buffers();
  if (before == std::vector{buffer}) return;
  set({buffer});
  on_undo([=] { set(before); });
}

void StateChanges::keep_first_draw_buffer() {
  const std::vector<GLenum> buffers = get_draw_buffers();
  if (buffers.size() < 2) return;
  gl::DrawBuffers(1, buffers.data());
  on_undo([buffers] { gl::DrawBuffers(static_cast<GLsizei>(buffers.size()), buffers.data()); });
}

void StateChanges::set_write_masks(bool color, bool depth, bool stencil) {
  std::array<GLboolean, 4> channels{};
  gl::GetBooleanv(GL_COLOR_WRITEMASK, channels.data());
  if (std::ranges::count(channels, color) != std::ssize(channels)) {
    gl::ColorMask(color, color, color, color);
    on_undo([channels] { std::apply(gl::ColorMask, channels); });
  }
  set_integer(GL_DEPTH_WRITEMASK, depth, gl::DepthMask);
  const GLint front = get_integer(GL_STENCIL_WRITEMASK);
  const GLint back = get_integer(GL_STENCIL_BACK_WRITEMASK);
  const GLint wanted = stencil ? 0xFF : 0;
  if ((front & 0xFF) == wanted && (back & 0xFF) == wanted) return;
  gl::StencilMask(wanted);
  on_undo([=] {
    gl::StencilMask(front);
    if (back != front) gl::StencilMaskSeparate(GL_BACK, back);
  });
}

void StateChanges::set_scissor(std::array<GLint, 4> box) {
  set_enabled(GL_SCISSOR_TEST, true);
  const auto before = get_integers<4>(GL_SCISSOR_BOX);
  std::apply(gl::Scissor, box);
  on_undo([before] { std::apply(gl::Scissor, before); });
}

}  // namespace glreel::driver
