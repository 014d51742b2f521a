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
  explicit Script(const std::filesystem::path& path, std::uint8_t depth_bits = 24)
      : writer_(File(path, O_WRONLY | O_CREAT), "script") {
    fb::FormatT format;
    format.red = format.green = format.blue = format.alpha = 8;
    format.depth = depth_bits;
    fb::ContextT context;
    context.id = context.share_group = 1;
    add_description(Command::createContext, context);
    fb::SurfaceT surface;
    surface.id = 1;
    surface.width = surface.height = 96;
    surface.format = std::make_unique<fb::FormatT>(format);
    add_description(Command::createSurface, surface);
    add(Command::makeCurrent, {1, 1, 1});
  }

  void add(Command command, const Words& arguments = {}) { writer_.copy(view(call(command, arguments))); }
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

 private:
  template <typename Description>
  void add_description(Command command, const Description& description) {
    flatbuffers::FlatBufferBuilder builder;
    builder.Finish(Description::TableType::Pack(builder, &description));
    add(command, Words{builder.GetSize()} +
                     payload({reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()}));
  }

  TraceWriter writer_;
};

}  // namespace glreel::test
