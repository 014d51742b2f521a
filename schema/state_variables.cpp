#include "schema/state_variables.h"

#include <map>

namespace glreel {
namespace {

using Binding = std::pair<GLenum, GLenum>;

constexpr std::array<Binding, 17> bindings = {{
    {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
    {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
    {GL_ELEMENT_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER_BINDING},
    {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING},
    {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
    {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
    {GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING},
    {GL_TEXTURE_1D, GL_TEXTURE_BINDING_1D},
    {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D},
    {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP},
    {GL_TEXTURE_RECTANGLE, GL_TEXTURE_BINDING_RECTANGLE},
    {GL_TEXTURE_1D_ARRAY, GL_TEXTURE_BINDING_1D_ARRAY},
    {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
    {GL_TEXTURE_CUBE_MAP_ARRAY, GL_TEXTURE_BINDING_CUBE_MAP_ARRAY},
    {GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE},
    {GL_TEXTURE_2D_MULTISAMPLE_ARRAY, GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY},
    {GL_TEXTURE_BUFFER, GL_TEXTURE_BINDING_BUFFER},
}};

}  // namespace

const StateVariable* find_variable(StateScope scope, GLenum pname) {
  static const auto by_name = [] {
    std::map<std::pair<StateScope, GLenum>, const StateVariable*> all;
    for (const StateVariable& variable : state_variables) all[{variable.scope, variable.pname}] = &variable;
    return all;
  }();
  const auto found = by_name.find({scope, pname});
  return found == by_name.end() ? nullptr : found->second;
}

GLenum binding_of(GLenum target) {
  const auto* found = std::ranges::find(bindings, target, &Binding::first);
  return found == bindings.end() ? target : found->second;
}

GLenum texture_target_of(GLenum binding) {
  const auto* found = std::ranges::find(bindings, binding, &Binding::second);
  return found == bindings.end() ? GL_NONE : found->first;
}

}  // namespace glreel
