// Every command goes through its wrapper, the writer, the file, the printer and its decoder, to a fake driver.
#include <nlohmann/json.hpp>

#include "replay/player.h"
#include "schema/call_printer.h"
#include "schema/call_stream.h"
#include "tests/every_command/fake_driver.h"
#include "tests/support/calls.h"
#include "tests/support/scratch.h"

namespace glreel::test {
namespace {

struct FakePlatform : replay::Platform {
  std::unique_ptr<replay::NativeContext> create_context(const fb::ContextT& /*wanted*/,
                                                        replay::NativeContext* /*shared*/) override {
    return std::make_unique<replay::NativeContext>();
  }
  std::unique_ptr<replay::NativeSurface> create_surface(const fb::SurfaceT& /*wanted*/) override { return nullptr; }
  void make_current(replay::NativeContext* /*context*/, replay::NativeSurface* /*draw*/,
                    replay::NativeSurface* /*read*/) override {}
};

bool named_like(Command command, std::string_view part) {
  return std::string_view(name_of(command)).find(part) != std::string_view::npos;
}

void compare_texts(Command command, const Arguments& sent, const Arguments& received, std::size_t position) {
  const bool has_lengths = named_like(command, "ShaderSource") || named_like(command, "ShaderInclude");
  const auto text = [&](const Arguments& arguments, std::size_t index) {
    const char* start = from_bits<const char* const*>(arguments[position])[index];
    const GLint length = has_lengths ? from_bits<const GLint*>(arguments[position + 1])[index] : -1;
    return length < 0 ? std::string(start) : std::string(start, length);
  };
  for (std::size_t index = 0; index < sent[position - 1]; ++index) EXPECT_EQ(text(received, index), text(sent, index));
}

void compare_index_lists(const Arguments& sent, const Arguments& received, bool are_offsets) {
  for (std::size_t list = 0; list < sent[4]; ++list) {
    const void* original = from_bits<const void* const*>(sent[3])[list];
    const void* replayed = from_bits<const void* const*>(received[3])[list];
    // As offsets they are the other process's addresses, whose distances are the same here.
    if (are_offsets)
      EXPECT_EQ(to_bits(replayed) - *from_bits<const std::uint64_t*>(received[3]),
                to_bits(original) - *from_bits<const std::uint64_t*>(sent[3]));
    if (!are_offsets)
      EXPECT_EQ(std::memcmp(replayed, original, from_bits<const GLsizei*>(sent[1])[list] * sizeof(GLushort)), 0);
  }
}

/// The starts and sizes of the pieces that GL reads of an argument that has `size` bytes.
std::vector<std::pair<std::size_t, std::size_t>> pieces_read(Command command, const Arguments& sent, std::size_t size) {
  const std::size_t value = std::string_view(name_of(command)).ends_with('d') ? 8 : 4;
  std::vector<std::pair<std::size_t, std::size_t>> pieces;
  if (named_like(command, "glMap1") || named_like(command, "glMap2")) {
    const bool has_v = named_like(command, "glMap2");
    for (std::size_t u = 0; u < sent[4]; ++u) {
      for (std::size_t v = 0; v < (has_v ? sent[8] : 1); ++v)
        pieces.emplace_back((u * sent[3] + (has_v ? v * sent[7] : 0)) * value, 3 * value);
    }
  } else if (named_like(command, "glMultiDrawArraysIndirect")) {
    for (std::size_t draw = 0; draw < sent[2]; ++draw) pieces.emplace_back(draw * sent[3], 16);
  } else {
    pieces.emplace_back(0, size);
  }
  return pieces;
}

void compare_bytes(Command command, std::size_t position, Bytes stored, const Arguments& sent,
                   const Arguments& received) {
  const auto [factor, times_argument] = fake_of(command).lengths.at(position);
  const std::size_t element_size = size_of(info_of(command).params[position].scalar);
  EXPECT_GT(stored.size(), 0);
  if (factor > 0) EXPECT_EQ(stored.size(), element_size * factor * (times_argument < 0 ? 1 : sent[times_argument]));
  // There the driver writes the names.
  if (named_like(command, "glGen") || (named_like(command, "glCreate") && !named_like(command, "Shader"))) return;
  for (const auto& [start, size] : pieces_read(command, sent, stored.size())) {
    ASSERT_LE(start + size, stored.size());
    EXPECT_EQ(std::memcmp(from_bits<const char*>(received[position]) + start,
                          from_bits<const char*>(sent[position]) + start, size),
              0);
  }
}

void compare(Call call, const Arguments& received, bool has_buffers_bound) {
  const Command command = call.command();
  const Arguments sent = arguments_for(command);
  const bool is_query = named_like(command, "glGet") || named_like(command, "glAre") || named_like(command, "glRead") ||
                        named_like(command, "glQueryMatrix");
  ArgumentReader reader(call);
  for (std::size_t position = 0; position < received.size(); ++position) {
    const ParamInfo& param = info_of(command).params[position];
    SCOPED_TRACE(param.name);
    const Payload stored = reader.argument(param);
    if (param.shape == Shape::value) {
      // Replay chooses how long to wait.
      if (position == 0 || !named_like(command, "ClientWaitSync")) EXPECT_EQ(received[position], sent[position]);
    } else if (is_query && param.shape != Shape::text && param.shape != Shape::texts) {
      EXPECT_NE(received[position], 0) << "the driver needs room for its answer";
    } else if (param.shape == Shape::texts) {
      compare_texts(command, sent, received, position);
    } else if (named_like(command, "glMultiDrawElements") && param.name == std::string_view("indices")) {
      compare_index_lists(sent, received, has_buffers_bound);
    } else if (stored.kind == Payload::Kind::bytes) {
      compare_bytes(command, position, stored.bytes, sent, received);
    } else if (stored.kind == Payload::Kind::null) {
      EXPECT_EQ(param.shape, Shape::text_lengths);
    } else if (has_buffers_bound && !named_like(command, "SelectBuffer") && !named_like(command, "FeedbackBuffer")) {
      EXPECT_EQ(received[position], stored.address);
    } else if (command != Command::glPointSizePointerOES) {  // an array that only GLES 1 has
      EXPECT_NE(received[position], 0);
    }
  }
}

class EveryCommand : public Scratch, public testing::WithParamInterface<bool> {
 protected:
  EveryCommand() {
    must_run("GLREEL_FILE=all.reel " + built("tests/record_all") + (GetParam() ? " buffers" : ""));
    trace.emplace(at("all.reel"));
    driver.has_buffers_bound = GetParam();
    player.verifier().switch_on();
  }

  std::optional<Trace> trace;
  FakeDriver& driver = install_fake_driver();
  FakePlatform platform;
  replay::Player player{platform, [](const std::string&) {}, {}};
};

TEST_P(EveryCommand, ReachesTheDriverAgainAsItWasCalled) {
  std::set<std::string> seen;
  for (CallStream stream(*trace); const auto call = stream.next();) {
    const Command command = call->command();
    SCOPED_TRACE(name_of(command));
    int arrivals = 0;
    driver.on_call = [&](Command called, const Arguments& received) {
      if (called == command && !named_like(command, "glProgramBinary") && arrivals++ == 0)
        compare(*call, received, GetParam());
    };
    player.execute(*call);
    if (command == Command::unsupported) seen.emplace(ArgumentReader(*call).payload().text());
    if (is_event(command)) continue;
    seen.insert(name_of(command));
    // Replay makes no call that would read through an offset without a buffer, and has its own way with these others.
    if ((!GetParam() && named_like(command, "IndirectCount")) || named_like(command, "glProgramBinary") ||
        command == Command::glTestFenceNV)
      continue;
    EXPECT_EQ(arrivals > 0, has_trait(command, trait::replayed));
  }
  EXPECT_EQ(seen.size(), command_count - event_count);
}

TEST_P(EveryCommand, IsPrinted) {
  const auto calls = nlohmann::json::parse(must_run("glreel dump --json all.reel"))["calls"];
  ASSERT_EQ(calls.size(), trace->index().calls);
  for (CallStream stream(*trace); const auto call = stream.next();) {
    EXPECT_TRUE(to_string(*call).starts_with(name_of(call->command()) + std::string("(")));
    EXPECT_EQ(calls[stream.call_number() - 1]["function"], name_of(call->command()));
  }
}

TEST_P(EveryCommand, IsRefusedWhenItIsCutShort) {
  for (CallStream stream(*trace); const auto call = stream.next();) {
    player.execute(*call);
    if (call->size() == 1 || !has_trait(call->command(), trait::replayed)) continue;
    const Words shorter = test::call(call->command(), Words(call->words + 1, call->words + call->size() - 1));
    EXPECT_THROW(player.execute(view(shorter)), Damage) << name_of(call->command());
  }
  const Words three_of_four = Words{GL_LIGHT0, GL_POSITION} + payload("twelve bytes");
  EXPECT_THROW(player.execute(view(call(Command::glLightfv, three_of_four))), Damage);
}

INSTANTIATE_TEST_SUITE_P(Pointers, EveryCommand, testing::Bool(),
                         [](const auto& info) { return info.param ? "IntoBuffers" : "IntoMemory"; });

}  // namespace
}  // namespace glreel::test
