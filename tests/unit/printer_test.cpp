#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "schema/call_printer.h"
#include "schema/gl_types.h"
#include "tests/support/calls.h"

namespace glreel::test {
namespace {

using namespace std::string_view_literals;

std::string printed(Command command, const Words& arguments) { return to_string(view(call(command, arguments))); }

nlohmann::json as_json(Command command, const Words& arguments) {
  fmt::memory_buffer out;
  print_call_as_json(out, view(call(command, arguments)));
  return nlohmann::json::parse("{" + fmt::to_string(out) + "}");
}

TEST(Printer, NamesEnumerantsByTheirPlace) {
  EXPECT_EQ(printed(Command::glBegin, {1}), "glBegin(GL_LINES)");
  EXPECT_EQ(printed(Command::glBlendFunc, {1, 0}), "glBlendFunc(GL_ONE, GL_ZERO)");
  EXPECT_EQ(printed(Command::glDepthMask, {1}), "glDepthMask(GL_TRUE)");
  EXPECT_EQ(printed(Command::glEnable, {0x12345}), "glEnable(0x12345)");
  EXPECT_EQ(printed(Command::glGetError, {0}), "glGetError() = GL_NO_ERROR");
  EXPECT_EQ(printed(Command::glTexParameterf, {GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, word(GL_LINEAR)}),
            "glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR)");
  EXPECT_EQ(printed(Command::glPixelStorei, {GL_UNPACK_ROW_LENGTH, 512}), "glPixelStorei(GL_UNPACK_ROW_LENGTH, 512)");
}

TEST(Printer, NamesBits) {
  EXPECT_EQ(printed(Command::glClear, {0x4100}), "glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)");
  EXPECT_EQ(printed(Command::glClear, {0x4001}), "glClear(GL_COLOR_BUFFER_BIT | 0x1)");
  EXPECT_EQ(printed(Command::glPushAttrib, {0xFFFFFFFF}), "glPushAttrib(GL_ALL_ATTRIB_BITS)");
}

TEST(Printer, WritesNumbersAndArrays) {
  EXPECT_EQ(printed(Command::glVertex3f, {word(0.1F), word(-0.0F), word(2)}), "glVertex3f(0.1, -0, 2)");
  EXPECT_EQ(printed(Command::glColor3b, {0xFF, 1, 2}), "glColor3b(-1, 1, 2)");
  EXPECT_EQ(printed(Command::glNormal3fv, {12, word(0), word(1), word(0.5F)}), "glNormal3fv({0, 1, 0.5})");
  EXPECT_EQ(printed(Command::glDrawElements, Words{GL_TRIANGLES, 3, GL_UNSIGNED_SHORT} + payload("\1\0\2\0\0\1"sv)),
            "glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_SHORT, {1, 2, 256})");
  EXPECT_EQ(printed(Command::glDrawElements, {GL_TRIANGLES, 3, GL_UNSIGNED_SHORT, payload_tag::address, 24, 0}),
            "glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_SHORT, 24)");
  EXPECT_TRUE(
      printed(Command::glDeleteTextures, Words{40} + payload(std::string(160, '\0'))).ends_with("0, ... 8 more})"));
}

TEST(Printer, KeepsTextFromATraceAsText) {
  const Words arguments = Words{3} + payload("\x1b[2J{}%n\"\xff\0"sv) + Words{7};
  EXPECT_EQ(printed(Command::glGetUniformLocation, arguments), R"(glGetUniformLocation(3, "\x1b[2J{}%n\"\xff") = 7)");
  const nlohmann::json json = as_json(Command::glGetUniformLocation, arguments);
  EXPECT_EQ(json["arguments"]["name"], "\x1b[2J{}%n\"\uFFFD");
  EXPECT_EQ(json["result"], 7);
}

TEST(Printer, GivesEachLineOfAShaderItsOwn) {
  EXPECT_EQ(printed(Command::glShaderSource, Words{1, 1} + payload("\4\0\0\0a\r\nb\0"sv) + Words{payload_tag::null}),
            "glShaderSource(1, 1, {\n    \"a\\r\\n\"\n    \"b\"}, NULL)");
}

TEST(Printer, WritesValidJsonForNumbersThatJsonLacks) {
  EXPECT_EQ(as_json(Command::glVertex2f, {0x7FC00000, 0xFF800000})["arguments"],
            nlohmann::json({{"x", "nan"}, {"y", "-inf"}}));
}

TEST(Printer, IndentsBlocksAndSurvivesUnbalancedOnes) {
  Indentation indentation;
  std::vector<int> levels;
  for (const Command command :
       {Command::glPopMatrix, Command::glNewList, Command::glPushMatrix, Command::glBegin, Command::glVertex2f,
        Command::glEnd, Command::glEndList, Command::swapBuffers, Command::glClear}) {
    levels.push_back(indentation.level_for(command));
  }
  EXPECT_EQ(levels, (std::vector{0, 0, 1, 2, 3, 2, 1, 0, 0}));
}

}  // namespace
}  // namespace glreel::test
