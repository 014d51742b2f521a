// What replay does for each event of schema/events.xml. The decoders have checked the sizes.
#pragma once

#include "replay/player.h"

namespace glreel::replay::events {

inline void switch_thread(Player& player, GLuint thread) { player.stage().switch_thread(thread); }
void create_context(Player& player, GLsizei size, const void* description);
inline void destroy_context(Player& player, GLuint context) { player.stage().destroy_context(context); }
void create_surface(Player& player, GLsizei size, const void* description);
inline void resize_surface(Player& player, GLuint surface, GLuint width, GLuint height) {
  player.stage().resize_surface(surface, width, height);
}
inline void destroy_surface(Player& player, GLuint surface) { player.stage().destroy_surface(surface); }
inline void make_current(Player& player, GLuint context, GLuint draw, GLuint read) {
  player.stage().make_current(context, draw, read);
}
void describe_driver(Player& player, std::string_view renderer, std::string_view version);
inline void swap_buffers(Player& player, GLuint surface) { player.stage().swap_buffers(surface); }
inline void hidden_swap(Player& player, GLuint surface) { player.stage().swap_buffers(surface); }
inline void buffer_age(Player& player, GLuint surface, GLuint swaps, GLuint age) {
  player.stage().age_back_buffer(surface, swaps, age);
}
void empty_block(Player& player);
void present_front(Player& player, GLuint surface);
void client_arrays(Player& player, GLsizei count, const GLuint* spans, GLsizeiptr size, const void* data);
void mapped_write(Player& player, GLenum target, GLuint buffer, GLintptr offset, GLsizeiptr size, const void* data);
inline void program_resource(Player& player, GLuint program, GLenum kind, const GLchar* name, GLint assigned) {
  player.resources().match(program, kind, name, assigned);
}
void mapped_read(Player& player, GLenum target, GLuint buffer, GLuint64 digest);
void frame_checksum(Player& player, GLenum side, GLuint64 digest);
inline void keep_program(Player& player, GLuint program, GLuint64 digest) {
  player.binaries().keep(player.features(), player.share_group(), program, digest);
}
inline void use_front_buffer(Player& /*player*/) {}
void unsupported(Player& player, const GLchar* name);

}  // namespace glreel::replay::events
