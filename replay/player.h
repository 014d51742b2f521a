// Executes stored calls, one at a time. It knows nothing of frames, files or who is watching.
#pragma once

#include "replay/decoders.h"
#include "replay/program_binaries.h"
#include "replay/stage.h"
#include "replay/verifier.h"

namespace glreel::replay {

class Player {
 public:
  /// See Stage.
  Player(Platform& platform, Notify notify, const fb::IndexT& index, ContextChoice choice = ContextChoice::as_recorded);

  void execute(Call call) { decoders[number(call.command())](*this, call); }

  Stage& stage() { return stage_; }
  Verifier& verifier() { return verifier_; }
  ProgramBinaries& binaries() { return binaries_; }
  /// Room for answers that nothing reads, and for those that are verified.
  Region& answers() { return answers_; }

  // The rest concerns the current context, and serves the decoders.
  [[nodiscard]] const driver::Features& features() const { return stage_.context().features; }
  ClientMemory& client_memory() { return stage_.context().client_memory; }
  ArraySources& arrays() { return *stage_.context().arrays; }
  DrawGuard& draws() { return *stage_.context().draws; }
  ListGuard& lists() { return *stage_.context().lists; }
  ProgramResources& resources() { return stage_.context().shared->resources; }

  NameMap& names(Namespace kind) { return stage_.context().names(kind); }
  [[nodiscard]] const void* share_group() const { return stage_.context().shared.get(); }

  /// Whether the index lists glArrayElement. If it lies, those calls are left out.
  [[nodiscard]] bool expects_elements() const { return expects_elements_; }
  /// Says that the call is left out, since the driver would read where it must not.
  void leave_out(Call call);

  /// One that the trace never made stays invalid.
  GLsync sync(GLsync recorded);
  void pair_sync(GLsync recorded, GLsync given) { stage_.context().shared->syncs[recorded] = given; }
  /// A wait that succeeded for the program has to succeed here, however soon replay gets to it.
  static GLuint64 wait_limit(GLenum recorded_result);
  static void wait_if_signaled(GLsync sync, const Payload& recorded_status);

 private:
  Stage stage_;
  Verifier verifier_;
  ProgramBinaries binaries_;
  Region answers_;
  bool expects_elements_;
};

}  // namespace glreel::replay
