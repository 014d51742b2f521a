#include "inspector/analysis/what_if/state_writer.h"

#include "driver/errors.h"
#include "replay/seek/state_effects.h"

namespace glreel::analysis {
namespace {

template <typename T>
T as(double number) {
  if constexpr (std::is_integral_v<T>) return static_cast<T>(static_cast<std::int64_t>(number));
  return static_cast<T>(number);
}

std::array<GLfloat, 16> floats_of(const StateValue& value) {
  std::array<GLfloat, 16> floats{};
  std::ranges::transform(value.numbers, floats.begin(), as<GLfloat>);
  return floats;
}

class Writer {
 public:
  Writer(const replay::Stage& stage, const std::vector<StateValue>& wanted)
      : context_(stage.context()), wanted_(wanted) {}

  void write(const StateValue& value) {
    const StateVariable& variable = *value.variable;
    const auto low = static_cast<GLenum>(value.qualifier);
    const auto floats = floats_of(value);
    if (variable.scope >= StateScope::unit && variable.scope <= StateScope::texture_generation)
      gl::ActiveTexture(GL_TEXTURE0 + (variable.scope == StateScope::texture_generation ? value.qualifier >> 32 : low));
    if (variable.kind == StateKind::capability)
      return (value.numbers[0] != 0 ? gl::Enable : gl::Disable)(variable.pname);
    if (variable.kind == StateKind::object) return bind(variable, low, as<GLuint>(value.numbers[0]));
    // Positions and planes are read in eye space.
    if (variable.scope == StateScope::light || variable.pname == GL_EYE_PLANE ||
        variable.pname == replay::plane_equation) {
      gl::MatrixMode(GL_MODELVIEW);
      gl::LoadIdentity();
      has_lost_modelview_ = true;
    }
    switch (variable.scope) {
      case StateScope::light: return gl::Lightfv(low, variable.pname, floats.data());
      case StateScope::material: return gl::Materialfv(low, variable.pname, floats.data());
      case StateScope::texture_environment: return gl::TexEnvfv(GL_TEXTURE_ENV, variable.pname, floats.data());
      case StateScope::texture_generation: return gl::TexGenfv(low, variable.pname, floats.data());
      default: break;
    }
    switch (variable.pname) {
      case GL_MODELVIEW_MATRIX:
      case GL_PROJECTION_MATRIX:
      case GL_TEXTURE_MATRIX:
        gl::MatrixMode(GL_MODELVIEW + variable.pname - GL_MODELVIEW_MATRIX);
        return gl::LoadMatrixf(floats.data());
      case replay::plane_equation: return gl::ClipPlane(low, value.numbers.data());
      case GL_CURRENT_VERTEX_ATTRIB: return gl::VertexAttrib4fv(low, floats.data());
      case GL_CURRENT_TEXTURE_COORDS: return gl::MultiTexCoord4fv(GL_TEXTURE0 + low, floats.data());
      case GL_CURRENT_COLOR: return gl::Color4f(floats[0], floats[1], floats[2], floats[3]);
      case GL_CURRENT_SECONDARY_COLOR: return gl::SecondaryColor3fv(floats.data());
      case GL_CURRENT_NORMAL: return gl::Normal3f(floats[0], floats[1], floats[2]);
      case GL_CURRENT_FOG_COORD: return gl::FogCoordf(floats[0]);
      case GL_EDGE_FLAG: return gl::EdgeFlag(as<GLboolean>(floats[0]));
      default: return write_setting(variable, floats.data());
    }
  }

  void finish() {
    if (has_lost_modelview_) write(find(GL_MODELVIEW_MATRIX));
    if (context_.features.has_fixed_function) {
      write(find(GL_COLOR_MATERIAL));
      call(gl::MatrixMode, {GL_MATRIX_MODE});
    }
    call(gl::ActiveTexture, {GL_ACTIVE_TEXTURE});
  }

 private:
  [[nodiscard]] const StateValue& find(GLenum pname) const {
    static const StateValue missing;
    const auto found =
        std::ranges::find_if(wanted_, [pname](const StateValue& value) { return value.variable->pname == pname; });
    return found == wanted_.end() ? missing : *found;
  }

  /// With the numbers of those variables as the arguments, after `first`.
  template <typename... Parameters>
  void call(void (*command)(Parameters...), std::initializer_list<GLenum> pnames,
            std::vector<double> first = {}) const {
    for (const GLenum pname : pnames) {
      const StateValue& value = find(pname);
      first.insert(first.end(), value.numbers.begin(),
                   value.numbers.begin() + (value.variable ? value.variable->count : 1));
    }
    [&]<std::size_t... position>(std::index_sequence<position...>) { command(as<Parameters>(first.at(position))...); }
    (std::index_sequence_for<Parameters...>());
  }

  void bind(const StateVariable& variable, GLuint unit, GLuint recorded) {
    const GLuint name = context_.names(namespace_bound_at(variable)).to_driver(recorded);
    if (variable.pname == GL_CURRENT_PROGRAM) return gl::UseProgram(name);
    if (variable.pname == GL_PROGRAM_PIPELINE_BINDING) return gl::BindProgramPipeline(name);
    if (variable.pname == GL_SAMPLER_BINDING) return gl::BindSampler(unit, name);
    if (variable.scope == StateScope::unit) gl::BindTexture(texture_target_of(variable.pname), name);
  }

  void write_stencil() const {
    call(gl::StencilFuncSeparate, {GL_STENCIL_FUNC, GL_STENCIL_REF, GL_STENCIL_VALUE_MASK}, {GL_FRONT});
    call(gl::StencilFuncSeparate, {GL_STENCIL_BACK_FUNC, GL_STENCIL_BACK_REF, GL_STENCIL_BACK_VALUE_MASK}, {GL_BACK});
    call(gl::StencilOpSeparate, {GL_STENCIL_FAIL, GL_STENCIL_PASS_DEPTH_FAIL, GL_STENCIL_PASS_DEPTH_PASS}, {GL_FRONT});
    call(gl::StencilOpSeparate,
         {GL_STENCIL_BACK_FAIL, GL_STENCIL_BACK_PASS_DEPTH_FAIL, GL_STENCIL_BACK_PASS_DEPTH_PASS}, {GL_BACK});
    call(gl::StencilMaskSeparate, {GL_STENCIL_WRITEMASK}, {GL_FRONT});
    call(gl::StencilMaskSeparate, {GL_STENCIL_BACK_WRITEMASK}, {GL_BACK});
  }

  void write_setting(const StateVariable& variable, const GLfloat* floats) const {
    const GLenum pname = variable.pname;
    const std::string_view name = variable.name;
    if (name.starts_with("GL_STENCIL")) return write_stencil();
    if (name.starts_with("GL_LIGHT_MODEL")) return gl::LightModelfv(pname, floats);
    if (name.ends_with("_HINT")) return gl::Hint(pname, as<GLenum>(floats[0]));
    if (name.starts_with("GL_FOG")) return gl::Fogfv(pname, floats);
    if (name.starts_with("GL_POINT") && pname != GL_POINT_SIZE) return gl::PointParameterfv(pname, floats);
    if (pname == GL_POLYGON_MODE) {
      gl::PolygonMode(GL_FRONT_AND_BACK, as<GLenum>(floats[0]));
      return floats[0] == floats[1] ? void() : gl::PolygonMode(GL_BACK, as<GLenum>(floats[1]));
    }
    const auto try_with = [&](auto command, std::initializer_list<GLenum> pnames) {
      if (std::ranges::count(pnames, pname) > 0) call(command, pnames);
    };
    try_with(gl::DepthFunc, {GL_DEPTH_FUNC});
    try_with(gl::DepthMask, {GL_DEPTH_WRITEMASK});
    try_with(gl::DepthRangef, {GL_DEPTH_RANGE});
    try_with(gl::Viewport, {GL_VIEWPORT});
    try_with(gl::Scissor, {GL_SCISSOR_BOX});
    try_with(gl::ClipControl, {GL_CLIP_ORIGIN, GL_CLIP_DEPTH_MODE});
    try_with(gl::CullFace, {GL_CULL_FACE_MODE});
    try_with(gl::FrontFace, {GL_FRONT_FACE});
    try_with(gl::PolygonOffset, {GL_POLYGON_OFFSET_FACTOR, GL_POLYGON_OFFSET_UNITS});
    try_with(gl::BlendFuncSeparate, {GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA, GL_BLEND_DST_ALPHA});
    try_with(gl::BlendEquationSeparate, {GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA});
    try_with(gl::BlendColor, {GL_BLEND_COLOR});
    try_with(gl::AlphaFunc, {GL_ALPHA_TEST_FUNC, GL_ALPHA_TEST_REF});
    try_with(gl::LogicOp, {GL_LOGIC_OP_MODE});
    try_with(gl::ColorMask, {GL_COLOR_WRITEMASK});
    try_with(gl::ShadeModel, {GL_SHADE_MODEL});
    try_with(gl::ProvokingVertex, {GL_PROVOKING_VERTEX});
    try_with(gl::ColorMaterial, {GL_COLOR_MATERIAL_FACE, GL_COLOR_MATERIAL_PARAMETER});
    try_with(gl::PointSize, {GL_POINT_SIZE});
    try_with(gl::LineWidth, {GL_LINE_WIDTH});
    try_with(gl::LineStipple, {GL_LINE_STIPPLE_REPEAT, GL_LINE_STIPPLE_PATTERN});
    try_with(gl::SampleCoverage, {GL_SAMPLE_COVERAGE_VALUE, GL_SAMPLE_COVERAGE_INVERT});
    try_with(gl::MinSampleShading, {GL_MIN_SAMPLE_SHADING_VALUE});
    if (pname == GL_PATCH_VERTICES) gl::PatchParameteri(pname, as<GLint>(floats[0]));
  }

  replay::Context& context_;
  const std::vector<StateValue>& wanted_;
  bool has_lost_modelview_ = false;
};

}  // namespace

void write_state_values(const replay::Stage& stage, const std::vector<StateValue>& from,
                        const std::vector<StateValue>& to) {
  const driver::ErrorWatch watch(stage.context().features);
  Writer writer(stage, to);
  // It would pass the colour on to the material, and keep glMaterial out.
  if (stage.context().features.has_fixed_function) gl::Disable(GL_COLOR_MATERIAL);
  for (std::size_t index = 0; index < std::min(from.size(), to.size()); ++index) {
    if (from[index] == to[index]) continue;
    const StateVariable& variable = *to[index].variable;
    const bool matters =
        (affects_drawing(variable) || variable.kind == StateKind::object) && variable.pname != GL_COLOR_MATERIAL;
    if (matters) writer.write(to[index]);
  }
  writer.finish();
}

}  // namespace glreel::analysis
