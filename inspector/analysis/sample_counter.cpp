#include "inspector/analysis/sample_counter.h"

#include "driver/queries.h"

namespace glreel::analysis {
namespace {

std::vector<GLenum> capabilities_of(const driver::Features& features, Test test) {
  switch (test) {
    case Test::cull: return {GL_CULL_FACE};
    case Test::scissor: return {GL_SCISSOR_TEST};
    case Test::stencil: return {GL_STENCIL_TEST};
    case Test::depth: return {GL_DEPTH_TEST};
    case Test::none: return {};
    case Test::alpha: break;
  }
  if (!features.has_fixed_function) return {GL_SAMPLE_ALPHA_TO_COVERAGE};
  return {GL_ALPHA_TEST, GL_SAMPLE_ALPHA_TO_COVERAGE};
}

}  // namespace

SampleCounter::~SampleCounter() { gl::DeleteQueries(static_cast<GLsizei>(queries_.size()), queries_.data()); }

std::size_t SampleCounter::count(const std::function<void()>& draw) {
  if (used_ == queries_.size()) {
    gl::GenQueries(1, &queries_.emplace_back());
    context_.names(Namespace::query).reserve(queries_.back());
  }
  const GLenum target = is_exact() ? GL_SAMPLES_PASSED : GL_ANY_SAMPLES_PASSED;
  gl::BeginQuery(target, queries_[used_]);
  draw();
  gl::EndQuery(target);
  return used_++;
}

std::vector<std::uint64_t> SampleCounter::take() {
  driver::StateChanges changes;
  if (context_.features.has(Feature::query_buffers)) changes.bind_buffer(GL_QUERY_BUFFER, GL_QUERY_BUFFER_BINDING, 0);
  std::vector<std::uint64_t> counts;
  for (const GLuint query : std::span(queries_).first(std::exchange(used_, 0))) {
    GLuint count = 0;
    gl::GetQueryObjectuiv(query, GL_QUERY_RESULT, &count);
    counts.push_back(count);
  }
  return counts;
}

bool is_in_force(const driver::Features& features, Test test) {
  return std::ranges::any_of(capabilities_of(features, test), driver::is_enabled);
}

void switch_off_from(const driver::Features& features, Test first, driver::StateChanges& changes) {
  for (const Test test : {Test::cull, Test::alpha, Test::stencil, Test::depth}) {
    for (const GLenum capability : test >= first ? capabilities_of(features, test) : std::vector<GLenum>())
      changes.set_enabled(capability, false);
  }
}

}  // namespace glreel::analysis
