#include "replay/guard/draw_guard.h"

#include "driver/buffers.h"
#include "driver/index_range.h"
#include "driver/queries.h"
#include "replay/guard/array_sources.h"
#include "replay/guard/list_guard.h"
#include "replay/stage.h"
#include "schema/limits.h"
#include "schema/sizes.h"

namespace glreel::replay {
namespace {

constexpr auto client_bytes = static_cast<std::int64_t>(limits::client_array_bytes);
constexpr std::int64_t any_element = std::int64_t{1} << 40;

bool is_inside(driver::ElementRange range, std::int64_t last) {
  return range.empty() || (range.first >= 0 && range.last <= last);
}

/// An array with a divisor takes no element beyond this.
std::int64_t last_instance(const ArrayDraw& draw) {
  return std::int64_t{draw.base_instance} + std::max(draw.instances, 1) - 1;
}

}  // namespace

bool DrawGuard::allows(const ArrayDraw& draw) {
  if (!context_.arrays->settle()) return false;
  const bool is_compiled = context_.lists->is_compiling();
  // Mesa selects and feeds back on the CPU, without bounds on the indices.
  const bool is_on_cpu = is_compiled || (has_render_modes_ && driver::get_enum(GL_RENDER_MODE) != GL_RENDER);
  if (!is_on_cpu && (!context_.arrays->has_client_arrays() || is_plainly_inside(draw))) return true;
  if (!driver::answers()) return false;
  // There it also crashes on an array whose buffer is empty.
  if (is_on_cpu && !is_compiled && last_element(true) < 0) return false;
  const std::int64_t last = last_element(is_compiled);
  if (!is_on_cpu && last == any_element) return true;
  return has_indices_inside(draw) && last_instance(draw) <= std::max<std::int64_t>(last, 0) &&
         (last == any_element || is_inside(driver::vertex_range(context_.features, draw), last));
}

bool DrawGuard::allows(const IndirectDraw& draw) {
  if (!context_.arrays->settle()) return false;
  // Mesa 22 crashes on that, though there is nothing to draw.
  if (draw.index_type != GL_NONE && driver::bound_buffer(context_.features, GL_ELEMENT_ARRAY_BUFFER_BINDING) != 0 &&
      driver::buffer_size(context_.features, {.target = GL_ELEMENT_ARRAY_BUFFER}) == 0)
    return false;
  if (!reads_client_memory() && !context_.lists->is_compiling() && !has_render_modes_) return true;
  bool is_allowed = true;
  driver::visit_indirect(context_.features, draw, [&](const ArrayDraw& part) {
    // The fields of a command have no sign.
    is_allowed = is_allowed && *part.counts >= 0 && part.instances >= 0 && allows(part);
  });
  return is_allowed;
}

bool DrawGuard::allows_any_vertex() { return context_.arrays->settle() && !reads_client_memory(); }

bool DrawGuard::allows_element(GLint element) {
  prepare_for_elements();
  return elements_known_at_ && element >= elements_.first && element <= elements_.last;
}

void DrawGuard::narrow(GLuint& start, GLuint& end, GLint base_vertex) const {
  if (!context_.arrays->has_client_arrays() || end < start) return;
  const std::int64_t first = -std::int64_t{base_vertex};
  const std::int64_t last = last_client_element() - base_vertex;
  if (start >= first && end <= last) return;
  // Arrays with a narrower step may reach further, and then the range cannot be taken for the truth.
  const std::int64_t reach = last_element(false);
  for (GLuint* index : {&start, &end}) {
    *index = std::clamp<std::int64_t>(std::clamp<std::int64_t>(*index, first, first + reach), 0, ~GLuint{0});
  }
}

void DrawGuard::prepare_for_elements() {
  if (elements_known_at_ == changes()) return;
  elements_known_at_.reset();
  if (!driver::answers() || !context_.arrays->settle()) return;
  elements_ = {0, last_element(true)};
  elements_known_at_ = changes();
}

void DrawGuard::borrow(driver::ElementRange elements, driver::StateChanges& changes) {
  elements_ = elements;
  elements_known_at_ = this->changes();
  changes.on_undo([this, borrowed_at = this->changes()] {
    elements_known_at_.reset();
    // What was learnt meanwhile was learnt about the caller's arrays.
    if (borrowed_at == this->changes()) return;
    context_.arrays->forget(0);
    context_.arrays->note_object_bound();
  });
}

std::uint64_t DrawGuard::changes() const { return context_.arrays->changes() + context_.shared->buffer_resizes; }

std::int64_t DrawGuard::last_client_element() const { return client_bytes / context_.arrays->widest_step() - 1; }

/// Decides most draws without asking about the arrays.
bool DrawGuard::is_plainly_inside(const ArrayDraw& draw) const {
  const std::int64_t last = last_client_element();
  if (last_instance(draw) > last) return false;
  if (draw.indices && driver::bound_buffer(context_.features, GL_ELEMENT_ARRAY_BUFFER_BINDING) != 0) return false;
  const bool has_short_indices = draw.indices && !draw.base_vertices && draw.index_type != GL_UNSIGNED_INT;
  return (has_short_indices && last >= 0xFFFF) || is_inside(driver::vertex_range(context_.features, draw, {}), last);
}

/// Those in client memory have been checked as a payload.
bool DrawGuard::has_indices_inside(const ArrayDraw& draw) const {
  if (!draw.indices || driver::bound_buffer(context_.features, GL_ELEMENT_ARRAY_BUFFER_BINDING) == 0) return true;
  const std::uint64_t size = driver::buffer_size(context_.features, {.target = GL_ELEMENT_ARRAY_BUFFER});
  for (GLsizei part = 0; part < draw.parts; ++part) {
    const auto offset = reinterpret_cast<std::uintptr_t>(draw.indices[part]);
    const std::uint64_t read = indices_size(draw.counts[part], draw.index_type);
    // A driver rounds an odd offset down or does not, and so reads other indices than those that were checked.
    if (read > 0 && (offset > size || read > size - offset || offset % index_size(draw.index_type) != 0)) return false;
  }
  return true;
}

bool DrawGuard::reads_client_memory() const {
  return context_.arrays->has_client_arrays() && last_element(false) != any_element;
}

/// That all enabled arrays hold.
std::int64_t DrawGuard::last_element(bool counts_buffers) const {
  std::int64_t last = any_element;
  for (const driver::ArrayState& array : context_.arrays->enabled_arrays()) {
    if (array.buffer != 0 && !counts_buffers) continue;
    std::int64_t room = client_bytes;
    if (array.buffer != 0) {
      const std::uint64_t size = driver::buffer_size(context_.features, {.name = array.buffer});
      room = static_cast<std::int64_t>(size - std::min(size, reinterpret_cast<std::uintptr_t>(array.pointer)));
    }
    const bool has_first = array.element_size() > 0 && room >= array.element_size();
    last = std::min(last, has_first ? (room - array.element_size()) / array.step() : -1);
  }
  return last;
}

}  // namespace glreel::replay
