#include "replay/seek/object_uses.h"

#include <deque>

namespace glreel::replay {

ObjectUses::Use& ObjectUses::use(Object object) {
  Use& known = uses_[object];
  if (std::exchange(known.last_frame, frame_) != frame_) used_.push_back(object);
  return known;
}

void ObjectUses::add_part(Object whole, Object part, bool is_copied) {
  if (part.name == 0 || part == whole) return;
  use(part).is_copied |= is_copied;
  use(whole).parts.insert(part);
}

void ObjectUses::note_refill(Object object, std::uint64_t number) {
  std::vector<Refill>& refills = use(object).refills;
  refills.resize(likely_starts_.size());
  for (std::size_t index = 0; index < refills.size(); ++index) {
    if (frame_ < likely_starts_[index]) refills[index] = {frame_, number};
  }
}

void ObjectUses::start_frame() {
  for (const auto& [id, state] : bindings_.contexts()) {
    const auto bound = [this, &state = state](Namespace kind, Word name) {
      use(Bindings::object_in(state, kind, name));
    };
    const auto bound_textures = [&](const ServerState& saved) {
      for (const auto& [unit, name] : saved.textures) bound(Namespace::texture, name);
    };
    const auto bound_arrays = [&](const ClientState& saved) {
      bound(Namespace::vertex_array, saved.vertex_array);
      for (const Word name : {saved.array_buffer, saved.pack_buffer, saved.unpack_buffer})
        bound(Namespace::buffer, name);
    };
    bound_textures(state);
    bound_arrays(state.client);
    for (const auto& pushed : state.pushed) bound_textures(pushed.state);
    for (const auto& pushed : state.client_pushed) bound_arrays(pushed.second);
    for (const auto& [target, name] : state.buffers) bound(Namespace::buffer, name);
    bound(Namespace::vertex_array, 0);
    bound(Namespace::program, state.program);
    bound(Namespace::renderbuffer, state.renderbuffer);
    bound(Namespace::framebuffer, state.draw_framebuffer);
    bound(Namespace::framebuffer, state.read_framebuffer);
  }
}

void ObjectUses::take(Call call, std::uint64_t number) {
  const Family family = family_of(call.command());
  const Arguments arguments(call);
  if (changes_no_picture(family) || family == Family::create || changes_matrix(family) || family <= Family::draw)
    return;
  if (const auto subject = bindings_.subject_of(call)) return take_with_subject(call, number, *subject);
  if (family == Family::copy_image) {
    for (const auto& [name, target] : {std::pair("srcName", "srcTarget"), std::pair("dstName", "dstTarget")})
      use(bindings_.object(namespace_of(arguments.integer(target)), arguments.integer(name))).is_always_needed = true;
  }
  arguments.for_each_object([&](Namespace kind, Word name) {
    const Object named = bindings_.object(kind, name);
    if (family == Family::destroy) {
      // A vertex array may keep it alive while its name goes to another.
      uses_[named].is_copied = true;
      return;
    }
    use(named).is_always_needed |= family == Family::keep_program || family == Family::other;
    if (family == Family::bind_buffer && arguments[0] == GL_ELEMENT_ARRAY_BUFFER)
      add_part(bindings_.object(Namespace::vertex_array, bindings_.context().client.vertex_array), named, false);
  });
}

void ObjectUses::take_with_subject(Call call, std::uint64_t number, Object subject) {
  const Family family = family_of(call.command());
  const Arguments arguments(call);
  Use& known = use(subject);
  if (family == Family::uniform) return;
  const auto add_bound = [&](GLenum target, bool is_copied) {
    add_part(subject, bindings_.object(Namespace::buffer, bindings_.bound_buffer(target)), is_copied);
  };
  arguments.for_each_object([&](Namespace kind, Word name) {
    add_part(subject, bindings_.object(kind, name), family == Family::buffer_copy);
  });
  if (subject.kind == Namespace::vertex_array) add_bound(GL_ARRAY_BUFFER, false);
  if (family == Family::texture_image || family == Family::texture_update) add_bound(GL_PIXEL_UNPACK_BUFFER, true);
  if (const auto source = arguments.find("readTarget")) add_bound(*source, true);
  if (family == Family::buffer_data) note_refill(subject, number);
  // Using a program that is not linked fails, and leaves the uniforms that follow to the program before it.
  if (family == Family::use_program) known.is_always_needed |= known.is_link_in_doubt;
  if (family == Family::program_setup) {
    const std::string_view name = name_of(call.command());
    if (name.starts_with("glLink") || name.starts_with("glProgramBinary")) known.is_link_in_doubt = true;
    if (call.command() == Command::programResource) known.is_link_in_doubt = false;
  }
}

void ObjectUses::take_compiled(Call call, std::uint64_t number, Object list) {
  const Family family = family_of(call.command());
  if (family == Family::new_list) note_refill(list, number);
  const ClientState& client = bindings_.context().client;
  // The list copies what these read.
  if (family == Family::draw || family == Family::array_element) {
    for (const Object buffer : uses_[bindings_.object(Namespace::vertex_array, client.vertex_array)].parts)
      add_part(list, buffer, true);
  } else if (family > Family::draw && client.unpack_buffer != 0) {
    add_part(list, bindings_.object(Namespace::buffer, client.unpack_buffer), true);
  }
}

std::vector<Object> ObjectUses::end_frame() {
  ++frame_;
  std::ranges::sort(used_);
  return std::exchange(used_, {});
}

NeededObjects ObjectUses::needed_for(std::map<Object, std::uint64_t> first_uses) const {
  for (const auto& [object, known] : uses_) {
    if (known.is_always_needed) first_uses[object] = 0;
  }
  std::deque<Object> changed;
  for (const auto& [object, frame] : first_uses) changed.push_back(object);
  for (; !changed.empty(); changed.pop_front()) {
    const auto whole = uses_.find(changed.front());
    if (whole == uses_.end()) continue;
    const std::uint64_t frame = first_uses[whole->first];
    for (const Object part : whole->second.parts) {
      const auto [entry, is_new] = first_uses.try_emplace(part, frame);
      if (is_new || frame < entry->second) changed.push_back(part);
      entry->second = std::min(entry->second, frame);
    }
  }
  NeededObjects needed;
  for (const auto& [object, frame] : first_uses) {
    std::uint64_t& first_call = needed[object];
    const auto known = uses_.find(object);
    if (known == uses_.end() || known->second.is_copied) continue;
    for (const Refill& refill : known->second.refills) {
      if (refill.frame < frame) first_call = std::max(first_call, refill.call);
    }
  }
  return needed;
}

}  // namespace glreel::replay
