// A trace written call by call, for a program that does not exist.
#pragma once

#include <fcntl.h>

#include "schema/gl_types.h"
#include "schema/trace_writer.h"
#include "tests/support/calls.h"

namespace glreel::test {

class Script {
 public:
  /// Starts with a compatibility context that is current on a square surface.
  explicit Script(const std::filesystem::path& path, std::uint8_t depth_bits = 24,
                  const std::string& program = "script")
      : writer_(File(path, O_WRONLY | O_CREAT), program) {
    for (const Words& words : first_calls(depth_bits, 96)) add(words);
  }

  static Words context_call(GLuint id, GLuint share_group) {
    fb::ContextT context;
    context.id = id;
    context.share_group = share_group;
    return description_call(Command::createContext, context);
  }
  static Words surface_call(GLuint id, std::uint8_t depth_bits, unsigned side) {
    fb::SurfaceT surface;
    surface.id = id;
    surface.width = surface.height = side;
    surface.format = std::make_unique<fb::FormatT>();
    surface.format->red = surface.format->green = surface.format->blue = surface.format->alpha = 8;
    surface.format->depth = depth_bits;
    return description_call(Command::createSurface, surface);
  }
  static std::vector<Words> first_calls(std::uint8_t depth_bits, unsigned side) {
    return {context_call(1, 1), surface_call(1, depth_bits, side), call(Command::makeCurrent, {1, 1, 1})};
  }

  TraceWriter& writer() { return writer_; }
  void add(const Words& whole_call) { writer_.copy(view(whole_call)); }
  void add(Command command, const Words& arguments = {}) { add(call(command, arguments)); }
  void add_floats(Command command, std::initializer_list<float> values) {
    Words arguments;
    for (const float value : values) arguments.push_back(word(value));
    add(command, arguments);
  }
  void end_frame() { add(Command::swapBuffers, {1}); }
  void finish() { writer_.finish(); }

  template <typename T>
  static Words array(const std::vector<T>& values) {
    return payload({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)});
  }

  template <typename Description>
  static Words description_call(Command command, const Description& description) {
    flatbuffers::FlatBufferBuilder builder;
    builder.Finish(Description::TableType::Pack(builder, &description));
    return call(command, Words{builder.GetSize()} +
                             payload({reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()}));
  }

 private:
  TraceWriter writer_;
};

}  // namespace glreel::test
