#include "replay/seek/state_effects.h"

namespace glreel::replay {
namespace {

using Kind = Effects::Kind;

/// Of the arguments that say where a call's data goes.
std::uint64_t place_of_data(Call call) {
  std::uint64_t place = 0;
  ArgumentReader reader(call);
  for (const ParamInfo& param : info_of(call.command()).params) {
    if (param.shape != Shape::value) {
      reader.skip(param);
      continue;
    }
    for (const std::byte byte : reader.argument(param).bytes)
      place = (place ^ std::to_integer<Word>(byte)) * 0x100000001B3 + 1;
  }
  return place;
}

GLenum array_named_by(Command command) {
  constexpr std::array<std::pair<std::string_view, GLenum>, 7> arrays = {{{"glVertex", GL_VERTEX_ARRAY},
                                                                          {"glNormal", GL_NORMAL_ARRAY},
                                                                          {"glColor", GL_COLOR_ARRAY},
                                                                          {"glTexCoord", GL_TEXTURE_COORD_ARRAY},
                                                                          {"glSecondary", GL_SECONDARY_COLOR_ARRAY},
                                                                          {"glFog", GL_FOG_COORD_ARRAY},
                                                                          {"glEdge", GL_EDGE_FLAG_ARRAY}}};
  const std::string_view name = name_of(command);
  const auto* found = std::ranges::find_if(arrays, [name](const auto& array) { return name.starts_with(array.first); });
  return found == arrays.end() ? GL_INDEX_ARRAY : found->second;
}

class Collector {
 public:
  Collector(Call call, const Bindings& bindings)
      : call_(call), family_(family_of(call.command())), bindings_(bindings), state_(bindings.context()) {}

  Effects collect() && {
    if (!take_current_value() && !take_fixed_function() && !take_binding() && !take_object_state()) take_setting();
    return std::move(effects_);
  }

 private:
  [[nodiscard]] StateKey key(GLenum pname, StateScope scope = StateScope::context, std::uint64_t qualifier = 0) const {
    return {context_object(state_.id), scope, pname, qualifier};
  }
  void set(GLenum pname, StateScope scope = StateScope::context, std::uint64_t qualifier = 0) {
    effects_.sets.push_back(key(pname, scope, qualifier));
  }
  void read(GLenum pname) { effects_.reads.push_back(key(pname)); }
  void set_in(Object object, GLenum pname, std::uint64_t qualifier = 0) {
    effects_.sets.push_back({object, StateScope::context, pname, qualifier});
  }

  /// The one that an argument names, or else the active one.
  Word unit() {
    if (const auto named = arguments_.find("texunit")) return *named - GL_TEXTURE0;
    read(GL_ACTIVE_TEXTURE);
    return state_.unit;
  }

  Object vertex_array() {
    read(GL_VERTEX_ARRAY_BINDING);
    return bindings_.object(Namespace::vertex_array, state_.client.vertex_array);
  }

  StateKey buffer_binding(GLenum target) {
    return target == GL_ELEMENT_ARRAY_BUFFER ? StateKey{vertex_array(), StateScope::context, binding_of(target)}
                                             : key(binding_of(target));
  }

  Object framebuffer(bool is_read) {
    read(is_read ? GL_READ_FRAMEBUFFER_BINDING : GL_DRAW_FRAMEBUFFER_BINDING);
    const Word bound = is_read ? state_.read_framebuffer : state_.draw_framebuffer;
    return bindings_.object(Namespace::framebuffer, arguments_.find("framebuffer").value_or(bound));
  }

  void set_material(GLenum face, GLenum pname, bool is_by_color) {
    for (const GLenum side : {GL_FRONT, GL_BACK}) {
      for (const GLenum each : {GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR, GL_EMISSION, GL_SHININESS, GL_COLOR_INDEXES}) {
        const auto includes = [=](GLenum faces, GLenum names) {
          return (faces == side || faces == GL_FRONT_AND_BACK) &&
                 (names == each || (names == GL_AMBIENT_AND_DIFFUSE && (each == GL_AMBIENT || each == GL_DIFFUSE)));
        };
        const bool is_tracked = state_.tracks_color && std::apply(includes, state_.tracked_material);
        if (includes(face, pname) && (is_by_color || !is_tracked)) set(each, StateScope::material, side);
      }
    }
    read(GL_COLOR_MATERIAL);
    read(GL_COLOR_MATERIAL_FACE);
  }

  void track_color(std::pair<GLenum, GLenum> material) { set_material(material.first, material.second, true); }

  bool take_current_value() {
    switch (family_) {
      case Family::color:
        set(GL_CURRENT_COLOR);
        if (state_.tracks_color) track_color(state_.tracked_material);
        break;
      case Family::secondary_color: set(GL_CURRENT_SECONDARY_COLOR); break;
      case Family::normal: set(GL_CURRENT_NORMAL); break;
      case Family::fog_coordinate: set(GL_CURRENT_FOG_COORD); break;
      case Family::color_index: set(GL_CURRENT_INDEX); break;
      case Family::edge_flag: set(GL_EDGE_FLAG); break;
      case Family::texture_coordinate: set(GL_CURRENT_TEXTURE_COORDS, StateScope::fixed_unit); break;
      case Family::unit_texture_coordinate:
        set(GL_CURRENT_TEXTURE_COORDS, StateScope::fixed_unit, arguments_[0] - GL_TEXTURE0);
        break;
      case Family::generic_attribute: set(GL_CURRENT_VERTEX_ATTRIB, StateScope::context, arguments_[0]); break;
      case Family::material: set_material(arguments_[0], arguments_[1], false); break;
      default: return false;
    }
    return true;
  }

  void take_matrix() {
    const auto named = arguments_.find({"mode", "matrixMode"});
    if (!named) read(GL_MATRIX_MODE);
    const GLenum mode = named.value_or(state_.matrix_mode);
    if (mode == GL_MODELVIEW || mode == GL_PROJECTION) return set(GL_MODELVIEW_MATRIX + mode - GL_MODELVIEW);
    if (mode == GL_TEXTURE) return set(GL_TEXTURE_MATRIX, StateScope::fixed_unit, unit());
    if (mode >= GL_TEXTURE0 && mode <= GL_TEXTURE31)
      return set(GL_TEXTURE_MATRIX, StateScope::fixed_unit, mode - GL_TEXTURE0);
    set(mode);
  }

  void take_capability() {
    const GLenum capability = arguments_[0];
    if (find_variable(StateScope::fixed_unit, capability)) return set(capability, StateScope::fixed_unit, unit());
    if (capability == GL_TEXTURE_COORD_ARRAY) {
      read(GL_CLIENT_ACTIVE_TEXTURE);
      return set_in(vertex_array(), capability, state_.client.unit);
    }
    const StateVariable* known = find_variable(StateScope::context, capability);
    if (family_ == Family::client_state || (known && known->groups == client_groups(GL_CLIENT_VERTEX_ARRAY_BIT))) {
      return set_in(vertex_array(), capability);
    }
    set(capability);
    if (capability != GL_COLOR_MATERIAL || family_ != Family::enable) return;
    track_color(state_.tracked_material);
    read(GL_CURRENT_COLOR);
    // It does not depend on its own earlier value, and must not keep that alive.
    std::erase(effects_.reads, key(GL_COLOR_MATERIAL));
  }

  bool take_fixed_function() {
    if (changes_matrix(family_)) {
      take_matrix();
      return true;
    }
    switch (family_) {
      case Family::enable:
      case Family::disable:
      case Family::client_state: take_capability(); break;
      case Family::enable_indexed:
      case Family::disable_indexed: set(arguments_[0], StateScope::context, std::uint64_t{arguments_[1]} + 1); break;
      case Family::named_setting: set(arguments_[0]); break;
      case Family::light:
        set(arguments_[1], StateScope::light, arguments_[0]);
        if (arguments_[1] == GL_POSITION || arguments_[1] == GL_SPOT_DIRECTION) read(GL_MODELVIEW_MATRIX);
        break;
      case Family::texture_environment: set(arguments_[1], StateScope::texture_environment, unit()); break;
      case Family::texture_generation:
        set(arguments_[1], StateScope::texture_generation, two_qualifiers(unit(), arguments_[0]));
        if (arguments_[1] == GL_EYE_PLANE) read(GL_MODELVIEW_MATRIX);
        break;
      case Family::clip_plane:
        set(plane_equation, StateScope::context, arguments_[0]);
        read(GL_MODELVIEW_MATRIX);
        break;
      case Family::raster_position:
        for (const GLenum input :
             {GL_MODELVIEW_MATRIX, GL_PROJECTION_MATRIX, GL_VIEWPORT, GL_DEPTH_RANGE, GL_CURRENT_COLOR, GL_LIGHTING})
          read(input);
        set(GL_CURRENT_RASTER_POSITION_VALID);
        set(GL_CURRENT_RASTER_POSITION);
        break;
      case Family::bitmap:
        read(GL_CURRENT_RASTER_POSITION);
        set(GL_CURRENT_RASTER_POSITION);
        break;
      default: return false;
    }
    return true;
  }

  bool take_binding() {
    switch (family_) {
      case Family::bind_texture: set(binding_of(arguments_.integer("target")), StateScope::unit, unit()); break;
      case Family::bind_texture_units: {
        Word unit = arguments_[0];
        for (const Word name : arguments_.words({"texture", "textures"})) {
          set(binding_of(bindings_.target_of(bindings_.object(Namespace::texture, name))), StateScope::unit, unit++);
        }
        if (effects_.sets.empty()) effects_.kind = Kind::lasting;
        break;
      }
      case Family::bind_sampler: set(GL_SAMPLER_BINDING, StateScope::unit, arguments_[0]); break;
      case Family::bind_buffer: effects_.sets.push_back(buffer_binding(arguments_[0])); break;
      case Family::bind_indexed_buffers: {
        const auto count = arguments_.find("count");
        if (!count) set(binding_of(arguments_[0]));
        for (Word index = 0; index < std::min(count.value_or(1), most_at_once); ++index)
          set(arguments_[0], StateScope::unit, arguments_[1] + index);
        break;
      }
      case Family::bind_framebuffer:
        if (arguments_[0] != GL_READ_FRAMEBUFFER) set(GL_DRAW_FRAMEBUFFER_BINDING);
        if (arguments_[0] != GL_DRAW_FRAMEBUFFER) set(GL_READ_FRAMEBUFFER_BINDING);
        break;
      default: return false;
    }
    return true;
  }

  void take_texture(Object texture) {
    if (!arguments_.find("texture")) {
      const GLenum named = arguments_.integer("target");
      const GLenum target = texture.name != 0 ? bindings_.target_of(texture) : named;
      effects_.reads.push_back(key(binding_of(target), StateScope::unit, unit()));
    }
    // Each target has a default texture of its own.
    const Word target = texture.name == 0 ? arguments_.integer("target") : 0;
    if (family_ == Family::texture_parameter) {
      return effects_.sets.push_back(
          {texture, StateScope::texture, static_cast<GLenum>(arguments_.integer("pname")), target});
    }
    for (const StateVariable& variable : state_variables) {
      if ((variable.groups & (GL_PIXEL_MODE_BIT | client_groups(GL_CLIENT_PIXEL_STORE_BIT))) != 0) read(variable.pname);
    }
    effects_.reads.push_back({texture, StateScope::texture, GL_GENERATE_MIPMAP, target});
    const std::uint64_t level = two_qualifiers(arguments_.integer("target"), arguments_.integer("level", -1));
    if (family_ == Family::texture_image) return set_in(texture, GL_TEXTURE, level);
    effects_.reads.push_back({texture, StateScope::context, GL_TEXTURE, level});
    set_in(texture, updated_part, place_of_data(call_));
  }

  void take_buffer(Object buffer) {
    if (const GLenum target = arguments_.integer("target"); target != GL_NONE)
      effects_.reads.push_back(buffer_binding(target));
    if (family_ == Family::buffer_data) return set_in(buffer, GL_BUFFER);
    effects_.reads.push_back({buffer, StateScope::context, GL_BUFFER});
    if (family_ == Family::buffer_update) return set_in(buffer, updated_part, place_of_data(call_));
    effects_.kind = Kind::lasting;
  }

  void take_uniform(Object program) {
    if (info_of(call_.command()).params[0].names != Namespace::program) read(GL_CURRENT_PROGRAM);
    // Without a program in use it goes to one of a pipeline.
    if (program.name == 0) effects_.kind = Kind::unknown;
    const Word location = arguments_.integer("location");
    for (Word element = 0; element < std::min(arguments_.find("count").value_or(1), most_at_once); ++element)
      set_in(program, GL_UNIFORM, location + element);
  }

  bool take_object_state() {
    const auto subject = bindings_.subject_of(call_);
    switch (family_) {
      case Family::texture_image:
      case Family::texture_update:
      case Family::texture_parameter: take_texture(*subject); break;
      case Family::buffer_data:
      case Family::buffer_update:
      case Family::buffer_access: take_buffer(*subject); break;
      case Family::uniform: take_uniform(*subject); break;
      case Family::renderbuffer_storage:
        read(GL_RENDERBUFFER_BINDING);
        set_in(*subject, GL_RENDERBUFFER);
        break;
      case Family::attach: {
        const GLenum point = arguments_.integer("attachment");
        const Object target = framebuffer(arguments_.find("target") == GL_READ_FRAMEBUFFER);
        set_in(target, point == GL_DEPTH_STENCIL_ATTACHMENT ? GL_DEPTH_ATTACHMENT : point);
        if (point == GL_DEPTH_STENCIL_ATTACHMENT) set_in(target, GL_STENCIL_ATTACHMENT);
        break;
      }
      case Family::draw_buffers:
        for (const GLenum buffer : {GL_DRAW_BUFFER0, GL_DRAW_BUFFER1, GL_DRAW_BUFFER2, GL_DRAW_BUFFER3})
          set_in(framebuffer(false), buffer);
        break;
      case Family::attribute_array: set_in(vertex_array(), GL_VERTEX_ATTRIB_ARRAY_ENABLED, arguments_[0]); break;
      case Family::attribute_pointer:
        read(GL_ARRAY_BUFFER_BINDING);
        set_in(vertex_array(), GL_VERTEX_ATTRIB_ARRAY_POINTER, arguments_[0]);
        break;
      case Family::array_pointer: {
        const GLenum array = array_named_by(call_.command());
        read(GL_ARRAY_BUFFER_BINDING);
        read(GL_CLIENT_ACTIVE_TEXTURE);
        set_in(vertex_array(), GL_VERTEX_ARRAY_POINTER,
               two_qualifiers(array, array == GL_TEXTURE_COORD_ARRAY ? state_.client.unit : 0));
        break;
      }
      default: return false;
    }
    return true;
  }

  void set_polygon_mode(GLenum face) {
    for (const GLenum side : {GL_FRONT, GL_BACK}) {
      if (face == side || face == GL_FRONT_AND_BACK)
        set(GL_POLYGON_MODE, StateScope::context, side == GL_FRONT ? 0 : 1);
    }
  }

  void take_setting() {
    const auto variables = variables_set_by(call_.command());
    const GLenum face = arguments_.find("face").value_or(GL_FRONT_AND_BACK);
    const auto index = arguments_.find({"buf", "index"});
    for (const StateVariable& variable : variables) {
      const bool is_back = std::string_view(variable.name).starts_with("GL_STENCIL_BACK");
      if (variable.pname == GL_READ_BUFFER) {
        set_in(framebuffer(true), GL_READ_BUFFER);
      } else if (variable.pname == GL_POLYGON_MODE) {
        set_polygon_mode(face);
      } else if (variable.groups != GL_STENCIL_BUFFER_BIT || face == GL_FRONT_AND_BACK ||
                 is_back == (face == GL_BACK)) {
        set(variable.pname, StateScope::context,
            index && variable.pname != GL_PRIMITIVE_RESTART_INDEX ? std::uint64_t{*index} + 1 : 0);
      }
    }
    if (family_ == Family::color_material && state_.tracks_color) {
      track_color({arguments_[0], arguments_[1]});
      std::erase(effects_.reads, key(GL_COLOR_MATERIAL_FACE));
      read(GL_CURRENT_COLOR);
    }
    if (variables.empty()) take_other();
  }

  void take_other() {
    const bool stands_alone = is_event(call_.command()) || family_ == Family::create || family_ == Family::sync ||
                              family_ == Family::program_setup || family_ == Family::keep_program;
    const bool uses_stack = is_among(family_, Family::push_attributes, Family::pop_client_attributes);
    if (uses_stack || changes_no_picture(family_)) return;
    effects_.kind = stands_alone || family_ == Family::destroy ? Kind::lasting : Kind::unknown;
    if (family_ != Family::destroy) return;
    // What is deleted is taken out of these.
    for (const GLenum binding : {GL_VERTEX_ARRAY_BINDING, GL_DRAW_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING})
      read(binding);
  }

  /// Elements of an array of uniforms, or bindings.
  static constexpr Word most_at_once = 1024;

  Call call_;
  Arguments arguments_{call_};
  Family family_;
  const Bindings& bindings_;
  const ContextState& state_;
  Effects effects_;
};

}  // namespace

AttributeGroups groups_of(const StateKey& key) {
  if (key.object.kind == Namespace::vertex_array) return client_groups(GL_CLIENT_VERTEX_ARRAY_BIT);
  if (key.object.kind != Namespace::none && key.object.kind != Namespace::framebuffer) return 0;
  if (const StateVariable* known = find_variable(key.scope, key.pname)) return known->groups;
  if (key.pname == plane_equation) return GL_TRANSFORM_BIT;
  if (key.pname == GL_CURRENT_VERTEX_ATTRIB || key.pname == GL_CURRENT_INDEX) return GL_CURRENT_BIT;
  return key.scope == StateScope::texture_environment ? GL_TEXTURE_BIT : 0;
}

Effects effects_of(Call call, const Bindings& bindings) { return Collector(call, bindings).collect(); }

}  // namespace glreel::replay
