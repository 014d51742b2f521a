#include "replay/batch/drawer.h"

#include <numeric>

#include "driver/array_state.h"
#include "driver/queries.h"

namespace glreel::replay {
namespace {

constexpr unsigned first_texture = number(ArraySlot::first_texture);

bool has_shaders(const driver::Features& features) {
  return driver::get_integer(GL_CURRENT_PROGRAM) != 0 ||
         (features.has(Feature::program_pipelines) && driver::get_integer(GL_PROGRAM_PIPELINE_BINDING) != 0);
}

void issue_draws(const Batches& batches, const Run& run) {
  for (std::uint32_t first = run.first_draw, end = first; first < run.end_draw; first = end) {
    const GLenum mode = batches.modes[first];
    while (end < run.end_draw && batches.modes[end] == mode) ++end;
    if (end - first == 1) {
      gl::DrawArrays(mode, batches.firsts[first], batches.counts[first]);
    } else {
      gl::MultiDrawArrays(mode, &batches.firsts[first], &batches.counts[first], static_cast<GLsizei>(end - first));
    }
  }
}

void set_current(unsigned attribute, const float* value) {
  switch (static_cast<ArraySlot>(attribute)) {
    case ArraySlot::normal: return gl::Normal3fv(value);
    case ArraySlot::color: return gl::Color4fv(value);
    case ArraySlot::secondary_color: return gl::SecondaryColor3fv(value);
    case ArraySlot::fog_coordinate: return gl::FogCoordfv(value);
    default: return gl::MultiTexCoord4fv(GL_TEXTURE0 + attribute - first_texture, value);
  }
}

void set_last_values(const Batches& batches, const Run& run) {
  std::size_t next = run.first_last_value;
  for (unsigned attribute = number(ArraySlot::normal); attribute < attribute_count; ++attribute) {
    if (run.format[attribute] > 0) set_current(attribute, batches.last_values[next++].data());
  }
}

}  // namespace

bool can_draw_batches(const driver::Features& features) {
  constexpr std::array needed = {Feature::shaders, Feature::vertex_array_objects, Feature::map_buffer_range,
                                 Feature::sync_objects};
  return features.is_compatibility() && std::ranges::all_of(needed, [&](Feature each) { return features.has(each); }) &&
         features.texture_coordinate_sets >= static_cast<GLint>(attribute_count - first_texture);
}

std::optional<Aspects> BatchDrawer::aspects_of(const Run& run) {
  if (!conditions_ || run.follows_change) conditions_ = query_conditions();
  return conditions_ ? std::optional(conditions_->aspects | run.aspects) : std::nullopt;
}

std::optional<BatchDrawer::Conditions> BatchDrawer::query_conditions() {
  if (!stage_.binding().context) return std::nullopt;
  const driver::Features& features = stage_.context().features;
  if (!can_draw_batches(features)) return std::nullopt;
  // Inside a block that was never ended this fails, with the error that the run's first glBegin is about to raise.
  GLint list = -1;
  gl::GetIntegerv(GL_LIST_INDEX, &list);
  if (list != 0 || driver::get_enum(GL_RENDER_MODE) != GL_RENDER || has_shaders(features) ||
      driver::is_enabled(GL_LINE_STIPPLE) ||
      (features.has(Feature::primitive_restart) && driver::is_enabled(GL_PRIMITIVE_RESTART))) {
    return std::nullopt;
  }
  const bool is_filled = driver::get_integers<2>(GL_POLYGON_MODE) == std::array<GLint, 2>{GL_FILL, GL_FILL};
  return Conditions{&objects_of_context(), is_filled ? 0 : aspect::outlines, driver::get_enum(GL_VERTEX_ARRAY_BINDING),
                    driver::get_enum(GL_ARRAY_BUFFER_BINDING)};
}

BatchDrawer::Objects& BatchDrawer::objects_of_context() {
  const auto [found, is_new] = objects_.try_emplace(stage_.binding().context);
  if (is_new) std::erase_if(objects_, [](const auto& entry) { return entry.first.expired(); });
  return found->second;
}

void BatchDrawer::start_lap() {
  ++lap_;
  conditions_.reset();
}

void BatchDrawer::draw(const Batches& batches, const Run& run, bool comes_again) {
  Objects& objects = *conditions_->objects;
  if (objects.vertex_array == 0) {
    gl::GenVertexArrays(1, &objects.vertex_array);
    stage_.context().names(Namespace::vertex_array).reserve(objects.vertex_array);
  }
  gl::BindVertexArray(objects.vertex_array);
  point_arrays(buffer_with(batches, comes_again), run.format);
  issue_draws(batches, run);
  gl::BindVertexArray(conditions_->vertex_array);
  // In a block that draws nothing. A driver may settle current values only while it holds vertices, as it would now.
  gl::Begin(GL_TRIANGLES);
  set_last_values(batches, run);
  gl::Vertex2f(0, 0);
  gl::End();
}

GLuint BatchDrawer::buffer_with(const Batches& batches, bool comes_again) {
  Objects& objects = *conditions_->objects;
  const Bytes bytes = std::as_bytes(std::span(batches.vertices));
  NameMap& names = stage_.context().names(Namespace::buffer);
  // A context that each lap makes afresh never sees a second one, and so never pays for buffers that it uses once.
  Resident* resident = comes_again ? &objects.residents.try_emplace(batches.id, Resident{lap_}).first->second : nullptr;
  if (resident && resident->first_lap < lap_) {
    if (resident->buffer != 0) return resident->buffer;
    resident->buffer = new_own_buffer(names);
    gl::BindBuffer(GL_ARRAY_BUFFER, resident->buffer);
    gl::BufferData(GL_ARRAY_BUFFER, std::ssize(bytes), bytes.data(), GL_STATIC_DRAW);
    gl::BindBuffer(GL_ARRAY_BUFFER, conditions_->array_buffer);
    return resident->buffer;
  }
  if (std::exchange(objects.streamed_id, batches.id) != batches.id) {
    objects.ring.fill_next(bytes, names);
    gl::BindBuffer(GL_ARRAY_BUFFER, conditions_->array_buffer);
  }
  return objects.ring.buffer();
}

void BatchDrawer::point_arrays(GLuint buffer, const VertexFormat& format) {
  Objects& objects = *conditions_->objects;
  if (objects.source == buffer && objects.format == format) return;
  gl::BindBuffer(GL_ARRAY_BUFFER, buffer);
  const auto stride = static_cast<GLsizei>(std::accumulate(format.begin(), format.end(), 0) * sizeof(float));
  std::size_t offset = 0;
  for (unsigned attribute = 0; attribute < attribute_count; ++attribute) {
    const driver::ArrayState array{.slot = static_cast<ArraySlot>(attribute),
                                   .components = format[attribute],
                                   .type = GL_FLOAT,
                                   .stride = stride,
                                   .pointer = reinterpret_cast<const void*>(offset)};
    if (array.components > 0) driver::set_array(stage_.context().features, array);
    if (array.components == 0 && objects.format[attribute] > 0) driver::disable_array(array.slot);
    offset += array.components * sizeof(float);
  }
  gl::BindBuffer(GL_ARRAY_BUFFER, conditions_->array_buffer);
  objects.source = buffer;
  objects.format = format;
}

}  // namespace glreel::replay
