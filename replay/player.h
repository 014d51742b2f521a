// Executes stored calls, one at a time. It knows nothing of frames, files or who is watching.
#pragma once

#include "replay/decoders.h"
#include "replay/stage.h"

namespace glreel::replay {

class Player {
 public:
  Player(Platform& platform, Notify notify) : stage_(platform, std::move(notify)) {}

  void execute(Call call) { decoders[number(call.command())](*this, call); }

  Stage& stage() { return stage_; }

  // The rest concerns the current context, and serves the decoders.
  [[nodiscard]] const driver::Features& features() const { return stage_.context().features; }
  ClientMemory& client_memory() { return stage_.context().client_memory; }
  ProgramResources& resources() { return stage_.context().shared->resources; }

  NameMap& names(Namespace kind) {
    Context& context = stage_.context();
    const auto index = static_cast<std::size_t>(kind);
    return kind < Namespace::framebuffer ? context.shared->names.at(index) : context.own_names.at(index);
  }

  /// Null for one that the trace never made.
  GLsync sync(GLsync recorded);
  void pair_sync(GLsync recorded, GLsync given) { stage_.context().shared->syncs[recorded] = given; }
  /// A wait that succeeded for the program has to succeed here, however soon replay gets to it.
  static GLuint64 wait_limit(GLenum recorded_result);

  /// The argument of glDrawBuffer or glReadBuffer, for a surface that may have fewer buffers than the program's.
  GLenum color_buffer(GLenum recorded);
  void check_accumulation_buffer();

 private:
  Stage stage_;
};

}  // namespace glreel::replay
