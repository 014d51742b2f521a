// The contexts and surfaces of a replay, and which of them each recorded thread has current.
// All calls run on one thread, which changes context where the recording changed thread.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>

#include "driver/driver_kind.h"
#include "driver/image.h"
#include "replay/client_memory.h"
#include "replay/context_versions.h"
#include "replay/guard/list_nesting.h"
#include "replay/name_map.h"
#include "replay/platform.h"
#include "replay/program_resources.h"
#include "replay/srgb.h"
#include "replay/stand_in.h"
#include "replay/swap_chain.h"

namespace glreel::replay {

class ArraySources;
class DrawGuard;
class ListGuard;

struct ShareGroup {
  GLuint id = 0;
  std::array<NameMap, static_cast<std::size_t>(Namespace::framebuffer)> names;
  std::unordered_map<GLsync, GLsync> syncs;
  ProgramResources resources;
  ListNesting nesting;
  std::uint64_t buffer_resizes = 0;
};

struct Context {
  explicit Context(std::shared_ptr<ShareGroup> group = std::make_shared<ShareGroup>());
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  fb::ContextT recorded;
  std::shared_ptr<ShareGroup> shared;
  std::array<NameMap, static_cast<std::size_t>(Namespace::none) + 1> own_names;
  driver::Features features;
  bool was_current = false;
  // Of the recorded driver, for standing in for buffers as it would have had them.
  bool was_recorded_on_mesa = false;
  driver::FrontBuffer recorded_front = driver::FrontBuffer::as_specified;
  std::map<GLuint, StandIn> stand_ins;      // by surface
  const StandIn* stand_in = nullptr;        // of the surface that it draws on
  std::map<GLuint, SwapChain> swap_chains;  // by surface
  ClientMemory client_memory{features};
  std::unique_ptr<ArraySources> arrays;
  std::unique_ptr<DrawGuard> draws;
  std::unique_ptr<ListGuard> lists;
  std::unique_ptr<NativeContext> native;  // last, so that it is gone before the memory that it points into

  NameMap& names(Namespace kind) {
    const auto index = static_cast<std::size_t>(kind);
    return is_shared(kind) ? shared->names.at(index) : own_names.at(index);
  }
  /// The driver's name for the default framebuffer.
  [[nodiscard]] GLuint window_framebuffer() const { return stand_in ? stand_in->framebuffer() : 0; }
};

struct Surface {
  fb::SurfaceT recorded;
  fb::FormatT format;  // what replay got
  std::unique_ptr<NativeSurface> native;
  bool is_undefined = true;  // new or resized, and not bound since
  std::weak_ptr<Context> last_context;
  bool has_had_other_context = false;
  std::shared_ptr<Context> desktop_context;  // see Stage::with_desktop_context
  /// In the place of an accumulation buffer that the platform lacks: RGBA, top row first.
  driver::Image<std::array<GLshort, 4>> accumulation;
  std::optional<SrgbEncoder> srgb_encoder;
};

/// A destroyed context or surface lives on while it is bound.
struct Binding {
  std::shared_ptr<Context> context;
  std::shared_ptr<Surface> draw, read;

  bool operator==(const Binding&) const = default;
};

/// Is told, once each, the reasons why pictures may differ from the program's.
using Notify = std::function<void(const std::string&)>;

/// Ids that the trace has not introduced throw Damage.
class Stage {
 public:
  /// The index tells what the trace will need later, and has to be prepared for from the start.
  Stage(Platform& platform, Notify notify, const fb::IndexT& index = {},
        ContextChoice choice = ContextChoice::as_recorded);
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage() { release(); }

  /// When frames are repeated an id comes again. The context is then made afresh, and the surface is kept.
  void create_context(const fb::ContextT& recorded);
  void create_surface(fb::SurfaceT recorded);
  void destroy_context(GLuint id) { contexts_.erase(id); }
  void destroy_surface(GLuint id) { surfaces_.erase(id); }
  void resize_surface(GLuint id, unsigned width, unsigned height);
  void make_current(GLuint context, GLuint draw, GLuint read);
  void switch_thread(GLuint thread);
  void swap_buffers(GLuint surface);
  /// Of the surface that is bound.
  void present_front();
  /// For the event bufferAge.
  void age_back_buffer(GLuint surface, GLuint swaps, GLuint age);
  /// Runs `work` with the surface bound for drawing and reading, in the context that last drew on it.
  void with_surface(GLuint id, const std::function<void()>& work);
  /// Runs `work` in a new context like the current one, on the same surfaces.
  void with_new_context(const std::function<void()>& work);
  /// Runs `work` in a context of desktop GL on the surface that is drawn on, always the same one. It can copy what GLES
  /// cannot, such as samples.
  void with_desktop_context(const std::function<void()>& work);

  /// Two stages can take turns on one platform: one releases it, and the other resumes.
  void release();
  void resume() { bind(threads_[thread_]); }

  [[nodiscard]] const Binding& binding() const { return bound_; }
  [[nodiscard]] bool has_surface(GLuint id) const { return surfaces_.contains(id); }
  /// Whether the trace uses the front buffer of a window that has two.
  [[nodiscard]] bool needs_front() const { return needs_front_; }
  [[nodiscard]] GLuint thread() const { return thread_; }
  [[nodiscard]] Context& context() const {
    if (!bound_.context) throw_no_context();
    return *bound_.context;
  }
  void notify(const std::string& reason);

 private:
  [[noreturn]] static void throw_no_context();
  void bind(const Binding& binding);
  void choose_stand_in();
  void check_format();
  void define_surface();
  void show_stand_in(GLenum side);
  void visit(const std::shared_ptr<Context>& visitor, const std::function<void()>& work);
  std::shared_ptr<Context> make_plain_context(const Surface& surface);

  Platform& platform_;
  Notify notify_;
  ContextChoice choice_;
  /// A window that had two colour buffers then gets two, even if the platform has one.
  bool needs_front_;
  GLuint greatest_buffer_age_;
  std::map<GLuint, int> given_versions_;  // by context
  std::set<std::string> notified_;
  // These outlive the contexts, since softpipe writes to its last window when a context is destroyed.
  std::map<GLuint, std::shared_ptr<Surface>> surfaces_;
  std::map<GLuint, std::shared_ptr<Context>> contexts_;
  std::map<GLuint, Binding> threads_;
  GLuint thread_ = 1;
  Binding bound_;
};

}  // namespace glreel::replay
