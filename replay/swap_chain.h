// The buffers of a window's swap chain, as the recorded driver took turns with them. After a swap the back buffer holds
// a picture from some frames ago, which a program may build on, or show by mistake. Replay's own surface has one
// buffer, or takes other turns, so it keeps a copy of each picture until the trace asks for it.
#pragma once

#include <map>
#include <optional>

#include "driver/target.h"
#include "replay/name_map.h"

namespace glreel::replay {

/// Its objects belong to the context that is current, and go with that. Pictures are numbered by the swaps before them.
class SwapChain {
 public:
  SwapChain(const driver::Features& features, NameMap& framebuffers, NameMap& renderbuffers, bool has_several_buffers)
      : features_(features),
        framebuffers_(framebuffers),
        renderbuffers_(renderbuffers),
        has_several_buffers_(has_several_buffers) {}

  /// Before a swap that may lose what the back buffer holds.
  void keep(const driver::Target& back);
  /// Starts a picture, on the buffer of that age. False if this context has not seen that buffer.
  bool start(const driver::Target& back, GLuint picture, GLuint age);

  /// The copy of the latest picture, while the back buffer cannot be trusted to hold it.
  [[nodiscard]] std::optional<driver::Target> latest() const;
  /// Those of all earlier pictures that may come again.
  [[nodiscard]] std::vector<driver::Target> earlier() const;

 private:
  struct Copy {
    driver::Target target;
    GLuint renderbuffer = 0;
  };

  Copy copy_for(const driver::Target& back);

  const driver::Features& features_;
  NameMap& framebuffers_;
  NameMap& renderbuffers_;
  bool has_several_buffers_;
  std::optional<GLuint> picture_;  // the latest
  std::map<GLuint, Copy> copies_;  // by picture
  std::vector<Copy> spares_;
};

}  // namespace glreel::replay
