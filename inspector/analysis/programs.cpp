#include "inspector/analysis/programs.h"

#include <fmt/format.h>

#include "driver/errors.h"
#include "driver/programs.h"
#include "driver/queries.h"
#include "schema/arguments.h"

namespace glreel::analysis {
namespace {

constexpr const char* position = "gl_Position";

bool mentions(const std::vector<Shader>& shaders, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(shaders, [&](const Shader& shader) {
    return std::ranges::any_of(words,
                               [&](std::string_view word) { return shader.source.find(word) != std::string::npos; });
  });
}

/// How often a word stands on its own.
std::size_t count_word(const std::vector<Shader>& shaders, std::string_view word) {
  const auto joins = [](char letter) { return std::isalnum(static_cast<unsigned char>(letter)) || letter == '_'; };
  std::size_t count = 0;
  for (const Shader& shader : shaders) {
    const std::string& text = shader.source;
    for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) {
      count += (at == 0 || !joins(text[at - 1])) && !joins(text[at + word.size()]) ? 1 : 0;
    }
  }
  return count;
}

bool has_side_effects(const driver::Features& features, const Program& program) {
  const std::size_t storage_blocks = driver::list_resources(features, program.name, GL_SHADER_STORAGE_BLOCK).size();
  const bool has_images = std::ranges::any_of(program.uniforms, [](const Uniform& uniform) {
    return uniform.type >= GL_IMAGE_1D && uniform.type <= GL_UNSIGNED_INT_IMAGE_2D_MULTISAMPLE_ARRAY;
  });
  const bool has_counters = features.has(Feature::atomic_counters) &&
                            driver::program_parameter(program.name, GL_ACTIVE_ATOMIC_COUNTER_BUFFERS) > 0;
  return has_counters ||
         (has_images && (program.shaders.empty() || mentions(program.shaders, {"imageStore", "imageAtomic"}))) ||
         (storage_blocks > 0 &&
          (program.shaders.empty() || count_word(program.shaders, "buffer") > count_word(program.shaders, "readonly")));
}

/// GL refuses these questions about a program that lacks the stage.
std::optional<GLenum> made_primitive(const driver::Features& features, GLuint program) {
  const auto ask = [&](GLenum pname) {
    const driver::ErrorWatch watch(features);
    const GLint answer = driver::program_parameter(program, pname);
    return watch.has_error() ? std::nullopt : std::optional(answer);
  };
  if (const auto output = ask(GL_GEOMETRY_OUTPUT_TYPE)) {
    return *output == GL_POINTS ? GL_POINTS : (*output == GL_LINE_STRIP ? GL_LINES : GL_TRIANGLES);
  }
  const auto mode = ask(GL_TESS_GEN_MODE);
  if (!mode) return std::nullopt;
  return ask(GL_TESS_GEN_POINT_MODE) == GL_TRUE ? GL_POINTS : (*mode == GL_ISOLINES ? GL_LINES : GL_TRIANGLES);
}

std::vector<Uniform> list_uniforms(const driver::Features& features, GLuint program) {
  constexpr GLint most_elements = 1024;
  std::vector<Uniform> uniforms;
  GLuint index = 0;
  for (const driver::Resource& resource : driver::list_resources(features, program, GL_UNIFORM)) {
    const auto get = [&](GLenum pname) {
      GLint value = -1;
      if (features.has(Feature::uniform_buffers)) gl::GetActiveUniformsiv(program, 1, &index, pname, &value);
      return value;
    };
    const std::string_view stem = std::string_view(resource.name).substr(0, resource.name.rfind('['));
    for (GLint element = 0; element < std::min(resource.size, most_elements) && !stem.starts_with("gl_"); ++element) {
      Uniform uniform{element == 0 ? resource.name : fmt::format("{}[{}]", stem, element),
                      resource.type,
                      -1,
                      get(GL_UNIFORM_BLOCK_INDEX),
                      get(GL_UNIFORM_OFFSET) + element * get(GL_UNIFORM_ARRAY_STRIDE),
                      get(GL_UNIFORM_MATRIX_STRIDE),
                      get(GL_UNIFORM_IS_ROW_MAJOR) > 0};
      uniform.location = gl::GetUniformLocation(program, uniform.name.c_str());
      if (uniform.location >= 0 || uniform.block >= 0) uniforms.push_back(std::move(uniform));
    }
    ++index;
  }
  return uniforms;
}

}  // namespace

void Programs::execute(Call call) {
  const std::string_view command = name_of(call.command());
  const bool is_link = command.starts_with("glLinkProgram");
  const bool is_binary = command.starts_with("glProgramBinary");
  const bool is_feedback = command.starts_with("glTransformFeedbackVaryings");
  if (!is_link && !is_binary && !is_feedback && !command.starts_with("glDelete")) return player_.execute(call);
  const Key key = {player_.share_group(), player_.names(Namespace::program).to_driver(first_word(call))};
  if (is_link || is_binary) described_.erase(key);
  if (is_link) return link(call, key);
  player_.execute(call);
  if (is_binary) linked_.erase(key);
  if (is_feedback) uncaptured_.insert(key);
  if (!gl::IsProgram(key.second)) forget(key.second);
}

void Programs::forget(GLuint name) {
  const Key key = {player_.share_group(), name};
  linked_.erase(key);
  described_.erase(key);
  uncaptured_.erase(key);
}

void Programs::link(Call call, const Key& key) {
  const std::size_t count_before = linked_[key].size();
  std::vector<Shader>& shaders = linked_[key] = {};
  for (const GLuint shader : driver::attached_shaders(key.second)) {
    auto [stage, source] = driver::stage_and_source(shader);
    shaders.push_back({stage, player_.names(Namespace::program).to_recorded(shader), std::move(source)});
  }
  // Mesa 22 does not start a stage that is added to the program in use, and crashes in capturing from it.
  if (shaders.size() != count_before && count_before > 0 && driver::get_enum(GL_CURRENT_PROGRAM) == key.second)
    uncaptured_.insert(key);
  if (player_.features().has(Feature::transform_feedback_objects) && !uncaptured_.contains(key) &&
      mentions(shaders, {position})) {
    gl::TransformFeedbackVaryings(key.second, 1, &position, GL_INTERLEAVED_ATTRIBS);
    player_.execute(call);
    if (driver::program_parameter(key.second, GL_LINK_STATUS) != 0) return;
    gl::TransformFeedbackVaryings(key.second, 0, nullptr, GL_INTERLEAVED_ATTRIBS);
  }
  player_.execute(call);
}

const Program& Programs::describe(GLuint name) {
  const Key key = {player_.share_group(), name};
  const auto [entry, is_new] = described_.try_emplace(key);
  Program& program = entry->second;
  if (!is_new) return program;
  const driver::Features& features = player_.features();
  const driver::ErrorWatch watch(features);
  program = {name, linked_[key], list_uniforms(features, name)};
  for (const driver::Resource& input : driver::list_resources(features, name, GL_PROGRAM_INPUT)) {
    program.attributes.push_back({input.name, gl::GetAttribLocation(name, input.name.c_str())});
  }
  std::ranges::sort(program.attributes, {}, &Attribute::location);
  const bool has_sources = !program.shaders.empty();
  program.has_vertex_stage = !has_sources || std::ranges::count(program.shaders, GL_VERTEX_SHADER, &Shader::stage) > 0;
  program.captures_position =
      !uncaptured_.contains(key) && driver::program_parameter(name, GL_TRANSFORM_FEEDBACK_VARYINGS) == 1;
  program.made_primitive = made_primitive(features, name);
  program.may_discard = !has_sources || count_word(program.shaders, "discard") > 0;
  program.may_write_depth = !has_sources || mentions(program.shaders, {"gl_FragDepth"});
  program.reads_draw_arguments = mentions(program.shaders, {"gl_DrawID", "gl_BaseVertex"});
  program.has_side_effects = has_side_effects(features, program);
  return program;
}

std::vector<const Program*> Programs::in_use() {
  const driver::Features& features = player_.features();
  if (const GLint single = features.has(Feature::shaders) ? driver::get_integer(GL_CURRENT_PROGRAM) : 0)
    return {&describe(single)};
  std::vector<const Program*> programs;
  const GLint pipeline =
      features.has(Feature::program_pipelines) ? driver::get_integer(GL_PROGRAM_PIPELINE_BINDING) : 0;
  if (pipeline == 0) return programs;
  const driver::ErrorWatch watch(features);
  for (const GLenum stage :
       {GL_VERTEX_SHADER, GL_TESS_CONTROL_SHADER, GL_TESS_EVALUATION_SHADER, GL_GEOMETRY_SHADER, GL_FRAGMENT_SHADER}) {
    GLint name = 0;
    gl::GetProgramPipelineiv(pipeline, stage, &name);
    if (name != 0 && std::ranges::count(programs, &describe(name)) == 0) programs.push_back(&describe(name));
  }
  return programs;
}

}  // namespace glreel::analysis
