// A program is run alone, run under the recorder, and replayed in a window and headless. All four show the same.
#include <gmock/gmock.h>

#include "tests/support/scratch.h"

namespace glreel::test {
namespace {

using Pictures = std::vector<driver::ColorImage>;

/// GLFW presents an empty picture for each window that it makes, which the witness does not see.
Pictures without_blanks(Pictures pictures) {
  std::erase_if(pictures, [](const auto& picture) { return count_colors(picture) == 1; });
  return pictures;
}

void expect_same(const Pictures& seen, const Pictures& other, const std::string& what) {
  ASSERT_EQ(other.size(), seen.size()) << what;
  for (std::size_t index = 0; index < seen.size(); ++index)
    EXPECT_TRUE(are_same(seen[index], other[index])) << what << ", picture " << index;
}

/// What the programs of tests/loaders draw.
Pictures bars() {
  Pictures all(3, driver::ColorImage(64, 64));
  for (std::size_t frame = 0; frame < all.size(); ++frame) {
    for (std::size_t pixel = 0; pixel < all[frame].pixels.size(); ++pixel) {
      all[frame].pixels[pixel] = pixel % 64 < 16 * (frame + 1) ? driver::Rgba{0, 255, 0} : driver::Rgba{255, 0, 0};
    }
  }
  return all;
}

class Replays : public Scratch {
 protected:
  /// Returns what the program shows when it runs alone.
  Pictures record(const std::string& program) {
    const std::string witness = preloading("tests", "libscreen_witness.so");
    must_run("mkdir alone && WITNESS=alone " + witness + program);
    must_run("mkdir recorded && WITNESS=recorded " + witness + "glreel record -o a.reel -- " + program);
    Pictures seen = pictures_in("alone");
    EXPECT_GE(without_blanks(seen).size(), 3);
    EXPECT_FALSE(are_same(seen.at(0), seen.at(1))) << "frames must differ, or a replay that repeats one would pass";
    expect_same(seen, pictures_in("recorded"), "under the recorder");
    return seen;
  }

  void expect_replay(const Pictures& seen, const std::string& prefix, const std::string& folder) {
    const Outcome replay = run(prefix + " glreel replay a.reel --verify --snapshots " + folder);
    ASSERT_EQ(replay.status, 0) << replay.out << replay.err;
    if (replay.err.find("the recorded driver loses the front buffer") != std::string::npos)
      skip("the driver lacks a front buffer that lasts, so its screen is nothing to hold a replay against");
    EXPECT_EQ(replay.err, "");
    expect_same(seen, without_blanks(pictures_in(folder)), folder);
  }

  void expect_exact(const std::string& program) {
    const Pictures seen = record(program);
    expect_replay(seen, "", "windowed");
    expect_replay(seen, "env -u DISPLAY", "headless");
  }
};

class RoundTrip : public Replays, public testing::WithParamInterface<const char*> {};

std::string name_of(const testing::TestParamInfo<const char*>& info) { return info.param; }

class Sample : public RoundTrip {};
TEST_P(Sample, IsExact) { expect_exact(built("samples/") + GetParam() + " 4"); }
INSTANTIATE_TEST_SUITE_P(, Sample,
                         testing::Values("primitives", "pyramid_and_cube", "robot_arm", "tetrahedron", "textured_cubes",
                                         "z_fighting"),
                         name_of);

class Scene : public RoundTrip {};
TEST_P(Scene, IsExact) { expect_exact(scene(GetParam())); }
INSTANTIATE_TEST_SUITE_P(
    , Scene,
    testing::Values("attribute_types", "lighting_and_fog", "attribute_stacks", "display_lists", "evaluators",
                    "select_and_feedback", "failing_calls", "no_depth_bits", "multisampling", "single_buffer",
                    "changing_arrays", "indexed_draws", "array_elements", "interleaved_arrays", "stale_array",
                    "large_arrays", "mapped_buffers", "shader_attributes", "texture_uploads", "bitmaps", "pixel_maps",
                    "pixel_buffers", "render_to_texture", "resizing", "shared_contexts", "x_font", "accumulation",
                    "accumulation_without_alpha", "front_and_back", "front_overlay", "srgb", "two_windows", "pbuffer",
                    "persistent_mappings", "indirect_draws", "array_objects", "chosen_names", "program_resources",
                    "program_binaries", "assembly_programs", "queries_and_labels", "compressed_storage",
                    "remembered_arrays", "remembered_unpacking", "remapped_buffer", "persistent_ring", "core_indirect",
                    "core_clip_control", "es_multisampling", "es_srgb", "es2_framebuffer", "popped_arrays",
                    "write_only_mappings"),
    name_of);

TEST_F(RoundTrip, OfAPascalProgram) {
  if (run("test -x " + built("samples/tetrahedron_pascal")).status != 0) GTEST_SKIP() << "Free Pascal is not installed";
  expect_exact(built("samples/tetrahedron_pascal") + " 4");
}

class Wine : public RoundTrip {};

/// It draws what the C++ tetrahedron does.
TEST_P(Wine, ProgramIsExact) {
  const std::string program = built("samples/tetrahedron_" + std::string(GetParam()) + ".exe");
  if (run("command -v wine && test -f " + program).status != 0) GTEST_SKIP() << "Wine or mingw-w64 is not installed";
  const Pictures seen = record(built("samples/tetrahedron") + " 4");
  const std::string said = must_run(
      "export WINEPREFIX=$PWD/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='; trap 'wineserver -k; wineserver "
      "-w' EXIT; wineboot --init && glreel record -o a.reel -- wine " +
      program + " 4 2>&1");
  EXPECT_THAT(said, testing::Not(testing::HasSubstr("ld.so")));
  expect_replay(seen, "", "windowed");
  expect_replay(seen, "env -u DISPLAY", "headless");
}
INSTANTIATE_TEST_SUITE_P(, Wine, testing::Values("win32", "win32_i686"), name_of);

class ThirtyTwoBits : public RoundTrip {
 protected:
  void SetUp() override {
    if (!exists(build_folder() / "tests/scenes_32")) GTEST_SKIP() << "scripts/test-32-bit installs what this needs";
  }

  /// Through a 64-bit script that sets the path of libraries, as a game's launcher does.
  void expect_exact_like(const Pictures& seen, const std::string& program) {
    const std::string said =
        must_run("glreel record --checksums -o a.reel -- sh -c 'LD_LIBRARY_PATH=/nowhere \"$@\"; true' - " + program +
                 " 2>&1 >/dev/null");
    EXPECT_THAT(said, testing::MatchesRegex("glreel: recorded [^\n]*\n"));
    expect_replay(seen, "", "windowed");
    expect_replay(seen, "env -u DISPLAY", "headless");
  }
};

TEST_F(ThirtyTwoBits, GlutProgramIsExactAndHasItsLines) {
  expect_exact_like(bars(), built("tests/with_glut_32"));
  EXPECT_THAT(must_run("glreel dump a.reel --sources"), testing::ContainsRegex("glScissor[^\n]*bars.h:[0-9]+"));
}

class ThirtyTwoBitScene : public ThirtyTwoBits {};
TEST_P(ThirtyTwoBitScene, IsExact) {
  expect_exact_like(record(scene(GetParam())), built("tests/scenes_32") + " " + GetParam());
}
INSTANTIATE_TEST_SUITE_P(, ThirtyTwoBitScene,
                         testing::Values("indexed_draws", "large_arrays", "mapped_buffers", "persistent_mappings",
                                         "indirect_draws", "array_objects", "program_resources", "queries_and_labels",
                                         "write_only_mappings", "es_srgb"),
                         name_of);

TEST_F(RoundTrip, OfAnApitraceFile) {
  // With GLUT, since apitrace 11 misses the contexts that GLFW 3.4 makes.
  must_run("apitrace trace -o 'a file.trace' " + built("tests/with_glut"));
  must_run("env -u DISPLAY glreel import 'a file.trace' -o a.reel");
  expect_replay(bars(), "", "windowed");
  const std::string imported = read_file(at("a.reel"));
  EXPECT_THAT(run("PATH=" + built("bin") + " glreel import 'a file.trace' -o a.reel").err,
              testing::HasSubstr("apt install apitrace"));
  for (const std::string arguments : {"missing -o a.reel", "windowed/000000.png -o a.reel", "a.reel -o a.reel"}) {
    EXPECT_EQ(run("glreel import " + arguments).status, 2) << arguments;
  }
  EXPECT_EQ(read_file(at("a.reel")), imported);
  EXPECT_EQ(must_run("ls | grep reel"), "a.reel\n");
}

/// A name, what goes before `glreel record`, and the program.
struct Way {
  const char *name, *prefix, *program;
};

constexpr const char* under_weston =
    "export XDG_RUNTIME_DIR=$(mktemp -d); weston --backend=headless-backend.so --socket=test & "
    "trap 'kill $!; wait; rm -r $XDG_RUNTIME_DIR' EXIT; until test -S $XDG_RUNTIME_DIR/test; do sleep 0.05; done; "
    "env -u DISPLAY WAYLAND_DISPLAY=test";

constexpr std::array<Way, 13> ways = {{{"glew", "", "glew"},
                                       {"epoxy", "", "epoxy"},
                                       {"glut", "", "glut"},
                                       {"sdl_glx", "", "sdl"},
                                       {"sdl_egl", "SDL_VIDEO_X11_FORCE_EGL=1", "sdl"},
                                       {"egl_wayland", under_weston, "egl"},
                                       {"egl_pbuffer", "", "egl"},
                                       {"libGL", "", "dlopen libGL.so.1"},
                                       {"libOpenGL", "", "dlopen libOpenGL.so.0"},
                                       {"libGLX", "", "dlopen libGLX.so.0"},
                                       {"libEGL", "", "dlopen libEGL.so.1"},
                                       {"libGLESv1", "", "dlopen libGLESv1_CM.so.1"},
                                       {"libGLESv2", "", "dlopen libGLESv2.so.2"}}};

class Loader : public Replays, public testing::WithParamInterface<Way> {};
TEST_P(Loader, IsCaught) {
  must_run(std::string(GetParam().prefix) + " glreel record -o a.reel -- " + built("tests/with_") + GetParam().program);
  expect_replay(bars(), "", "windowed");
  expect_replay(bars(), "env -u DISPLAY", "headless");
}
INSTANTIATE_TEST_SUITE_P(, Loader, testing::ValuesIn(ways), [](const auto& info) { return info.param.name; });

}  // namespace
}  // namespace glreel::test
