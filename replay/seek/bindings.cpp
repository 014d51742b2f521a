#include "replay/seek/bindings.h"

#include "schema/descriptions.h"

namespace glreel::replay {
namespace {

/// More than any driver has. A push past its real limit fails, and is noticed then.
constexpr std::size_t deepest_attribute_stack = 256;

bool is_cube_face(GLenum target) {
  return target >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z;
}

bool is_flat(GLenum target) {
  return target == GL_TEXTURE_2D || target == GL_TEXTURE_RECTANGLE || target == GL_TEXTURE_2D_MULTISAMPLE;
}

template <typename Map, typename Key>
Word find_or_zero(const Map& map, const Key& key) {
  const auto found = map.find(key);
  return found == map.end() ? 0 : found->second;
}

Object surface_object(Word id) { return {Namespace::none, 0, id}; }

}  // namespace

Bindings::Bindings(const Bindings& other)
    : contexts_(other.contexts_),
      threads_(other.threads_),
      thread_(other.thread_),
      current_(&contexts_[find_or_zero(threads_, thread_)]),
      sizes_(other.sizes_),
      texture_targets_(other.texture_targets_) {}

void Bindings::follow(Call call) {
  if (is_event(call.command())) return follow_event(call);
  ContextState& state = *current_;
  const Arguments arguments(call);
  const Family family = family_of(call.command());
  switch (family) {
    case Family::begin: state.is_in_block = arguments[0] <= GL_PATCHES; break;
    case Family::end: state.is_in_block = false; break;
    case Family::enable:
    case Family::disable: set_enabled(arguments[0], family == Family::enable, true); break;
    case Family::enable_indexed:
    case Family::disable_indexed: set_enabled(arguments[0], family == Family::enable_indexed, false); break;
    case Family::scissor_indexed: state.scissor.reset(); break;
    case Family::color_mask:
      state.writes_all_colors = arguments[0] && arguments[1] && arguments[2] && arguments[3];
      break;
    case Family::color_mask_indexed: state.writes_all_colors = false; break;
    case Family::depth_mask: state.writes_depth = arguments[0] != 0; break;
    case Family::stencil_mask:
      // A clear goes by the mask of front faces.
      if (arguments.find("face") != GL_BACK) state.writes_all_stencil_bits = (arguments.integer("mask") & 0xFF) == 0xFF;
      break;
    case Family::color_material: state.tracked_material = {arguments[0], arguments[1]}; break;
    case Family::list_base: state.list_base = arguments[0]; break;
    case Family::texture_image:
    case Family::copy_texture:
    case Family::renderbuffer_storage: note_storage(call); break;
    case Family::create: note_created(call); break;
    case Family::destroy: arguments.for_each_object([this](Namespace kind, Word name) { forget(kind, name); }); break;
    default:
      if (selects(family)) follow_selection(call);
      if (call.command() == Command::glRenderMode) state.renders = arguments[0] == GL_RENDER;
  }
}

void Bindings::follow_event(Call call) {
  const Arguments arguments(call);
  switch (call.command()) {
    case Command::switchThread: thread_ = arguments[0]; break;
    case Command::makeCurrent:
      threads_[thread_] = arguments[0];
      contexts_[arguments[0]].draw_surface = arguments[1];
      contexts_[arguments[0]].read_surface = arguments[2];
      break;
    case Command::createContext: {
      const auto made = description_in<fb::ContextT>(call);
      ContextState& state = contexts_[made.id] = {};
      state.id = made.id;
      state.share_group = made.share_group;
      break;
    }
    case Command::destroyContext:
      // One that is current lives on.
      if (arguments[0] != 0 &&
          std::ranges::none_of(threads_, [&](auto thread) { return thread.second == arguments[0]; }))
        contexts_.erase(arguments[0]);
      break;
    case Command::createSurface: {
      const auto made = description_in<fb::SurfaceT>(call);
      sizes_[{surface_object(made.id), 0}] = {static_cast<int>(made.width), static_cast<int>(made.height)};
      break;
    }
    case Command::resizeSurface:
      sizes_[{surface_object(arguments[0]), 0}] = {arguments.integer("width"), arguments.integer("height")};
      break;
    default: return;
  }
  current_ = &contexts_[find_or_zero(threads_, thread_)];
}

void Bindings::follow_selection(Call call) {
  ContextState& state = *current_;
  const Arguments arguments(call);
  switch (family_of(call.command())) {
    case Family::active_texture: state.unit = arguments[0] - GL_TEXTURE0; break;
    case Family::client_active_texture: state.client.unit = arguments[0] - GL_TEXTURE0; break;
    case Family::matrix_mode: state.matrix_mode = arguments[0]; break;
    case Family::bind_texture:
      if (info_of(call.command()).params.size() == 2) return bind_texture(state.unit, arguments[0], arguments[1]);
      return bind_texture(arguments[0] - GL_TEXTURE0, arguments[1], arguments[2]);
    case Family::bind_texture_units: {
      Word unit = arguments[0];
      for (const Word name : arguments.words({"texture", "textures"})) {
        bind_texture(unit++, target_of(object(Namespace::texture, name)), name);
      }
      break;
    }
    case Family::bind_buffer: return bind_buffer(arguments[0], arguments[1]);
    case Family::bind_indexed_buffers: {
      Word index = arguments[1];
      for (const Word name : arguments.words({"buffer", "buffers"})) state.buffers[{arguments[0], ++index}] = name;
      if (const auto only = arguments.find("buffer")) bind_buffer(arguments[0], *only);
      break;
    }
    case Family::bind_framebuffer:
      if (arguments[0] != GL_READ_FRAMEBUFFER) state.draw_framebuffer = arguments[1];
      if (arguments[0] != GL_DRAW_FRAMEBUFFER) state.read_framebuffer = arguments[1];
      break;
    case Family::bind_renderbuffer: state.renderbuffer = arguments[1]; break;
    case Family::bind_vertex_array: state.client.vertex_array = arguments[0]; break;
    case Family::use_program: state.program = arguments[0]; break;
    case Family::scissor:
      state.scissor = {arguments.integer("x"), arguments.integer("y"), arguments.integer("width"),
                       arguments.integer("height")};
      break;
    case Family::push_attributes:
      if (state.pushed.size() == deepest_attribute_stack) break;
      state.pushed.push_back({arguments[0], state, state.framebuffers[state.draw_framebuffer].draw_buffers});
      break;
    case Family::push_client_attributes:
      state.client.element_buffer = bound_buffer(GL_ELEMENT_ARRAY_BUFFER);
      if (state.client_pushed.size() < deepest_attribute_stack)
        state.client_pushed.emplace_back(arguments[0], state.client);
      break;
    case Family::pop_attributes: return pop_attributes();
    case Family::pop_client_attributes: return pop_client_attributes();
    case Family::attach: return attach(call);
    case Family::draw_buffers: {
      const Word name = named_framebuffer(call);
      std::vector<GLenum>& buffers = state.framebuffers[name].draw_buffers = arguments.words({"buf", "bufs", "mode"});
      if (name == 0 && !buffers.empty() && buffers[0] != GL_NONE) buffers.assign(1, GL_COLOR_ATTACHMENT0);
      break;
    }
    default: break;
  }
}

void Bindings::set_enabled(GLenum capability, bool is_enabled, bool is_for_all) {
  switch (capability) {
    case GL_SCISSOR_TEST: current_->tests_scissor = is_enabled || (!is_for_all && current_->tests_scissor); break;
    case GL_DEPTH_TEST: current_->tests_depth = is_enabled; break;
    case GL_STENCIL_TEST: current_->tests_stencil = is_enabled; break;
    case GL_COLOR_MATERIAL: current_->tracks_color = is_enabled; break;
    case GL_RASTERIZER_DISCARD: current_->discards = is_enabled; break;
    default: break;
  }
}

void Bindings::bind_texture(Word unit, GLenum target, Word name) {
  auto& textures = current_->textures;
  if (target == GL_NONE) {
    textures.erase(textures.lower_bound({unit, 0}), textures.upper_bound({unit, ~GLenum{0}}));
  } else if (std::exchange(textures[{unit, target}], name) != name && name != 0) {
    texture_targets_.try_emplace(object(Namespace::texture, name), target);
  }
}

void Bindings::bind_buffer(GLenum target, Word name) {
  ClientState& client = current_->client;
  switch (target) {
    case GL_ARRAY_BUFFER: client.array_buffer = name; break;
    case GL_ELEMENT_ARRAY_BUFFER: current_->element_buffers[client.vertex_array] = name; break;
    case GL_PIXEL_PACK_BUFFER: client.pack_buffer = name; break;
    case GL_PIXEL_UNPACK_BUFFER: client.unpack_buffer = name; break;
    default: current_->buffers[{target, 0}] = name;
  }
}

Word Bindings::bound_buffer(GLenum target) const {
  const ClientState& client = current_->client;
  switch (target) {
    case GL_ARRAY_BUFFER: return client.array_buffer;
    case GL_ELEMENT_ARRAY_BUFFER: return find_or_zero(current_->element_buffers, client.vertex_array);
    case GL_PIXEL_PACK_BUFFER: return client.pack_buffer;
    case GL_PIXEL_UNPACK_BUFFER: return client.unpack_buffer;
    default: return find_or_zero(current_->buffers, std::pair<GLenum, Word>(target, 0));
  }
}

Word Bindings::named_framebuffer(Call call) const {
  const Arguments arguments(call);
  const bool is_read = arguments.find("target") == GL_READ_FRAMEBUFFER;
  return arguments.find("framebuffer").value_or(is_read ? current_->read_framebuffer : current_->draw_framebuffer);
}

Word Bindings::named_texture(Call call) const {
  const Arguments arguments(call);
  if (const auto name = arguments.find("texture")) return *name;
  const GLenum target = arguments.find("target").value_or(GL_NONE);
  const Word unit = arguments.find("texunit").value_or(GL_TEXTURE0 + current_->unit) - GL_TEXTURE0;
  return find_or_zero(current_->textures, std::pair(unit, is_cube_face(target) ? GL_TEXTURE_CUBE_MAP : target));
}

void Bindings::attach(Call call) {
  const Arguments arguments(call);
  const auto renderbuffer = arguments.find("renderbuffer");
  Attachment attachment{renderbuffer ? object(Namespace::renderbuffer, *renderbuffer)
                                     : object(Namespace::texture, arguments.integer("texture")),
                        arguments.integer("level"),
                        static_cast<int>(arguments.find({"layer", "zoffset"}).value_or(-1))};
  const GLenum target = arguments.find({"textarget", "face"}).value_or(GL_NONE);
  if (is_cube_face(target)) attachment.layer = static_cast<int>(target - GL_TEXTURE_CUBE_MAP_POSITIVE_X);
  attachment.is_layered = !renderbuffer && attachment.layer < 0 && !is_flat(target_of(attachment.object));
  auto& attachments = current_->framebuffers[named_framebuffer(call)].attachments;
  const GLenum point = arguments.integer("attachment");
  const bool is_both = point == GL_DEPTH_STENCIL_ATTACHMENT;
  for (const GLenum each :
       is_both ? std::vector<GLenum>{GL_DEPTH_ATTACHMENT, GL_STENCIL_ATTACHMENT} : std::vector{point}) {
    attachments[each] = attachment;
    if (attachment.object.name == 0) attachments.erase(each);
  }
}

void Bindings::note_storage(Call call) {
  const Arguments arguments(call);
  sizes_[{*subject_of(call), arguments.integer("level")}] = {arguments.integer("width"),
                                                             arguments.integer("height", 1)};
}

void Bindings::note_created(Call call) {
  if (call.command() != Command::glCreateTextures) return;
  const Arguments arguments(call);
  arguments.for_each_object([&](Namespace kind, Word name) { texture_targets_[object(kind, name)] = arguments[0]; });
}

void Bindings::forget(Namespace kind, Word name) {
  if (name == 0) return;
  ContextState& state = *current_;
  const Object gone = object(kind, name);
  const auto unbind = [name](Word& binding) { binding = binding == name ? 0 : binding; };
  sizes_.erase(sizes_.lower_bound({gone, INT_MIN}), sizes_.upper_bound({gone, INT_MAX}));
  for (const Word bound : {state.draw_framebuffer, state.read_framebuffer}) {
    std::erase_if(state.framebuffers[bound].attachments,
                  [gone](const auto& point) { return point.second.object == gone; });
  }
  switch (kind) {
    case Namespace::texture:
      texture_targets_.erase(gone);
      for (auto& [unit, bound] : state.textures) unbind(bound);
      break;
    case Namespace::buffer:
      for (auto& [target, bound] : state.buffers) unbind(bound);
      for (Word* bound : {&state.client.array_buffer, &state.client.pack_buffer, &state.client.unpack_buffer,
                          &state.element_buffers[state.client.vertex_array]})
        unbind(*bound);
      break;
    case Namespace::renderbuffer: unbind(state.renderbuffer); break;
    case Namespace::framebuffer:
      state.framebuffers.erase(name);
      unbind(state.draw_framebuffer);
      unbind(state.read_framebuffer);
      break;
    case Namespace::vertex_array:
      state.element_buffers.erase(name);
      unbind(state.client.vertex_array);
      break;
    default: break;
  }
}

void Bindings::pop_attributes() {
  ContextState& state = *current_;
  if (state.pushed.empty()) return;
  const ContextState::Pushed pushed = std::move(state.pushed.back());
  state.pushed.pop_back();
  const auto restore = [&](GLbitfield groups, auto... members) {
    if ((pushed.groups & groups) != 0) ((state.*members = pushed.state.*members), ...);
  };
  restore(GL_ENABLE_BIT | GL_SCISSOR_BIT, &ServerState::tests_scissor);
  restore(GL_ENABLE_BIT | GL_DEPTH_BUFFER_BIT, &ServerState::tests_depth);
  restore(GL_ENABLE_BIT | GL_STENCIL_BUFFER_BIT, &ServerState::tests_stencil);
  restore(GL_ENABLE_BIT | GL_LIGHTING_BIT, &ServerState::tracks_color);
  restore(GL_SCISSOR_BIT, &ServerState::scissor);
  restore(GL_COLOR_BUFFER_BIT, &ServerState::writes_all_colors);
  restore(GL_DEPTH_BUFFER_BIT, &ServerState::writes_depth);
  restore(GL_STENCIL_BUFFER_BIT, &ServerState::writes_all_stencil_bits);
  restore(GL_LIGHTING_BIT, &ServerState::tracked_material);
  restore(GL_TRANSFORM_BIT, &ServerState::matrix_mode);
  restore(GL_LIST_BIT, &ServerState::list_base);
  restore(GL_TEXTURE_BIT, &ServerState::unit, &ServerState::textures);
  // The buffers may have been saved from another framebuffer, so the outcome is not known.
  std::vector<GLenum>& buffers = state.framebuffers[state.draw_framebuffer].draw_buffers;
  if ((pushed.groups & GL_COLOR_BUFFER_BIT) != 0 && buffers != pushed.draw_buffers) buffers.clear();
}

void Bindings::pop_client_attributes() {
  if (current_->client_pushed.empty()) return;
  const auto [groups, pushed] = current_->client_pushed.back();
  current_->client_pushed.pop_back();
  ClientState& client = current_->client;
  if ((groups & GL_CLIENT_PIXEL_STORE_BIT) != 0) {
    client.pack_buffer = pushed.pack_buffer;
    client.unpack_buffer = pushed.unpack_buffer;
  }
  if ((groups & GL_CLIENT_VERTEX_ARRAY_BIT) == 0) return;
  client = {pushed.unit, pushed.vertex_array, pushed.array_buffer, 0, client.pack_buffer, client.unpack_buffer};
  bind_buffer(GL_ELEMENT_ARRAY_BUFFER, pushed.element_buffer);
}

std::optional<Object> Bindings::subject_of(Call call) const {
  const Arguments arguments(call);
  const Family family = family_of(call.command());
  if (changes_texture(family)) return object(Namespace::texture, named_texture(call));
  if (changes_buffer(family)) {
    const GLenum target = arguments.find({"target", "writeTarget"}).value_or(GL_NONE);
    return object(Namespace::buffer,
                  target != GL_NONE ? bound_buffer(target) : arguments.find({"buffer", "writeBuffer"}).value_or(0));
  }
  switch (family) {
    case Family::renderbuffer_storage:
      return object(Namespace::renderbuffer, arguments.find("renderbuffer").value_or(current_->renderbuffer));
    case Family::uniform:
      return object(Namespace::program,
                    info_of(call.command()).params[0].names == Namespace::program ? arguments[0] : current_->program);
    case Family::use_program: return object(Namespace::program, arguments[0]);
    case Family::program_setup: return object(Namespace::program, arguments.find("result").value_or(arguments[0]));
    case Family::attach: return object(Namespace::framebuffer, named_framebuffer(call));
    case Family::array_pointer:
    case Family::attribute_pointer:
    case Family::array_setup:
      return object(Namespace::vertex_array, arguments.find("vaobj").value_or(current_->client.vertex_array));
    default: return std::nullopt;
  }
}

Framebuffer Bindings::framebuffer(Word name, bool is_read) const {
  const auto found = current_->framebuffers.find(name);
  Framebuffer known = found == current_->framebuffers.end() ? Framebuffer{} : found->second;
  if (name != 0) return known;
  const Attachment surface{surface_object(is_read ? current_->read_surface : current_->draw_surface)};
  known.attachments = {
      {GL_COLOR_ATTACHMENT0, surface}, {GL_DEPTH_ATTACHMENT, surface}, {GL_STENCIL_ATTACHMENT, surface}};
  return known;
}

std::optional<Size> Bindings::size_of(const Attachment& attachment) const {
  const auto found = sizes_.find({attachment.object, attachment.level});
  return found == sizes_.end() ? std::nullopt : std::optional(found->second);
}

GLenum Bindings::target_of(Object texture) const { return find_or_zero(texture_targets_, texture); }

}  // namespace glreel::replay
