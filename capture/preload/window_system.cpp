#include "capture/preload/window_system.h"

#include <pthread.h>
#include <unistd.h>

#include <cstdio>
#include <map>
#include <mutex>

#include "capture/preload/payloads.h"
#include "capture/preload/settings.h"
#include "driver/driver_kind.h"
#include "driver/errors.h"
#include "driver/readback.h"

namespace glreel::capture {

GLREEL_THREAD_LOCAL Current current;

namespace {

struct KnownContext {
  fb::ContextT description;
  Context state;
  bool was_current = false;
};

struct Surface : fb::SurfaceT {
  explicit Surface(fb::SurfaceT description) : fb::SurfaceT(std::move(description)) {}

  std::atomic<GLuint> swaps = 0;
  std::atomic<bool> is_age_recorded = false;       // since the last swap
  std::atomic<bool> has_kept_back_buffer = false;  // at the last swap, which was only a copy
};

/// A destroyed context or surface lives on while a thread has it current.
struct Binding {
  std::shared_ptr<KnownContext> context;
  std::shared_ptr<Surface> draw, read;
  Drawable drawable;
};

using SurfaceKey = std::pair<const Drawable::Queries*, std::uintptr_t>;

struct KnownSurface {
  std::shared_ptr<Surface> description;
  const void* display = nullptr;
  GLuint share_group = 0;  // of the context that was first made current with it
};

struct Registry {
  std::mutex mutex;
  std::map<const void*, std::shared_ptr<KnownContext>> contexts;
  std::map<SurfaceKey, KnownSurface> surfaces;
  GLuint contexts_made = 0;
  GLuint surfaces_made = 0;
  bool has_had_window = false;
  std::atomic<std::uint64_t> frames = 0;
};

/// Never destroyed, because programs call GL from exit handlers.
Registry*& registry() {
  static auto* registry = new Registry;
  return registry;
}

/// Holds the registry for one notification.
struct Access {
  KeepErrno keep_errno;
  Registry& known = *registry();
  std::lock_guard<std::mutex> lock{known.mutex};
};

template <typename... Arguments>
void record_for_all(Command event, const Arguments&... arguments) {
  start_run_for_all();
  append(nullptr, no_site, event, arguments...);
}

void end_binding(void* binding) {
  if (recording()) record_for_all(Command::makeCurrent, 0U, 0U, 0U);
  current.context = nullptr;
  delete static_cast<Binding*>(binding);
}

/// Under a pthread key, because the main thread's thread_local objects die before the exit handlers run.
Binding& binding() {
  static const pthread_key_t key = [] {
    pthread_key_t created{};
    pthread_key_create(&created, end_binding);
    return created;
  }();
  if (!pthread_getspecific(key)) pthread_setspecific(key, new Binding);
  return *static_cast<Binding*>(pthread_getspecific(key));
}

void forget_all_in_child() {
  registry() = new Registry;
  if (recording()) binding() = {};
  current.context = nullptr;
}

__attribute__((constructor)) void watch_forks() { pthread_atfork(nullptr, nullptr, forget_all_in_child); }

template <typename Description>
void record_description(Command event, const Description& description) {
  flatbuffers::FlatBufferBuilder builder;
  builder.Finish(Description::TableType::Pack(builder, &description));
  record_for_all(event, static_cast<GLsizei>(builder.GetSize()),
                 save::bytes(builder.GetBufferPointer(), builder.GetSize()));
}

std::optional<Size> measure(const Drawable& drawable) {
  const InsideDriver inside_driver;
  return drawable.queries->measure(drawable);
}

/// False if the size is as it was.
bool update_size(fb::SurfaceT& surface, std::optional<Size> size) {
  if (!size || (size->width == surface.width && size->height == surface.height)) return false;
  surface.width = size->width;
  surface.height = size->height;
  return true;
}

void record_size(fb::SurfaceT& surface, std::optional<Size> size) {
  if (update_size(surface, size)) record_for_all(Command::resizeSurface, surface.id, surface.width, surface.height);
}

bool is_window(const std::shared_ptr<Surface>& surface) { return surface && surface->kind == fb::SurfaceKind::window; }

std::shared_ptr<Surface> surface_for(Registry& known, const Drawable& drawable, const fb::ContextT& context) {
  if (drawable.handle == 0) return nullptr;
  auto& [surface, display, share_group] = known.surfaces[{drawable.queries, drawable.handle}];
  display = drawable.display;
  if (surface && share_group != context.share_group) merge_share_groups();
  if (surface) return surface;
  share_group = context.share_group;
  const InsideDriver inside_driver;
  surface = std::make_shared<Surface>(drawable.queries->describe(drawable, context));
  surface->id = ++known.surfaces_made;
  update_size(*surface, measure(drawable));
  known.has_had_window |= surface->kind == fb::SurfaceKind::window;
  record_description(Command::createSurface, *surface);
  return surface;
}

/// Of the surface that the thread draws on.
void record_checksum(GLenum side) {
  if (!recording() || !settings().has_checksums) return;
  const KeepErrno keep_errno;
  const fb::SurfaceT& surface = *binding().draw;
  if (binding().read != binding().draw) return;
  const driver::Features& features = current.context->features;
  // The program is about to flush, and gets the driver's messages about that. Before it, softpipe reads the screen's
  // old pixels as the front buffer; after it, zink has lost them.
  if (driver::front_buffer_of(driver::get_string(GL_RENDERER)) != driver::FrontBuffer::replaced) gl::Flush();
  const driver::ErrorWatch watch(features);
  const auto picture = driver::read_color(
      features, driver::window_target(features, *surface.format, surface.width, surface.height, side));
  if (!picture.empty()) record(Command::frameChecksum, side, driver::digest_of(picture));
}

void record_frame_end(spool::OpenCall* open, Command event, GLuint surface) {
  start_run_for_all();
  append(open, no_site, event, surface);
  if (registry()->frames++ != settings().last_frame) return;
  leave_all_calls();
  finish_trace();
  // Not exit(), whose handlers would run under the program's other threads, and in the middle of its swap.
  std::fflush(stdout);
  _exit(0);
}

/// Null if the swap ends no frame.
std::shared_ptr<Surface> swapped_surface(const Drawable& drawable) {
  const Access access;
  const auto found = access.known.surfaces.find({drawable.queries, drawable.handle});
  if (found == access.known.surfaces.end()) return nullptr;
  // A program without any window has only the swaps of other surfaces to tell its frames apart.
  return is_window(found->second.description) || !access.known.has_had_window ? found->second.description : nullptr;
}

/// Mesa takes up a window's new size when it first draws after presenting, and keeps it for the whole frame.
void check_size() {
  const Binding& bound = binding();
  if (std::exchange(current.context->is_size_checked, true) || !is_window(bound.draw)) return;
  // Before the lock, so that no other thread waits for this one's display server.
  const auto size = measure(bound.drawable);
  const Access access;
  record_size(*bound.draw, size);
}

GLuint id_of(const std::shared_ptr<Surface>& surface) { return surface ? surface->id : 0; }

}  // namespace

void note_context_created(const void* context, const void* shared_with, fb::ContextT description) {
  if (current.is_inside_driver) return;
  const Access access;
  if (!start_recording()) return;
  description.id = ++access.known.contexts_made;
  const auto partner = access.known.contexts.find(shared_with);
  description.share_group =
      partner == access.known.contexts.end() ? description.id : partner->second->description.share_group;
  record_description(Command::createContext, description);
  Context state;
  state.mappings =
      partner == access.known.contexts.end() ? std::make_shared<Mappings>() : partner->second->state.mappings;
  access.known.contexts[context] =
      std::make_shared<KnownContext>(KnownContext{std::move(description), std::move(state)});
}

void note_context_destroyed(const void* context) {
  const Access access;
  if (const auto gone = access.known.contexts.extract(context))
    record_for_all(Command::destroyContext, gone.mapped()->description.id);
}

void note_surface_destroyed(const Drawable& drawable) {
  const Access access;
  if (const auto gone = access.known.surfaces.extract({drawable.queries, drawable.handle})) {
    record_for_all(Command::destroySurface, gone.mapped().description->id);
  }
}

void note_display_closed(const void* display) {
  const Access access;
  std::erase_if(access.known.surfaces, [display](const auto& entry) {
    if (entry.second.display == display) record_for_all(Command::destroySurface, entry.second.description->id);
    return entry.second.display == display;
  });
}

void note_current(const void* context, const Drawable& draw, const Drawable& read) {
  if (current.is_inside_driver) return;
  const Access access;
  Binding& bound = binding();
  const auto found = access.known.contexts.find(context);
  if (found == access.known.contexts.end()) {
    if (context) record_unsupported("a context that was made in an unknown way");
    if (bound.context) record_for_all(Command::makeCurrent, 0U, 0U, 0U);
    bound = {};
    current.context = nullptr;
    return;
  }
  KnownContext& known = *found->second;
  const bool is_other_surface = bound.context != found->second || bound.drawable.handle != draw.handle;
  const GLuint surfaces_before = access.known.surfaces_made;
  bound = {found->second, surface_for(access.known, draw, known.description),
           surface_for(access.known, read, known.description), draw};
  // The first viewport is the size that the surface has now. Later the check can wait until something is painted.
  if (is_window(bound.draw) && bound.draw->id <= surfaces_before && !known.was_current) {
    record_size(*bound.draw, measure(draw));
  }
  join_share_group(known.description.share_group);
  record_for_all(Command::makeCurrent, known.description.id, id_of(bound.draw), id_of(bound.read));
  if (!std::exchange(known.was_current, true)) {
    known.state.features = driver::query_features();
    known.state.features.may_have_debug_output = known.description.debug;
    known.state.has_buffers_in_heap = driver::get_string(GL_RENDERER) == "softpipe";
    record(Command::describeDriver, save::text(gl::GetString(GL_RENDERER), -1),
           save::text(gl::GetString(GL_VERSION), -1));
  }
  known.state.is_size_checked &= !is_other_surface;
  known.state.has_back_buffer = bound.draw && bound.draw->format->double_buffered;
  known.state.awaits_age = known.state.has_back_buffer && is_window(bound.draw) && !bound.draw->is_age_recorded;
  known.state.is_window_checked = false;
  known.state.may_paint_front |= bound.draw && !known.state.has_back_buffer;
  current.context = &known.state;
}

spool::OpenCall& note_swap(const Drawable& drawable) {
  if (current.is_inside_driver) return spare_open_call;
  const KeepErrno keep_errno;
  // No callback swaps, so a call that is still open was left by a jump or an exception.
  leave_all_calls();
  const auto surface = swapped_surface(drawable);
  if (!surface) return spare_open_call;
  // A thread that has never had a context gets its lane here.
  keep_order();
  const bool is_current = recording() && binding().draw == surface;
  if (is_current && current.context->awaits_age) check_age();
  spool::OpenCall& open = enter_call();
  note_unsent(open, no_site, Command::swapBuffers, surface->id);
  if (is_current) record_checksum(surface->format->double_buffered ? GL_BACK : GL_FRONT);
  record_frame_end(&open, Command::swapBuffers, surface->id);
  ++surface->swaps;
  surface->is_age_recorded = surface->has_kept_back_buffer = false;
  if (!recording()) return open;
  Context& context = *current.context;
  context.is_window_checked = context.is_size_checked = context.has_painted = context.is_front_unpresented = false;
  context.awaits_age |= is_current && context.has_back_buffer && is_window(surface);
  return open;
}

spool::OpenCall& note_copy_to_screen(const Drawable& drawable, std::array<int, 4> box, const char* what_is_lost) {
  const auto surface = current.is_inside_driver ? nullptr : swapped_surface(drawable);
  if (!surface) return spare_open_call;
  const auto [x, y, width, height] = box;
  if (x > 0 || y > 0 || std::int64_t{x} + width < surface->width || std::int64_t{y} + height < surface->height)
    record_unsupported(what_is_lost);
  spool::OpenCall& open = note_swap(drawable);
  surface->has_kept_back_buffer = true;
  return open;
}

void note_front_presented() {
  const auto& surface = binding().draw;
  if (!is_window(surface)) return;
  record_checksum(GL_FRONT);
  record_frame_end(nullptr, Command::presentFront, surface->id);
  current.context->is_window_checked = current.context->is_size_checked = false;
}

void check_window() {
  const KeepErrno keep_errno;
  Context& context = *current.context;
  context.is_window_checked = true;
  check_size();
  // To ask takes a back buffer from the swap chain, which drawing on a framebuffer object would not.
  if (context.awaits_age && driver::bound_framebuffer(context.features, GL_DRAW_FRAMEBUFFER_BINDING) == 0) check_age();
}

void check_age() {
  const KeepErrno keep_errno;
  current.context->awaits_age = false;
  const Binding& bound = binding();
  Surface& surface = *bound.draw;
  if (surface.is_age_recorded.exchange(true)) return;
  const auto age = surface.has_kept_back_buffer ? 1U : bound.drawable.queries->age(bound.drawable);
  if (!age) return;
  check_size();
  record_for_all(Command::bufferAge, surface.id, surface.swaps.load(), *age);
}

}  // namespace glreel::capture
