#include "replay/stage.h"

#include <fmt/format.h>

#include "driver/errors.h"
#include "replay/guard/array_sources.h"
#include "replay/guard/draw_guard.h"
#include "replay/guard/list_guard.h"
#include "replay/targets.h"
#include "schema/descriptions.h"
#include "schema/limits.h"
#include "schema/trace.h"

namespace glreel::replay {
namespace {

template <typename T>
std::shared_ptr<T> find(const std::map<GLuint, std::shared_ptr<T>>& objects, GLuint id) {
  const auto found = objects.find(id);
  if (found == objects.end()) throw Damage("a call uses a context or surface that does not exist");
  return found->second;
}

unsigned checked_side(unsigned pixels) {
  if (pixels > limits::surface_side) throw Damage("a surface is over the size limit");
  return std::max(pixels, 1U);
}

template <typename T>
auto* native_of(const std::shared_ptr<T>& object) {
  return object ? object->native.get() : nullptr;
}

/// Mesa's windows can do sRGB in desktop GL whatever their config says.
bool is_encoded_as_srgb(const driver::Features& features, const Surface& surface) {
  if (features.is_es) return surface.format.srgb;
  const bool has_back = surface.format.double_buffered || surface.native->only_color_buffer() != GL_FRONT;
  const driver::ErrorWatch watch(features);
  driver::StateChanges changes;
  changes.bind_framebuffer(GL_DRAW_FRAMEBUFFER, 0);
  GLint encoding = GL_LINEAR;
  gl::GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, has_back ? GL_BACK_LEFT : GL_FRONT_LEFT,
                                          GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING, &encoding);
  return encoding == GL_SRGB;
}

/// Of a framebuffer object in the surface's place. Drivers have 16 bits of depth and samples for renderbuffers
/// even where they have none for surfaces.
fb::FormatT format_of_stand_in(const driver::Features& features, const Surface& surface) {
  const fb::FormatT& recorded = *surface.recorded.format;
  fb::FormatT format = surface.format;
  if (!features.has(Feature::framebuffer_blit)) return format;
  if (recorded.depth == 16 && recorded.stencil == 0 && format.depth != 16) {
    format.depth = 16;
    format.stencil = 0;
  }
  if (format.samples == 0 && recorded.samples > 0 && recorded.samples <= driver::get_integer(GL_MAX_SAMPLES))
    format.samples = recorded.samples;
  return format;
}

bool needs_stand_in(const Context& context, const Surface& surface, bool needs_front) {
  if (!context.features.has(Feature::framebuffer_blit)) return false;
  const fb::FormatT& recorded = *surface.recorded.format;
  const bool lacks_front =
      needs_front && recorded.double_buffered && !surface.format.double_buffered && !context.features.is_es;
  const bool loses_front = (needs_front || !recorded.double_buffered) && surface.native->is_on_screen() &&
                           driver::front_buffer_of(driver::get_string(GL_RENDERER)) == driver::FrontBuffer::replaced;
  return lacks_front || loses_front || format_of_stand_in(context.features, surface) != surface.format ||
         (recorded.srgb && !surface.format.srgb && !is_encoded_as_srgb(context.features, surface));
}

}  // namespace

Context::Context(std::shared_ptr<ShareGroup> group)
    : shared(std::move(group)),
      arrays(std::make_unique<ArraySources>(*this)),
      draws(std::make_unique<DrawGuard>(*this)),
      lists(std::make_unique<ListGuard>(shared->nesting)) {}

Context::~Context() = default;

Stage::Stage(Platform& platform, Notify notify, const fb::IndexT& index, ContextChoice choice)
    : platform_(platform),
      notify_(std::move(notify)),
      choice_(choice),
      needs_front_(uses(index, Command::useFrontBuffer)),
      greatest_buffer_age_(index.greatest_buffer_age) {
  for (const auto& context : index.contexts) given_versions_[context->id] = context->given_version;
}

void Stage::throw_no_context() { throw Damage("a call is made without a context"); }

void Stage::notify(const std::string& reason) {
  constexpr std::size_t most = 1000;
  if (notified_.size() < most && notified_.insert(reason).second) notify_(reason);
}

void Stage::create_context(const fb::ContextT& recorded) {
  contexts_.erase(recorded.id);
  if (contexts_.size() >= limits::live_objects) throw Damage("there are more contexts than the limit");
  const auto partner = std::ranges::find_if(contexts_, [&](const auto& other) {
    return recorded.share_group != recorded.id && other.second->shared->id == recorded.share_group;
  });
  const bool shares = partner != contexts_.end();
  auto context = shares ? std::make_shared<Context>(partner->second->shared) : std::make_shared<Context>();
  context->recorded = recorded;
  context->shared->id = recorded.share_group;
  const auto given = given_versions_.find(recorded.id);
  for (const int version : versions_to_try(recorded, given == given_versions_.end() ? 0 : given->second, choice_)) {
    context->recorded.major_version = version / 10;
    context->recorded.minor_version = version % 10;
    context->native = platform_.create_context(context->recorded, shares ? native_of(partner->second) : nullptr);
    if (context->native) break;
  }
  if (!context->native) {
    throw Error(fmt::format("this driver has no context for {}; replay on a driver that has", to_string(recorded)));
  }
  contexts_[recorded.id] = std::move(context);
}

void Stage::create_surface(fb::SurfaceT recorded) {
  if (surfaces_.contains(recorded.id)) return resize_surface(recorded.id, recorded.width, recorded.height);
  if (surfaces_.size() >= limits::live_objects) throw Damage("there are more surfaces than the limit");
  recorded.width = checked_side(recorded.width);
  recorded.height = checked_side(recorded.height);
  auto surface = std::make_shared<Surface>();
  surface->native = platform_.create_surface(recorded);
  surface->format = surface->native->format();
  surface->recorded = std::move(recorded);
  surfaces_[surface->recorded.id] = surface;
}

void Stage::resize_surface(GLuint id, unsigned width, unsigned height) {
  if (!surfaces_.contains(id)) return;
  Surface& surface = *surfaces_[id];
  surface.recorded.width = checked_side(width);
  surface.recorded.height = checked_side(height);
  // Binding again is what makes every driver take up the size at once.
  release();
  surface.native->resize(surface.recorded.width, surface.recorded.height);
  surface.is_undefined = true;
  resume();
}

void Stage::make_current(GLuint context, GLuint draw, GLuint read) {
  if (context == 0) {
    threads_.erase(thread_);
    return release();
  }
  threads_[thread_] = {find(contexts_, context), draw != 0 ? find(surfaces_, draw) : nullptr,
                       read != 0 ? find(surfaces_, read) : nullptr};
  resume();
}

void Stage::switch_thread(GLuint thread) {
  if (!threads_[thread_].context) threads_.erase(thread_);
  thread_ = thread;
  resume();
}

void Stage::release() { bind({}); }

void Stage::bind(const Binding& binding) {
  if (binding == bound_) return;
  platform_.make_current(native_of(binding.context), native_of(binding.draw), native_of(binding.read));
  bound_ = binding;
  if (binding.draw) {
    const auto other = std::exchange(binding.draw->last_context, binding.context).lock();
    binding.draw->has_had_other_context |= other && other != binding.context;
    if (other && other != binding.context && other->stand_ins.contains(binding.draw->recorded.id)) {
      notify(
          "two contexts share a window for which a framebuffer object stands in, and each has its own; replay in a "
          "window");
    }
  }
  if (binding.context && !std::exchange(binding.context->was_current, true)) {
    binding.context->features = driver::query_features();
  }
  if (binding.context) choose_stand_in();
  if (!binding.context || !binding.draw || !std::exchange(binding.draw->is_undefined, false)) return;
  check_format();
  define_surface();
}

void Stage::check_format() {
  const fb::FormatT& recorded = *bound_.draw->recorded.format;
  const fb::FormatT got = format_of_stand_in(bound_.context->features, *bound_.draw);
  // Replay makes up for a missing second colour buffer, accumulation buffer or sRGB encoding.
  fb::FormatT needed = recorded;
  needed.double_buffered = got.double_buffered;
  needed.accumulation = got.accumulation;
  needed.srgb &= got.srgb;
  if (needed != got)
    notify(fmt::format("the program drew on {}; the closest here is {}", to_string(recorded), to_string(got)));
}

/// Drivers hand out used memory. What the program never paints must be the same in every replay.
void Stage::define_surface() {
  const Context& context = *bound_.context;
  if (!context.features.has(Feature::clear_buffer) || context.lists->is_compiling()) return;
  const driver::ErrorWatch watch(context.features);
  driver::Target target = window_target(*this, GL_BACK);
  driver::fill_with_zeros(context.features, target, true);
  if (!context.stand_in || context.features.is_es) return;
  target.color_buffer = StandIn::attachment(GL_FRONT);
  driver::fill_with_zeros(context.features, target, false);
}

void Stage::choose_stand_in() {
  Context& context = *bound_.context;
  const GLuint before = context.window_framebuffer();
  context.stand_in = nullptr;
  const Surface* surface = bound_.draw.get();
  if (surface && needs_stand_in(context, *surface, needs_front_)) {
    fb::FormatT format = format_of_stand_in(context.features, *surface);
    format.srgb |= surface->recorded.format->srgb || is_encoded_as_srgb(context.features, *surface);
    StandIn& stand_in = context.stand_ins
                            .try_emplace(surface->recorded.id, context.features, context.names(Namespace::framebuffer),
                                         context.names(Namespace::renderbuffer), format)
                            .first->second;
    stand_in.fit(surface->recorded.width, surface->recorded.height);
    context.stand_in = &stand_in;
    if (!stand_in.is_exact())
      notify("a framebuffer object stands in for the window, and rounds differently; replay in a window");
  }
  context.names(Namespace::framebuffer).set_default(context.window_framebuffer());
  for (const auto& [target, binding] : {std::pair(GL_DRAW_FRAMEBUFFER, GL_DRAW_FRAMEBUFFER_BINDING),
                                        std::pair(GL_READ_FRAMEBUFFER, GL_READ_FRAMEBUFFER_BINDING)}) {
    if (before == context.window_framebuffer() || static_cast<GLuint>(driver::get_integer(binding)) != before) continue;
    gl::BindFramebuffer(target, context.window_framebuffer());
  }
}

std::shared_ptr<Context> Stage::make_plain_context(const Surface& surface) {
  auto context = std::make_shared<Context>();
  context->recorded.format = std::make_unique<fb::FormatT>(surface.format);
  context->native = platform_.create_context(context->recorded, nullptr);
  return context;
}

void Stage::with_surface(GLuint id, const std::function<void()>& work) {
  const auto surface = bound_.draw && bound_.draw->recorded.id == id ? bound_.draw : find(surfaces_, id);
  auto context = surface->last_context.lock();
  if (!context) context = make_plain_context(*surface);
  bind({context, surface, surface});
  work();
  resume();
}

void Stage::visit(const std::shared_ptr<Context>& visitor, const std::function<void()>& work) {
  if (!visitor->native) throw Error("the driver cannot make another context; close other programs that use GL");
  const Binding before = bound_;
  const auto change_to = [this](const Binding& binding) {
    // The visitor does not share the window in the way that bind() warns of.
    if (binding.draw) binding.draw->last_context.reset();
    bind(binding);
  };
  change_to({visitor, before.draw, before.read});
  work();
  change_to(before);
}

void Stage::with_new_context(const std::function<void()>& work) {
  const auto fresh = std::make_shared<Context>();
  fresh->native = platform_.create_context(context().recorded, nullptr);
  visit(fresh, work);
}

void Stage::with_desktop_context(const std::function<void()>& work) {
  Surface& surface = *bound_.draw;
  if (!surface.desktop_context) surface.desktop_context = make_plain_context(surface);
  // Nothing else orders what two contexts do to one surface.
  gl::Finish();
  visit(surface.desktop_context, [&work] {
    work();
    gl::Finish();
  });
}

void Stage::swap_buffers(GLuint surface) {
  with_surface(surface, [&] {
    Context& context = *bound_.context;
    const bool is_on_screen = bound_.draw->native->is_on_screen();
    if (context.stand_in && needs_front_ && context.recorded_front == driver::FrontBuffer::as_specified)
      context.stand_in->copy_back_to_front();
    const auto chain = context.swap_chains.find(surface);
    if (chain != context.swap_chains.end() && is_on_screen && !context.lists->is_compiling())
      chain->second.keep(window_target(*this, GL_BACK));
    if (context.stand_in && is_on_screen) show_stand_in(GL_BACK);
    bound_.draw->native->swap();
  });
}

void Stage::present_front() {
  if (context().stand_in && bound_.draw->native->is_on_screen()) {
    show_stand_in(GL_FRONT);
    bound_.draw->native->swap();
  }
  gl::Flush();
}

void Stage::show_stand_in(GLenum side) {
  const Context& context = *bound_.context;
  const Surface& surface = *bound_.draw;
  const driver::ErrorWatch watch(context.features);
  driver::copy_color(
      context.features, window_target(*this, side),
      driver::window_target(context.features, surface.format, surface.recorded.width, surface.recorded.height,
                            surface.format.double_buffered ? GL_BACK : GL_FRONT));
}

void Stage::age_back_buffer(GLuint surface, GLuint swaps, GLuint age) {
  // A driver that never tells an age above 0 has told nothing, and mostly has one buffer.
  if (greatest_buffer_age_ == 0) return;
  with_surface(surface, [&] {
    Context& context = *bound_.context;
    // Samples are not swapped: they stay where they are, and are resolved into each buffer.
    if (window_target(*this, GL_BACK).samples > 0) return;
    const bool can_copy = context.features.has(Feature::clear_buffer) && !context.lists->is_compiling();
    SwapChain& chain = context.swap_chains
                           .try_emplace(surface, context.features, context.names(Namespace::framebuffer),
                                        context.names(Namespace::renderbuffer), greatest_buffer_age_ > 1)
                           .first->second;
    // With one context, a picture is missing only if trimming has found that it does not show.
    if (can_copy ? !chain.start(window_target(*this, GL_BACK), swaps, age) && bound_.draw->has_had_other_context
                 : age > 1)
      notify(
          "a back buffer held an earlier frame, which its context cannot bring back; that shows where it is not drawn "
          "over");
  });
}

}  // namespace glreel::replay
