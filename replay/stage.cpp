#include "replay/stage.h"

#include <fmt/format.h>

#include "driver/gl_api.h"
#include "replay/guard/array_sources.h"
#include "replay/guard/draw_guard.h"
#include "replay/guard/list_guard.h"
#include "schema/descriptions.h"
#include "schema/limits.h"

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

}  // namespace

Context::Context(std::shared_ptr<ShareGroup> group)
    : shared(std::move(group)),
      arrays(std::make_unique<ArraySources>(*this)),
      draws(std::make_unique<DrawGuard>(*this)),
      lists(std::make_unique<ListGuard>(shared->nesting)) {}

Context::~Context() = default;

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
  context->native = platform_.create_context(recorded, shares ? native_of(partner->second) : nullptr);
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
  // Replay makes up for a missing second colour buffer or accumulation buffer.
  fb::FormatT needed = *recorded.format;
  needed.double_buffered = surface->format.double_buffered;
  needed.accumulation = surface->format.accumulation;
  if (needed != surface->format) {
    notify(fmt::format("the program drew on {}; the closest here is {}", to_string(*recorded.format),
                       to_string(surface->format)));
  }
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
    if (other && other != binding.context && other->stand_ins.contains(binding.draw->recorded.id)) {
      notify("two contexts share a window's front buffer, and here each has its own; replay in a window");
    }
  }
  if (binding.context && !std::exchange(binding.context->was_current, true)) {
    binding.context->features = driver::query_features();
  }
  if (binding.context && needs_front_) choose_stand_in();
}

void Stage::choose_stand_in() {
  Context& context = *bound_.context;
  const GLuint before = context.window_framebuffer();
  context.stand_in = nullptr;
  const Surface* surface = bound_.draw.get();
  if (surface && surface->recorded.format->double_buffered && !surface->format.double_buffered &&
      context.features.since(30, 0)) {
    StandIn& stand_in = context.stand_ins
                            .try_emplace(surface->recorded.id, context.features, context.names(Namespace::framebuffer),
                                         context.names(Namespace::renderbuffer), surface->native->only_color_buffer())
                            .first->second;
    stand_in.fit(driver::window_target(surface->format, surface->recorded.width, surface->recorded.height, GL_NONE));
    context.stand_in = &stand_in;
    if (!stand_in.is_exact())
      notify("a framebuffer object stands in for the window, and rounds edges differently; replay in a window");
  }
  context.names(Namespace::framebuffer).set_default(context.window_framebuffer());
  for (const auto& [target, binding] : {std::pair(GL_DRAW_FRAMEBUFFER, GL_DRAW_FRAMEBUFFER_BINDING),
                                        std::pair(GL_READ_FRAMEBUFFER, GL_READ_FRAMEBUFFER_BINDING)}) {
    if (before == context.window_framebuffer() || static_cast<GLuint>(driver::get_integer(binding)) != before) continue;
    gl::BindFramebuffer(target, context.window_framebuffer());
  }
}

void Stage::with_surface(GLuint id, const std::function<void()>& work) {
  const auto surface = bound_.draw && bound_.draw->recorded.id == id ? bound_.draw : find(surfaces_, id);
  auto context = surface->last_context.lock();
  if (!context) {
    context = std::make_shared<Context>();
    fb::ContextT plain;
    plain.format = std::make_unique<fb::FormatT>(surface->format);
    context->native = platform_.create_context(plain, nullptr);
  }
  bind({context, surface, surface});
  work();
  resume();
}

void Stage::with_new_context(const std::function<void()>& work) {
  const Binding before = bound_;
  const auto fresh = std::make_shared<Context>();
  fresh->native = platform_.create_context(context().recorded, nullptr);
  if (!fresh->native) throw Error("the driver cannot make another context; close other programs that use GL");
  if (before.draw) before.draw->last_context.reset();
  bind({fresh, before.draw, before.read});
  work();
  if (before.draw) before.draw->last_context.reset();
  bind(before);
}

void Stage::swap_buffers(GLuint surface) {
  with_surface(surface, [this] {
    if (bound_.context->stand_in && bound_.context->swaps_into_front) bound_.context->stand_in->copy_back_to_front();
    bound_.draw->native->swap();
  });
}

}  // namespace glreel::replay
