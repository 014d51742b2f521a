// The parts of the inspector that need no window and no driver.
#include <sys/stat.h>

#include "inspector/analysis/pixel_ray.h"
#include "inspector/session/source_file.h"
#include "inspector/session/tree_rows.h"
#include "tests/support/scratch.h"

namespace glreel::test {
namespace {

using namespace analysis;
using session::Node;

/// A pass with a list, in which two state calls come before a block of two triangles; then one more call.
session::FrameTree small_tree() {
  session::FrameTree tree;
  tree.outline.add_draw(2);
  tree.calls = {std::vector<std::uint64_t>(12), std::vector<Command>(12), {{{3, 11}, 0, 1}}, {7}};
  tree.nodes = {
      {Node::Kind::pass}, {Node::Kind::scope, 1, "", {}, {0, 1}}, {Node::Kind::draw, 2, "", {Step{0, 1}}, {3, 11}}};
  tree.draw_nodes = {2};
  return tree;
}

/// As in "n0 p1 c5".
std::string rows_of(const session::TreeChoices& choices) {
  std::string text;
  for (const session::TreeRow& row : list_rows(small_tree(), choices))
    text += "npc"[static_cast<int>(row.kind)] +
            std::to_string(row.kind == session::TreeRow::Kind::node ? row.node : row.index) + " ";
  return text;
}

TEST(TreeRows, OpenDownToCalls) {
  EXPECT_EQ(rows_of({}), "n0 n1 n2 ");
  EXPECT_EQ(rows_of({.toggled_nodes = {1}}), "n0 n1 ");
  EXPECT_EQ(rows_of({.toggled_nodes = {2}}), "n0 n1 n2 p0 p1 ");
  EXPECT_EQ(rows_of({.revealed = Step{0, 1}}), "n0 n1 n2 p0 p1 c7 c8 c9 c10 ");
  EXPECT_EQ(rows_of({.shows_state_calls = true}), "n0 n1 c1 c2 n2 c11 ");
  EXPECT_EQ(rows_of({.only_calls = std::make_shared<session::Matches>(session::Matches{{1, 4, 5, 11}})}),
            "c1 n2 c4 c5 c11 ");
}

TEST(TreeRows, KnowTheStepOfEachCall) {
  EXPECT_EQ(moment_of_call(small_tree(), 1).position, (Step{0, 1}));
  EXPECT_EQ(moment_of_call(small_tree(), 6).position, (Step{0, 0}));
  EXPECT_EQ(moment_of_call(small_tree(), 7).position, (Step{0, 1}));
  EXPECT_EQ(moment_of_call(small_tree(), 11).position, std::nullopt);
}

struct Surface {
  double depth = 0;
  Result result = Result::passed;
  GLenum function = GL_LESS;
  bool writes_depth = true;
};

PixelRay ray_through(std::initializer_list<Surface> surfaces) {
  PixelHistory history{{.target = {.depth_bits = 16}}};
  for (const Surface& surface : surfaces)
    history.events.push_back({{.result = surface.result, .depth = surface.depth},
                              PixelEvent::Kind::fragment,
                              {},
                              {},
                              0,
                              0,
                              surface.function,
                              surface.writes_depth});
  return trace_ray(history);
}

TEST(PixelRay, SaysWhyASurfaceIsSeen) {
  using Reason = PixelRay::Reason;
  EXPECT_EQ(ray_through({}).reason, Reason::nothing_drawn);
  EXPECT_EQ(ray_through({{0.3}, {0.6, Result::depth}}).reason, Reason::nearest);
  EXPECT_EQ(ray_through({{0.3, Result::culled}}).reason, Reason::all_stopped);
  EXPECT_EQ(ray_through({{0.3, Result::clipped}, {0.6}}).reason, Reason::rival_stopped);
  EXPECT_EQ(ray_through({{0.3}, {0.6, Result::passed, GL_NONE}}).reason, Reason::untested);
  EXPECT_EQ(ray_through({{0.3, Result::passed, GL_LESS, false}, {0.6}}).reason, Reason::unwritten);
  EXPECT_EQ(ray_through({{0.3}, {0.6, Result::passed, GL_GREATER}}).reason, Reason::other_function);
  const PixelRay fight = ray_through({{0.5}, {0.5 + 2.0 / 65535, Result::depth}});
  EXPECT_EQ(fight.reason, Reason::rounding);
  EXPECT_EQ(fight.seen, 0);
  EXPECT_EQ(fight.hits[1].steps, 2);
}

using SourceFile = Scratch;

TEST_F(SourceFile, ReadsWindowsTextAndLooksBesideTheTrace) {
  write_file(at("my scene.c"), "\xEF\xBB\xBFone\r\ntwo\r\n");
  EXPECT_EQ(session::read_source("/elsewhere/my scene.c", at("a.reel")).lines,
            (std::vector<std::string>{"one", "two"}));
}

TEST_F(SourceFile, CutsEndlessLines) {
  write_file(at("a.c"), std::string(1 << 20, 'x') + "\nnext");
  EXPECT_EQ(session::read_source(at("a.c"), at("a.reel")).lines,
            (std::vector<std::string>{std::string(2000, 'x') + "…", "next"}));
}

TEST_F(SourceFile, ReadsOnlyOrdinaryFiles) {
  ASSERT_EQ(mkfifo(at("pipe").c_str(), 0600), 0);
  must_run("ln -s pipe link; ln -s loop loop; yes text | head -c 17M > huge; yes '' | head -c 2M > blank");
  write_file(at("binary"), {"one\0two", 7});
  for (const std::filesystem::path& path : std::vector<std::filesystem::path>{
           at("pipe"), at("link"), at("loop"), at(""), at("missing"), at("huge"), at("blank"), at("binary"),
           "/dev/zero", "/proc/self/status", "/proc/cmdline", "/sys/devices/system/cpu/online"}) {
    const session::SourceFile source = session::read_source(path, at("a.reel"));
    EXPECT_TRUE(source.lines.empty()) << path;
    EXPECT_FALSE(source.remark.empty()) << path;
  }
}

}  // namespace
}  // namespace glreel::test
