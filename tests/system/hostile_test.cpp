// Well-formed traces that try to make glreel or the real driver reach outside its memory, or never end.
#include <gmock/gmock.h>

#include "schema/limits.h"
#include "tests/support/scratch.h"
#include "tests/support/script.h"

namespace glreel::test {
namespace {

using enum Command;
using testing::HasSubstr;

constexpr Word far = 0x7000'0000;

Words address(Word low, Word high = 0) { return {payload_tag::address, low, high}; }

void point_at_client_memory(Script& script, Word stride = 0) {
  script.add(glEnableClientState, {GL_VERTEX_ARRAY});
  script.add(glVertexPointer, Words{3, GL_FLOAT, stride} + address(far));
}

void fill_buffer(Script& script, GLenum target, const Words& words) {
  script.add(glBindBuffer, {target, target});
  script.add(glBufferData, Words{target, static_cast<Word>(words.size() * sizeof(Word)), 0} + Script::array(words) +
                               Words{GL_STATIC_DRAW});
}

void point_into_buffer(Script& script, Word offset) {
  fill_buffer(script, GL_ARRAY_BUFFER, Words(9));
  script.add(glEnableClientState, {GL_VERTEX_ARRAY});
  script.add(glVertexPointer, Words{3, GL_FLOAT, 0} + address(offset));
}

void draw_elements(Script& script, Word element) {
  script.add(glBegin, {GL_POINTS});
  script.add(glArrayElement, {element});
  script.add(glEnd);
}

/// What draws on the CPU, through every pointer.
void draw_in_list(Script& script, Word first = 0) {
  script.add(glNewList, {1, GL_COMPILE_AND_EXECUTE});
  script.add(glDrawArrays, {GL_TRIANGLES, first, 3});
  script.add(glEndList);
}

void call_list_in_block(Script& script) {
  script.add(glNewList, {2, GL_COMPILE});
  script.add(glBegin, {GL_POINTS});
  script.add(glCallList, {1});
  script.add(glEnd);
  script.add(glEndList);
}

Words sub_image(const Words& pixels) {
  return Words{GL_TEXTURE_2D, 0, 0, 0, 64, 64, GL_RGBA, GL_UNSIGNED_BYTE} + pixels;
}

void make_texture(Script& script) {
  script.add(glTexImage2D, Words{GL_TEXTURE_2D, 0, GL_RGBA, 64, 64, 0, GL_RGBA, GL_UNSIGNED_BYTE} + address(0));
}

struct Attack {
  const char* name;
  int status;           // of replay
  const char* message;  // that it gives
  void (*write)(Script&);
};

constexpr const char* left_out = "would read outside its data";

const std::vector<Attack>& attacks() {
  static const std::vector<Attack> all = {
      {"VerticesBeyondTheArray", 0, left_out,
       [](Script& script) {
         point_at_client_memory(script);
         script.add(glDrawArrays, {GL_TRIANGLES, 300'000'000, 3});
       }},
      {"WideStride", 0, left_out,
       [](Script& script) {
         point_at_client_memory(script, far);
         draw_elements(script, 60'000);
       }},
      {"NegativeStride", 0, left_out,
       [](Script& script) {
         point_at_client_memory(script, 0 - far);
         draw_elements(script, 1);
       }},
      {"IndexBeyondTheArray", 0, left_out,
       [](Script& script) {
         point_at_client_memory(script);
         script.add(glDrawElements, Words{GL_POINTS, 1, GL_UNSIGNED_INT} + Script::array(Words{300'000'000}));
       }},
      {"IndexInABufferBeyondTheArray", 0, left_out,
       [](Script& script) {
         point_at_client_memory(script);
         fill_buffer(script, GL_ELEMENT_ARRAY_BUFFER, {300'000'000});
         script.add(glDrawElements, Words{GL_POINTS, 1, GL_UNSIGNED_INT} + address(0));
       }},
      {"IndicesBeyondTheirBuffer", 0, left_out,
       [](Script& script) {
         point_at_client_memory(script);
         fill_buffer(script, GL_ELEMENT_ARRAY_BUFFER, {0});
         script.add(glDrawElements, Words{GL_POINTS, 100'000'000, GL_UNSIGNED_INT} + address(0));
       }},
      {"NegativeBaseVertex", 0, left_out,
       [](Script& script) {
         point_at_client_memory(script);
         script.add(glNewList, {1, GL_COMPILE});
         script.add(glDrawElementsBaseVertex,
                    Words{GL_POINTS, 1, GL_UNSIGNED_INT} + Script::array(Words{0}) + Words{0 - far});
         script.add(glEndList);
       }},
      {"NegativeElement", 0, left_out,
       [](Script& script) {
         point_at_client_memory(script);
         draw_elements(script, 0 - far);
       }},
      {"IndirectDrawBeyondTheArray", 0, left_out,
       [](Script& script) {
         point_at_client_memory(script);
         fill_buffer(script, GL_DRAW_INDIRECT_BUFFER, {3, 1, 300'000'000, 0});
         script.add(glDrawArraysIndirect, Words{GL_TRIANGLES} + address(0));
       }},
      {"IndirectDrawWithoutIndices", 0, left_out,
       [](Script& script) {
         point_into_buffer(script, 0);
         fill_buffer(script, GL_ELEMENT_ARRAY_BUFFER, {});
         fill_buffer(script, GL_DRAW_INDIRECT_BUFFER, {3, 1, 0, 0, 0});
         script.add(glDrawElementsIndirect, Words{GL_TRIANGLES, GL_UNSIGNED_INT} + address(0));
       }},
      {"FeedbackFromAnEmptyBuffer", 0, left_out,
       [](Script& script) {
         point_into_buffer(script, 0);
         fill_buffer(script, GL_ARRAY_BUFFER, {});
         script.add(glDrawArraysIndirect, Words{GL_TRIANGLES} + Script::array(Words{3, 1, 0, 0}));
         script.add(glFeedbackBuffer, Words{100, GL_2D} + address(far));
         script.add(glRenderMode, {GL_FEEDBACK, 0});
         script.add(glDrawArrays, {GL_TRIANGLES, 0, 3});
         script.add(glRenderMode, {GL_RENDER, 0});
       }},
      {"IndirectDrawsThatDiffer", 0, "",
       [](Script& script) {
         point_into_buffer(script, 0);
         fill_buffer(script, GL_DRAW_INDIRECT_BUFFER, {3, 1, 0, 0, 3, 2, 0, 0});
         script.add(glMultiDrawArraysIndirect, Words{GL_TRIANGLES} + address(0) + Words{2, 0});
       }},
      {"ElementBeyondItsBuffer", 0, left_out,
       [](Script& script) {
         point_into_buffer(script, 0);
         draw_elements(script, 50'000'000);
       }},
      {"ListedDrawBeyondItsBuffer", 0, left_out,
       [](Script& script) {
         point_into_buffer(script, far);
         draw_in_list(script);
       }},
      {"OffsetIntoADeletedBuffer", 0, "",
       [](Script& script) {
         point_into_buffer(script, far);
         script.add(glDrawArrays, {GL_TRIANGLES, 0, 3});
         script.add(glDeleteBuffers, Words{1} + Script::array(Words{GL_ARRAY_BUFFER}));
         script.add(glDrawArrays, {GL_TRIANGLES, 0, 3});
         draw_elements(script, 0);
       }},
      {"OffsetThatIsPoppedBack", 0, "",
       [](Script& script) {
         script.add(glEnableClientState, {GL_VERTEX_ARRAY});
         script.add(glPushClientAttrib, {GL_CLIENT_VERTEX_ARRAY_BIT});
         point_at_client_memory(script);
         draw_in_list(script);
         script.add(glPopClientAttrib);
         draw_in_list(script, 1000);
       }},
      {"ArrayWithoutPointer", 0, "",
       [](Script& script) {
         point_at_client_memory(script);
         script.add(glEnableClientState, {GL_COLOR_ARRAY});
         script.add(glEnableVertexAttribArray, {3});
         draw_in_list(script);
       }},
      {"IndicesWithoutBuffer", 0, "",
       [](Script& script) {
         point_at_client_memory(script);
         script.add(glDrawElements, Words{GL_POINTS, 1, GL_UNSIGNED_INT} + address(far));
       }},
      {"ImageWithoutBuffer", 0, "",
       [](Script& script) {
         make_texture(script);
         script.add(glTexSubImage2D, sub_image(address(far)));
       }},
      {"ListedImageInABuffer", 0, left_out,
       [](Script& script) {
         fill_buffer(script, GL_PIXEL_UNPACK_BUFFER, Words(4));
         script.add(glNewList, {1, GL_COMPILE});
         script.add(glCompressedTexImage2D,
                    Words{GL_TEXTURE_2D, 0, GL_COMPRESSED_RED_RGTC1, 4, 4, 0, 8} + address(far));
         script.add(glEndList);
       }},
      {"NoImage", 0, left_out,
       [](Script& script) {
         script.add(glDrawPixels, Words{64, 64, GL_RGBA, GL_UNSIGNED_BYTE} + address(0));
       }},
      {"ShortImage", 3, "do not fit",
       [](Script& script) {
         make_texture(script);
         script.add(glTexSubImage2D, sub_image(payload("short")));
       }},
      {"AnswerBeyondItsRoom", 0, "",
       [](Script& script) {
         script.add(glPixelStorei, {GL_PACK_ROW_LENGTH, far});
         script.add(glGetPolygonStipple, address(far));
         script.add(glGetIntegerv, {GL_VIEWPORT, payload_tag::null});
       }},
      {"RangesWithoutSizes", 0, left_out,
       [](Script& script) {
         fill_buffer(script, GL_UNIFORM_BUFFER, Words(4));
         script.add(glBindBuffersRange, Words{GL_UNIFORM_BUFFER, 0, 1} + Script::array(Words{GL_UNIFORM_BUFFER}) +
                                            Words{payload_tag::null, payload_tag::null});
       }},
      {"HugeNames", 0, "",
       [](Script& script) {
         script.add(glBindTexture, {GL_TEXTURE_2D, far});
         script.add(glGenTextures, Words{1} + Script::array(Words{2 * far}));
         script.add(glGenLists, {far, 1});
         for (int round = 0; round < 100; ++round) script.add(glDeleteLists, {1, far});
       }},
      {"HugeText", 3, "a text is over the size limit",
       [](Script& script) {
         StoredBlob blob{1};
         script.writer().add_bytes(blob, std::vector<std::byte>(limits::text_bytes + 1));
         script.writer().attach(std::move(blob));
         script.add(glPushDebugGroup, {GL_DEBUG_SOURCE_APPLICATION, 0, ~Word{0}, payload_tag::blob, 1});
       }},
      {"HugeBlob", 3, "blobs are over the size limit",
       [](Script& script) {
         StoredBlob blob{1};
         script.writer().add_bytes(blob, std::vector<std::byte>(limits::part_bytes));
         blob.parts.resize(2000, blob.parts[0]);
         script.writer().attach(std::move(blob));
         script.add(glFlush);
       }},
      {"CountlessParts", 3, "more parts than the limit",
       [](Script& script) {
         StoredBlob blob{1};
         script.writer().add_bytes(blob, std::vector<std::byte>(limits::part_bytes));
         blob.parts.resize(limits::chunk_parts + 1, blob.parts[0]);
         script.writer().attach(std::move(blob));
         script.add(glFlush);
       }},
      {"HugeSurface", 3, "a surface is over the size limit",
       [](Script& script) {
         script.add(resizeSurface, {1, limits::surface_side + 1, 1});
       }},
      {"CountlessSurfaces", 3, "more surfaces than the limit",
       [](Script& script) {
         for (Word id = 2; id <= limits::live_objects + 1; ++id) script.add(Script::surface_call(id, 24, 1));
       }},
      {"HugeClientArray", 3, "a client array is over the size limit",
       [](Script& script) {
         script.add(clientArrays, Words{1} + Script::array(Words{0, far, 0, 4}) + Words{4, 0} + payload("four"));
       }},
      {"ListThatCallsItselfTwice", 3, "more display lists than the limit",
       [](Script& script) {
         script.add(glNewList, {1, GL_COMPILE});
         script.add(glCallList, {1});
         script.add(glCallList, {1});
         script.add(glEndList);
         script.add(glCallList, {1});
       }},
      {"ListThatCallsItselfThroughTheBase", 3, "more display lists than the limit",
       [](Script& script) {
         script.add(glNewList, {9, GL_COMPILE});
         script.add(glListBase, {7});
         script.add(glCallLists, Words{2, GL_UNSIGNED_BYTE} + payload("\2\2"));
         script.add(glEndList);
         script.add(glNewList, {1, GL_COMPILE_AND_EXECUTE});
         script.add(glCallList, {9});
         script.add(glEndList);
       }},
      {"EndlessListCalledInABlock", 3, "crashes Mesa 22",
       [](Script& script) {
         script.add(glNewList, {1, GL_COMPILE});
         script.add(glCallList, {1});
         script.add(glEndList);
         call_list_in_block(script);
       }},
      {"MissingListCalledInABlock", 3, "crashes Mesa 22", call_list_in_block},
      {"MissingListCalledBeforeAnOpenBlock", 3, "crashes Mesa 22",
       [](Script& script) {
         script.add(glNewList, {2, GL_COMPILE_AND_EXECUTE});
         script.add(glCallList, {1});
         script.add(glBegin, {GL_POINTS});
         script.add(glEndList);
       }},
      {"ListCalledInABlock", 0, "",
       [](Script& script) {
         script.add(glNewList, {1, GL_COMPILE});
         script.add(glEndList);
         call_list_in_block(script);
       }},
      {"ListThatCallsItselfOnce", 0, "",
       [](Script& script) {
         script.add(glNewList, {1, GL_COMPILE});
         script.add(glCallList, {1});
         script.add(glEndList);
         script.add(glCallList, {1});
       }},
  };
  return all;
}

class Hostile : public Scratch, public testing::WithParamInterface<Attack> {
 protected:
  /// Past either cap the command ends by a signal, or says that it is out of memory.
  [[nodiscard]] Outcome run_capped(const std::string& command) const {
    return run("ulimit -t 30 -d 1500000 && env -u DISPLAY glreel " + command);
  }
};

TEST_P(Hostile, TraceIsRefusedOrPlayedSafely) {
  if (std::string_view(GetParam().message).ends_with("Mesa 22")) {
    record(scene("returned"), "driver.reel");
    if (must_run("glreel info driver.reel").find("Mesa 22.") == std::string::npos) GTEST_SKIP() << "It is not Mesa 22";
  }
  Script script(at("a.reel"));
  script.end_frame();
  GetParam().write(script);
  script.add(glRecti, {0, 0, 1, 1});
  script.end_frame();
  script.end_frame();
  script.finish();
  const Outcome replay = run_capped("replay a.reel --verify");
  EXPECT_EQ(replay.status, GetParam().status) << replay.err;
  EXPECT_THAT(replay.err, HasSubstr(GetParam().message));
  if (replay.status == 3) EXPECT_THAT(replay.err, HasSubstr("damaged in frame"));
  for (const char* command : {"replay a.reel --frames 2", "vertices a.reel --frame 1 --draw 0",
                              "pixel a.reel --frame 1 48 48", "diagnose a.reel"}) {
    const Outcome outcome = run_capped(command);
    EXPECT_THAT(outcome.status, testing::AnyOf(0, 1, GetParam().status)) << command << ": " << outcome.err;
  }
}

INSTANTIATE_TEST_SUITE_P(, Hostile, testing::ValuesIn(attacks()), [](const auto& info) { return info.param.name; });

}  // namespace
}  // namespace glreel::test
