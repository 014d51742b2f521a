#include "inspector/diagnosis/draw_reader.h"

#include <glm/gtc/type_ptr.hpp>

#include "driver/errors.h"
#include "driver/queries.h"
#include "driver/readback.h"
#include "inspector/analysis/draw_state.h"
#include "inspector/analysis/issue.h"
#include "inspector/analysis/sample_counter.h"
#include "inspector/analysis/uniforms.h"
#include "inspector/analysis/vertex_input.h"

namespace glreel::diagnosis {
namespace {

using driver::get_enum;
using driver::is_enabled;

/// The alpha of the draw's fragments, from drawing it alone and small. Nothing if that cannot be done.
std::optional<std::vector<std::uint8_t>> sample_alpha(Walker& walker, const Draw& draw, const SceneDraw& known) {
  constexpr int side = 96;
  const driver::Features& features = walker.features();
  if (!features.has(Feature::clear_buffer) || obstacle_to_probing(walker)) return std::nullopt;
  const driver::ErrorWatch watch(features);
  const driver::TargetCopy scratch(features, {.color_buffer = GL_COLOR_ATTACHMENT0, .width = side, .height = side});
  driver::StateChanges changes;
  changes.bind_framebuffer(GL_DRAW_FRAMEBUFFER, scratch.copy().framebuffer);
  changes.on_undo([viewport = known.positions.raster.viewport] { std::apply(gl::Viewport, viewport); });
  // The viewport is stretched so that the draw fills the scratch image, however small it is on the screen.
  const Bounds bounds = known.positions.bounds();
  const auto [x, y, width, height] = known.positions.raster.viewport;
  const glm::dvec2 zoom =
      bounds.empty() ? glm::dvec2(0) : glm::min(double{side} / glm::dvec2(bounds.high - bounds.low + 1.0), 2.0);
  const glm::dvec2 corner = bounds.empty() ? glm::dvec2(0) : (glm::dvec2(x, y) - glm::dvec2(bounds.low)) * zoom;
  gl::Viewport(static_cast<GLint>(corner.x), static_cast<GLint>(corner.y), static_cast<GLsizei>(width * zoom.x),
               static_cast<GLsizei>(height * zoom.y));
  for (const GLenum hindrance : {GL_BLEND, GL_SCISSOR_TEST}) changes.set_enabled(hindrance, false);
  gl::ClearBufferfv(GL_COLOR, 0, std::array{1.0F, 0.0F, 1.0F, 1.0F / 255}.data());
  issue_again(walker.player(), draw);
  std::vector<std::uint8_t> alphas;
  for (const driver::Rgba pixel : driver::read_color(features, scratch.copy()).pixels) {
    if (pixel != driver::Rgba{255, 0, 255, 1}) alphas.push_back(pixel[3]);
  }
  return alphas;
}

void read_blending(Walker& walker, const Draw& draw, SceneDraw& known) {
  if (!is_enabled(GL_BLEND) || !known.writes_color) return;
  const GLenum source = get_enum(GL_BLEND_SRC_RGB);
  const GLenum destination = get_enum(GL_BLEND_DST_RGB);
  if (destination == GL_ZERO && (source == GL_ONE || source == GL_SRC_ALPHA)) return;
  const bool is_over = destination == GL_ONE_MINUS_SRC_ALPHA && (source == GL_SRC_ALPHA || source == GL_ONE) &&
                       get_enum(GL_BLEND_EQUATION_RGB) == GL_FUNC_ADD;
  known.blending = is_over ? Blending::over : Blending::commutative;
  if (!is_over || known.positions.topology.primitives(2) > 0 || known.positions.clip.empty()) return;
  const auto sampled = sample_alpha(walker, draw, known);
  known.is_opacity_known = sampled.has_value();
  const std::vector<std::uint8_t> alphas = sampled.value_or(std::vector<std::uint8_t>());
  double sum = 0;
  std::size_t shown = 0;
  std::size_t translucent = 0;
  for (const std::uint8_t alpha : alphas) {
    sum += alpha;
    shown += alpha > 0 ? 1 : 0;
    translucent += alpha < 245 ? 1 : 0;
  }
  known.opacity = shown > 0 ? static_cast<float>(sum / 255 / static_cast<double>(shown)) : 0;
  // What an alpha test leaves of a soft edge is no pane of glass.
  if (!alphas.empty() && translucent * (known.is_cut_out ? 2 : 50) < alphas.size()) known.blending = Blending::none;
}

void read_tests(Walker& walker, SceneDraw& known) {
  const driver::Features& features = walker.features();
  known.tests_depth = is_enabled(GL_DEPTH_TEST);
  known.writes_depth = driver::get_integer(GL_DEPTH_WRITEMASK) != 0;
  known.depth_function = get_enum(GL_DEPTH_FUNC);
  if (is_enabled(GL_POLYGON_OFFSET_FILL))
    known.polygon_offset = {driver::get_float(GL_POLYGON_OFFSET_FACTOR), driver::get_float(GL_POLYGON_OFFSET_UNITS)};
  const bool renders = !(features.is_compatibility() && get_enum(GL_RENDER_MODE) != GL_RENDER) &&
                       !(features.has(Feature::transform_feedback) && is_enabled(GL_RASTERIZER_DISCARD));
  known.writes_color = renders && writes_any_color();
  known.is_filled =
      renders && (!features.has(Feature::polygon_mode) || driver::get_integers<2>(GL_POLYGON_MODE)[0] == GL_FILL);
  known.is_stencilled = is_enabled(GL_STENCIL_TEST) && get_enum(GL_STENCIL_FUNC) != GL_ALWAYS;
  known.scissor = read_scissor();
  const auto programs = walker.programs().in_use();
  known.is_cut_out = is_in_force(features, Test::alpha) || std::ranges::any_of(programs, &Program::may_discard) ||
                     (features.is_compatibility() && is_enabled(GL_POLYGON_STIPPLE));
  known.has_own_depth = std::ranges::any_of(programs, &Program::may_write_depth);
  if (!programs.empty() || !features.has_fixed_function) return;
  known.is_textured = is_enabled(GL_TEXTURE_2D);
  known.is_fogged = is_enabled(GL_FOG);
  known.normalizes = is_enabled(GL_NORMALIZE);
  for (GLenum light = GL_LIGHT0; light <= GL_LIGHT7 && is_enabled(GL_LIGHTING); ++light)
    known.is_lit |= is_enabled(light);
}

void note_color(SceneDraw& known, glm::vec4 color) {
  const auto level = [](glm::vec4 of) { return std::max({of.r, of.g, of.b}); };
  if (!known.brightest || level(color) > level(*known.brightest)) known.brightest = color;
}

bool has_many_colors(const Draw& draw) {
  constexpr std::size_t many = 12;
  std::set<std::array<float, 4>> colors;
  for (const Call call : draw.calls.calls()) {
    if (family_of(call.command()) == Family::color) colors.insert(std::bit_cast<std::array<float, 4>>(value_of(call)));
    if (colors.size() == many) return true;
  }
  return false;
}

void note_uniform(Walker& walker, const Program& program, const Uniform& uniform, SceneDraw& known) {
  known.is_textured |= uniform.type == GL_SAMPLER_2D;
  const bool is_matrix = uniform.type == GL_FLOAT_MAT4 || uniform.type == GL_FLOAT_MAT3;
  const bool is_color = (uniform.type == GL_FLOAT_VEC3 || uniform.type == GL_FLOAT_VEC4) &&
                        contains_in_any_case(uniform.name, "col") && !contains_in_any_case(uniform.name, "light");
  if ((!is_matrix && !is_color) || uniform.name.ends_with(']')) return;
  const UniformInUse used = read_uniform_in_use(walker.player(), program, uniform);
  const std::vector<double>& values = used.values;
  if (values.empty()) return;
  const std::optional<Origin> setter =
      walker.logs()
          ? setter_of_uniform(walker.log(), walker.player().names(Namespace::program).to_recorded(program.name), used)
          : std::nullopt;
  if (is_color) {
    note_color(known, {values[0], values[1], values[2], 1});
    known.setters.color = setter;
    return;
  }
  if (values.size() == 16) known.modelview = known.modelview * 0.75F + glm::mat4(glm::make_mat4(values.data()));
  if (known.camera && known.camera->uniform.uniform == &uniform) known.setters.projection = setter;
  known.uniform_matrices.push_back({uniform.name, values, setter});
}

void read_uniforms(Walker& walker, SceneDraw& known) {
  for (const Program* program : walker.programs().in_use()) {
    for (const Uniform& uniform : program->uniforms) {
      note_uniform(walker, *program, uniform, known);
    }
  }
}

void read_inputs(Walker& walker, const Draw& draw, SceneDraw& known) {
  for (const Input& input : inputs_in_use(walker)) {
    const bool is_own = input.slot != ArraySlot::vertex && is_given_per_draw(walker.player(), draw, input.slot);
    if (contains_in_any_case(input.name, "norm") && (known.is_lit || !known.is_fixed_function)) {
      known.has_own_normals = is_own;
      for (const glm::vec4 normal : read_vertex_input(walker.player(), draw, input.slot))
        known.normals.emplace_back(normal);
    }
    // Those that calls give are seen among the calls.
    if (!contains_in_any_case(input.name, "col") || !is_own || draw.summary.function == Command::glBegin) continue;
    for (const glm::vec4 color : read_vertex_input(walker.player(), draw, input.slot)) note_color(known, color);
  }
}

void read_points(Walker& walker, const Draw& draw, SceneDraw& known) {
  if (known.is_fixed_function && known.positions.instances == 1 && !has_perspective(known.modelview)) {
    for (const glm::vec4 object : read_vertex_input(walker.player(), draw, ArraySlot::vertex)) {
      const glm::vec4 eye = known.modelview * object;
      known.points.emplace_back(eye.w != 0 ? eye / eye.w : eye);
    }
    return;
  }
  const auto projection = known.camera ? known.camera->projection() : std::nullopt;
  const bool is_sized = projection && projection->is_perspective;
  const glm::vec2 half =
      is_sized ? glm::dvec2(projection->right - projection->left, projection->top - projection->bottom) / 2.0
               : glm::dvec2(1);
  for (const glm::vec4 clip : known.positions.clip)
    known.points.emplace_back(glm::vec2(clip) * half, known.is_perspective ? -clip.w : -clip.z);
}

}  // namespace

bool writes_any_color() {
  const auto mask = driver::get_integers<4>(GL_COLOR_WRITEMASK);
  return mask[0] + mask[1] + mask[2] > 0 &&
         (get_enum(GL_DRAW_BUFFER0) != GL_NONE || get_enum(GL_DRAW_BUFFER1) != GL_NONE);
}

std::optional<std::array<GLint, 4>> read_scissor() {
  return is_enabled(GL_SCISSOR_TEST) ? std::optional(driver::get_integers<4>(GL_SCISSOR_BOX)) : std::nullopt;
}

Setters read_setters(Walker& walker) {
  if (!walker.logs()) return {};
  const auto of = [&walker](GLenum pname) {
    return setter_of(walker.log(), *find_variable(StateScope::context, pname));
  };
  const auto culling = of(GL_CULL_FACE_MODE);
  return {of(GL_DEPTH_TEST),        of(GL_DEPTH_WRITEMASK),
          of(GL_DEPTH_FUNC),        of(GL_DEPTH_CLEAR_VALUE),
          of(GL_SCISSOR_TEST),      culling && get_enum(GL_CULL_FACE_MODE) != GL_BACK ? culling : of(GL_CULL_FACE),
          of(GL_FRONT_FACE),        of(GL_VIEWPORT),
          of(GL_PROJECTION_MATRIX), of(GL_MODELVIEW_MATRIX),
          of(GL_CURRENT_NORMAL),    of(GL_CURRENT_COLOR)};
}

SceneDraw read_draw(Walker& walker, const Draw& draw, const SceneDraw* piece) {
  SceneDraw known{draw.summary, 0, read_positions(walker, draw)};
  const std::vector<glm::vec4>& clip = known.positions.clip;
  known.setters = read_setters(walker);
  known.camera = find_camera(walker, clip);
  known.scale = known.camera ? known.camera->depth_scale() : std::nullopt;
  known.is_perspective = std::ranges::any_of(clip, [](glm::vec4 at) { return at.w != 1; });
  known.is_fixed_function = known.positions.source == PositionSource::matrices;
  if (walker.features().has_fixed_function) known.modelview = read_matrix(GL_MODELVIEW_MATRIX);
  if (known.camera && known.camera->mode == GL_MODELVIEW) known.setters.projection = known.setters.modelview;
  read_tests(walker, known);
  read_uniforms(walker, known);
  if (known.camera) known.camera->uniform = {};
  read_inputs(walker, draw, known);
  read_points(walker, draw, known);
  known.has_many_colors = has_many_colors(draw);
  if (piece) std::tie(known.blending, known.opacity) = std::tie(piece->blending, piece->opacity);
  if (!piece) read_blending(walker, draw, known);
  return known;
}

}  // namespace glreel::diagnosis
