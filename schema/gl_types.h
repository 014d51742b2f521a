// GL's types and enumerants, from the system's headers. GL is called through driver/gl_api.h, never by these headers.
#pragma once

#include <GL/gl.h>
#include <GL/glext.h>

namespace glreel {

// From the GLES headers, which cannot be included beside the desktop ones.
inline constexpr GLenum gl_half_float_oes = 0x8D61;
inline constexpr GLenum gl_texture_crop_rect_oes = 0x8B9D;
inline constexpr GLenum gl_texture_external_oes = 0x8D65;
inline constexpr GLenum gl_point_size_array_oes = 0x8B9C;
inline constexpr GLenum gl_point_size_array_type_oes = 0x898A;
inline constexpr GLenum gl_point_size_array_stride_oes = 0x898B;
inline constexpr GLenum gl_point_size_array_pointer_oes = 0x898C;
inline constexpr GLenum gl_point_size_array_buffer_binding_oes = 0x8B9F;

}  // namespace glreel
