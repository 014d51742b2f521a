// GL, GLFW and the few parts of glm that the gallery uses. libGL exports every function, so there is no loader.
#pragma once

#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLEXT
#include <GLFW/glfw3.h>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/mat4x4.hpp>

namespace gallery {

using glm::mat4;
using glm::vec2;
using glm::vec3;
using glm::vec4;

inline const float* floats(const mat4& matrix) { return &matrix[0].x; }

}  // namespace gallery
