#include "inspector/analysis/display_lists.h"

namespace glreel::analysis {

GLuint DisplayLists::open_list() const {
  if (open_.empty()) return 0;
  const auto found = open_.find(player_.stage().binding().context.get());
  return found == open_.end() ? 0 : found->second.name;
}

std::shared_ptr<const DisplayList> DisplayLists::find(GLuint name) const {
  const auto found = lists_.find({share_group(), name});
  return found == lists_.end() ? nullptr : found->second;
}

void DisplayLists::update(Call call, std::uint64_t number) {
  if (is_event(call.command())) return;
  const replay::Context* context = &player_.stage().context();
  const auto open = open_.find(context);
  if (call.command() == Command::glDeleteLists) {
    ArgumentReader reader(call);
    const auto first = reader.value<GLuint>();
    const auto count = reader.value<GLsizei>();
    if (count <= 0) return;
    const auto last = static_cast<GLuint>(std::min<std::uint64_t>(std::uint64_t{first} + count - 1, ~GLuint{0}));
    lists_.erase(lists_.lower_bound({share_group(), first}), lists_.upper_bound({share_group(), last}));
  } else if (open == open_.end()) {
    // The driver knows whether the call failed.
    const GLuint name = call.command() == Command::glNewList ? driver::get_integer(GL_LIST_INDEX) : 0;
    if (name != 0) open_[context].name = name;
  } else if (call.command() == Command::glEndList) {
    lists_[{share_group(), open->second.name}] = std::move(open->second.list);
    open_.erase(open);
  } else if (!has_trait(call.command(), trait::unlisted)) {
    compile(open->second, call, number);
  }
}

void DisplayLists::compile(OpenList& open, Call call, std::uint64_t number) {
  DisplayList& list = *open.list;
  if (has_trait(call.command(), trait::array_draw)) {
    Geometry& geometry = list.geometries[list.numbers.size()] = geometry_of(player_, call);
    geometry.arrays =
        std::make_shared<ListedArrays>(player_, geometry.elements(), geometry.instances, geometry.base_instance);
  } else if (call.command() == Command::glArrayElement || call.command() == Command::glArrayElementEXT) {
    open.block_elements.include(static_cast<GLint>(first_word(call)));
  } else if (call.command() == Command::glEnd && !open.block_elements.empty()) {
    // Not before, because GL may not be asked inside a block.
    list.geometries[list.numbers.size()].arrays =
        std::make_shared<ListedArrays>(player_, std::exchange(open.block_elements, {}));
  }
  list.calls.append(call);
  list.numbers.push_back(number);
}

}  // namespace glreel::analysis
