#include "inspector/analysis/positions.h"

#include "driver/buffers.h"
#include "driver/errors.h"
#include "driver/queries.h"
#include "inspector/analysis/issue.h"
#include "inspector/analysis/vertex_input.h"
#include "replay/guard/draw_guard.h"
#include "schema/limits.h"

namespace glreel::analysis {
namespace {

using driver::StateChanges;

std::uint32_t corners_in(GLenum plain_mode) { return plain_mode == GL_POINTS ? 1 : (plain_mode == GL_LINES ? 2 : 3); }

GLenum plain_mode_of(GLenum mode) {
  const bool is_line =
      (mode >= GL_LINES && mode <= GL_LINE_STRIP) || mode == GL_LINES_ADJACENCY || mode == GL_LINE_STRIP_ADJACENCY;
  return mode == GL_POINTS ? GL_POINTS : (is_line ? GL_LINES : GL_TRIANGLES);
}

/// At most `room` positions, in primitives of that mode.
std::vector<glm::vec4> capture(Walker& walker, const Draw& draw, GLenum mode, std::uint64_t room) {
  const driver::ErrorWatch watch(walker.features());
  StateChanges changes;
  GLuint feedback = 0;
  GLuint buffer = 0;
  GLuint query = 0;
  gl::GenTransformFeedbacks(1, &feedback);
  gl::GenBuffers(1, &buffer);
  gl::GenQueries(1, &query);
  changes.on_undo([=] {
    gl::DeleteQueries(1, &query);
    gl::DeleteTransformFeedbacks(1, &feedback);
    gl::DeleteBuffers(1, &buffer);
  });
  changes.set_integer(GL_TRANSFORM_FEEDBACK_BINDING, static_cast<GLint>(feedback),
                      [](GLint name) { gl::BindTransformFeedback(GL_TRANSFORM_FEEDBACK, name); });
  changes.bind_buffer(GL_TRANSFORM_FEEDBACK_BUFFER, GL_TRANSFORM_FEEDBACK_BUFFER_BINDING, buffer);
  changes.set_enabled(GL_RASTERIZER_DISCARD, true);
  gl::BufferData(GL_TRANSFORM_FEEDBACK_BUFFER, static_cast<GLsizeiptr>(room * sizeof(glm::vec4)), nullptr,
                 GL_STREAM_READ);
  gl::BindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
  gl::BeginQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, query);
  gl::BeginTransformFeedback(mode);
  issue_again(walker.player(), draw);
  gl::EndTransformFeedback();
  gl::EndQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN);
  GLuint written = 0;
  gl::GetQueryObjectuiv(query, GL_QUERY_RESULT, &written);
  const auto bytes = driver::read_buffer(walker.features(), GL_TRANSFORM_FEEDBACK_BUFFER, 0,
                                         std::uint64_t{written} * corners_in(mode) * sizeof(glm::vec4));
  std::vector<glm::vec4> clip(bytes.size() / sizeof(glm::vec4));
  std::ranges::copy(bytes, std::as_writable_bytes(std::span(clip)).begin());
  return clip;
}

/// Calls `read` with more room each time, until what it returns does not fill that.
template <typename Read>
bool read_growing(Positions& positions, Read read) {
  for (std::uint64_t room = 3 << 12; room <= limits::analysed_vertices; room *= 32) {
    positions.clip = read(room);
    positions.run_sizes = {static_cast<std::uint32_t>(positions.clip.size())};
    positions.instances = 1;
    if (positions.clip.size() + 3 < room) return true;
  }
  return false;
}

/// Parses GL_4D_COLOR_TEXTURE, whose vertices are window coordinates and clip w.
std::vector<glm::vec4> parse_feedback(std::span<const GLfloat> values, Positions& positions) {
  constexpr std::size_t vertex_size = 12;
  const RasterState& raster = positions.raster;
  const glm::dvec3 centre = raster.to_window({0, 0, 0, 1});
  const glm::dvec3 unit = raster.to_window({1, 1, 1, 1}) - centre;
  std::vector<glm::vec4> clip;
  const auto add = [&](std::size_t index) {
    const GLfloat* vertex = &values[index * vertex_size];
    clip.emplace_back((glm::dvec3(vertex[0], vertex[1], vertex[2]) - centre) / unit * double{vertex[3]}, vertex[3]);
  };
  while (values.size() > vertex_size) {
    const auto token = static_cast<GLenum>(values[0]);
    const bool is_line = token == GL_LINE_TOKEN || token == GL_LINE_RESET_TOKEN;
    const auto count = token == GL_POLYGON_TOKEN ? static_cast<std::size_t>(values[1]) : (is_line ? 2 : 1);
    values = values.subspan(token == GL_POLYGON_TOKEN ? 2 : 1);
    if (count * vertex_size > values.size()) break;
    positions.topology.mode = token == GL_POLYGON_TOKEN ? GL_TRIANGLES : (is_line ? GL_LINES : GL_POINTS);
    for (std::size_t index = 0; index < count; ++index) {
      if (index > 2) add(0);
      if (index > 2) add(index - 1);
      add(index);
    }
    values = values.subspan(count * vertex_size);
  }
  return clip;
}

std::vector<glm::vec4> feed_back(Walker& walker, const Draw& draw, Positions& positions, std::uint64_t room) {
  constexpr std::uint64_t values_a_vertex = 14;
  const auto size = static_cast<GLsizei>(room * values_a_vertex);
  // Memory that lasts, since GL keeps the pointer.
  auto* values = reinterpret_cast<GLfloat*>(walker.player().client_memory().results(size * sizeof(GLfloat)));
  StateChanges changes;
  changes.set_enabled(GL_CULL_FACE, false);
  gl::FeedbackBuffer(size, GL_4D_COLOR_TEXTURE, values);
  gl::RenderMode(GL_FEEDBACK);
  replay::DrawGuard& guard = walker.player().draws();
  guard.note_render_mode();
  // In this mode the arrays can be unfit for any draw, even for one that glreel has made up.
  const bool reads_arrays =
      !draw.geometry.arrays && has_trait(draw.summary.function, trait::array_draw | trait::other_draw);
  if (!reads_arrays || guard.allows(ArrayDraw{})) issue_again(walker.player(), draw);
  const GLint count = gl::RenderMode(GL_RENDER);
  return count < 0 ? std::vector<glm::vec4>(room)
                   : parse_feedback({values, static_cast<std::size_t>(count)}, positions);
}

bool has_assembly_program(const driver::Features& features) {
  return features.is_compatibility() && features.has(Feature::assembly_programs) &&
         driver::is_enabled(GL_VERTEX_PROGRAM_ARB);
}

void transform_by_matrices(Walker& walker, const Draw& draw, Positions& positions) {
  const glm::mat4 matrix = read_matrix(GL_PROJECTION_MATRIX) * read_matrix(GL_MODELVIEW_MATRIX);
  for (GLsizei instance = 0; instance < draw.geometry.instances; ++instance) {
    for (const glm::vec4 object : read_vertex_input(walker.player(), draw, ArraySlot::vertex, instance))
      positions.clip.push_back(matrix * object);
  }
  positions.source = PositionSource::matrices;
}

const char* why_uncaptured(const driver::Features& features) {
  return features.has(Feature::transform_feedback_objects)
             ? "the program's gl_Position cannot be captured"
             : "this driver has no transform feedback objects to capture gl_Position with";
}

/// Returns why it could not.
std::optional<std::string> fill_in(Walker& walker, const Draw& draw, const std::vector<const Program*>& programs,
                                   Positions& positions) {
  const Geometry& geometry = draw.geometry;
  const driver::Features& features = walker.features();
  const std::uint64_t count = draw.summary.vertices * geometry.instances;
  constexpr const char* too_many = "the draw has more vertices than the limit";
  if (count > limits::analysed_vertices) return too_many;
  if (family_of(draw.summary.function) == Family::draw_pixels) return "the draw has no vertices";
  const bool has_shader = !programs.empty() && programs[0]->has_vertex_stage;
  if (!has_shader && features.has_fixed_function && !geometry.is_opaque && !geometry.is_evaluated &&
      !has_assembly_program(features)) {
    transform_by_matrices(walker, draw, positions);
    return std::nullopt;
  }
  if (auto obstacle = obstacle_to_probing(walker)) return obstacle;
  const Program* last = has_shader ? programs[0] : nullptr;
  for (const Program* program : programs) last = program->made_primitive ? program : last;
  if (last && last->captures_position && !last->made_primitive && !last->reads_draw_arguments && !geometry.is_opaque) {
    if (count > 0) positions.clip = capture(walker, as_points(draw), GL_POINTS, count);
    positions.source = PositionSource::vertex_shader;
    return positions.clip.size() == count ? std::nullopt : std::optional("GL refuses the draw");
  }
  if (last && last->captures_position) {
    positions.source = PositionSource::last_stage;
    positions.topology = {last->made_primitive.value_or(plain_mode_of(draw.summary.mode.value_or(GL_TRIANGLES)))};
    const auto read = [&](std::uint64_t room) { return capture(walker, draw, positions.topology.mode, room); };
    return read_growing(positions, read) ? std::nullopt : std::optional(too_many);
  }
  if (!features.is_compatibility() || (last && last->made_primitive)) return why_uncaptured(features);
  positions.source = PositionSource::feedback;
  return read_growing(positions, [&](std::uint64_t room) { return feed_back(walker, draw, positions, room); })
             ? std::nullopt
             : std::optional(too_many);
}

}  // namespace

Positions::Primitive Positions::primitive(std::uint32_t instance, std::uint64_t number) const {
  Primitive found{instance, number};
  auto start = static_cast<std::uint32_t>(clip.size() / instances * instance);
  for (const std::uint32_t size : run_sizes) {
    if (number < topology.primitives(size)) {
      topology.corners(size, static_cast<std::uint32_t>(number), found.corners);
      break;
    }
    number -= topology.primitives(size);
    start += size;
  }
  for (std::uint32_t& corner : found.corners) corner += start;
  return found;
}

Polygon Positions::polygon(const Primitive& primitive) const {
  Polygon corners;
  for (const std::uint32_t corner : primitive.corners) corners.emplace_back(clip[corner]);
  return corners;
}

Bounds Positions::bounds(unsigned planes) const {
  Bounds bounds;
  std::vector<unsigned> beyond(clip.size());
  std::vector<bool> is_counted(clip.size());
  constexpr unsigned behind = 1U << 31;
  std::ranges::transform(clip, beyond.begin(), [&](glm::vec4 position) {
    return (raster.planes_beyond(position) & planes & ~behind) | (position.w > 0 ? 0 : behind);
  });
  for_each_primitive([&](const Primitive& primitive) {
    unsigned any = 0;
    unsigned all = ~0U;
    for (const std::uint32_t corner : primitive.corners) {
      any |= beyond[corner];
      all &= beyond[corner];
    }
    if (all != 0) return;
    for (const glm::dvec4 corner : any == 0 ? Polygon() : raster.clipped(polygon(primitive), any & ~behind))
      bounds.include(raster.to_window(corner));
    for (const std::uint32_t corner : primitive.corners) {
      if (any == 0 && !is_counted[corner]) bounds.include(raster.to_window(clip[corner]));
      is_counted[corner] = is_counted[corner] || any == 0;
    }
  });
  return bounds;
}

std::optional<std::string> obstacle_to_probing(Walker& walker) {
  const driver::Features& features = walker.features();
  if (std::ranges::any_of(walker.programs().in_use(), &Program::has_side_effects))
    return "its shader writes to buffers or images";
  if (features.has(Feature::transform_feedback_objects) && driver::get_integer(GL_TRANSFORM_FEEDBACK_ACTIVE) != 0)
    return "transform feedback is recording it";
  if (features.is_compatibility() && driver::get_enum(GL_RENDER_MODE) != GL_RENDER)
    return "it is drawn for selection or feedback";
  if (!walker.runs_queries()) return std::nullopt;
  const driver::ErrorWatch watch(features);
  for (const GLenum target : {GL_SAMPLES_PASSED, GL_ANY_SAMPLES_PASSED, GL_ANY_SAMPLES_PASSED_CONSERVATIVE,
                              GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN}) {
    GLint query = 0;
    gl::GetQueryiv(target, GL_CURRENT_QUERY, &query);
    if (query != 0) return "a query of the program's is counting it";
  }
  return std::nullopt;
}

Positions read_positions(Walker& walker, const Draw& draw) {
  const std::vector<const Program*> programs = walker.programs().in_use();
  Positions positions{.topology = draw.geometry.topology,
                      .instances = static_cast<std::uint32_t>(std::max(draw.geometry.instances, 0))};
  positions.raster = read_raster_state(walker.features(), !programs.empty() && programs[0]->has_vertex_stage);
  for (const driver::VertexRun& run : draw.geometry.runs) positions.run_sizes.push_back(run.count);
  if (positions.run_sizes.empty()) positions.instances = 0;
  if (auto why = fill_in(walker, draw, programs, positions))
    return {.why_unknown = std::move(*why), .instances = 0, .raster = positions.raster};
  return positions;
}

}  // namespace glreel::analysis
