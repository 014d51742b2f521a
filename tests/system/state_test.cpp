// state, info, and where calls were made.
#include <fmt/format.h>

#include <fstream>

#include "tests/support/numbers.h"
#include "tests/support/scratch.h"

namespace glreel::test {
namespace {

using testing::HasSubstr;

/// The line of the scene's source that a report names.
std::string line_at(const Json& source) {
  if (!source.is_string()) return source.dump();
  const std::string place = source;
  std::ifstream file(place.substr(0, place.rfind(':')));
  std::string line;
  for (int number = std::stoi(place.substr(place.rfind(':') + 1)); number > 0; --number) std::getline(file, line);
  return line;
}

class State : public Scratch {};

TEST_F(State, NamesTheCallThatSetEachValue) {
  record(scene("origins") + " 20");
  const Json report = ask("state a.reel --frame 20 --draw 1");
  const Json& state = report["state"];
  const auto expect = [&](const char* name, const Json& value, int frame, const char* line) {
    EXPECT_EQ(state[name], value) << name;
    EXPECT_EQ(report["set_by"][name]["frame"], frame) << name;
    EXPECT_THAT(line_at(report["set_by"][name]["source"]), HasSubstr(line)) << name;
  };
  expect("GL_DEPTH_FUNC", "GL_LEQUAL", 1, "glDepthFunc(GL_LEQUAL)");
  expect("GL_CULL_FACE_MODE", "GL_FRONT", 2, "glCullFace(GL_FRONT)");
  expect("GL_LINE_WIDTH", 2, 20, "glLineWidth(2)");
  expect("GL_LIGHT1", true, 1, "glEnable(GL_LIGHT1)");
  expect("GL_LIGHT1.GL_SPOT_CUTOFF", 30, 1, "glLightf(");
  EXPECT_EQ(report["set_by"]["GL_CURRENT_COLOR"]["text"], "glColor3ub(255, 0, 51)");
  EXPECT_TRUE(are_near(state["GL_CURRENT_COLOR"], {1, 0, 0.2, 1}));
  EXPECT_EQ(state["GL_DEPTH_TEST"], false);
  EXPECT_EQ(state["GL_DRAW_BUFFER0"], "GL_BACK");
  EXPECT_EQ(state["GL_BLEND_DST_RGB"], "GL_ZERO");
  EXPECT_EQ(state["GL_DEPTH_BITS"], 24);
  EXPECT_EQ(report["defaults"]["GL_DEPTH_FUNC"], "GL_LESS");
  EXPECT_FALSE(report["defaults"].contains("GL_DEPTH_TEST") || report["defaults"].contains("GL_VIEWPORT"));
  EXPECT_FALSE(report["set_by"].contains("GL_DEPTH_TEST"));
  const Json& texture = report["textures"].at(0);
  EXPECT_EQ(texture["size"], (Json{4, 2, 1}));
  EXPECT_EQ(texture["format"], "GL_RGB8");
  EXPECT_EQ(texture["parameters"]["GL_TEXTURE_MIN_FILTER"], "GL_NEAREST");
  EXPECT_THAT(line_at(texture["filled_by"]["source"]), HasSubstr("glTexImage2D"));
  EXPECT_THAT(
      must_run("glreel state a.reel --frame 20 --draw 1"),
      testing::ContainsRegex("GL_DEPTH_FUNC +GL_LEQUAL +GL_LESS +call [0-9]+ at questions.cpp:[0-9]+ in frame 1"));
}

TEST_F(State, MatricesExplainThemselves) {
  record(scene("origins"));
  const Json report = ask("state a.reel --frame 2 --draw 0");
  const Json& modelview = report["matrices"][0]["levels"];
  ASSERT_EQ(modelview.size(), 2);
  EXPECT_EQ(column(modelview[0]["calls"], "function"), (Json{"glPushMatrix", "glRotatef", "glScalef"}));
  EXPECT_EQ(column(modelview[1]["calls"], "text"), (Json{"glLoadIdentity()", "glTranslatef(1, 2, -9)"}));
  const Json& placement = modelview[0]["placement"];
  EXPECT_TRUE(are_near(placement["position"], {1, 2, -9}));
  EXPECT_TRUE(are_near(placement["angle"], {30}));
  EXPECT_TRUE(are_near(placement["axis"], {0, 1, 0}));
  EXPECT_TRUE(are_near(placement["scale"], {2, -3, 4}));
  EXPECT_EQ(placement["mirrored"], true);
  EXPECT_TRUE(are_near(report["state"]["GL_MODELVIEW_MATRIX"],
                       {std::sqrt(3), 0, -1, 0, 0, -3, 0, 0, 2, 0, 2 * std::sqrt(3), 0, 1, 2, -9, 1}));
  const Json& top = report["matrices"][1]["levels"][0];
  const Json& projection = top["projection"];
  EXPECT_TRUE(are_near({projection["field_of_view"], projection["aspect"], projection["near"], projection["far"]},
                       {50, 1.25, 0.5, 80}, 1e-2));
  // The call is made inside GLU, and the line is the program's.
  EXPECT_EQ(top["calls"][1]["function"], "glMultMatrixd");
  EXPECT_THAT(line_at(top["calls"][1]["source"]), HasSubstr("gluPerspective"));
  EXPECT_THAT(line_at(ask("draws a.reel --frame 3")["draws"].back()["source"]), HasSubstr("gluDisk"));
}

TEST_F(State, FindsACameraForRowVectors) {
  record(scene("row_vectors"));
  const Json camera = ask("state a.reel --frame 2 --draw 0")["matrices"].back();
  const Json& projection = camera["levels"][0]["projection"];
  EXPECT_EQ(camera["camera"], true);
  EXPECT_TRUE(are_near({projection["aspect"], projection["near"], projection["far"]}, {2, 1, 3}));
  must_run("glreel replay a.reel --headless --frames 2 --snapshots plain");
  must_run("glreel replay a.reel --headless --frames 2 --snapshots farther --set far=9");
  must_run("glreel replay a.reel --headless --frames 2 --snapshots cut --set far=1.5");
  EXPECT_TRUE(are_same(pictures_in("plain")[0], pictures_in("farther")[0]));
  EXPECT_EQ(count_colors(pictures_in("plain")[0]), 2);
  EXPECT_EQ(count_colors(pictures_in("cut")[0]), 1);
}

TEST_F(State, FindsTheCameraInAUniformBlock) {
  record(scene("reversed"));
  const Json report = ask("state a.reel --frame 2 --draw 0");
  ASSERT_EQ(report["matrices"].size(), 2);
  const Json& camera = report["matrices"][report["matrices"][0]["camera"] == true ? 0 : 1];
  EXPECT_EQ((Json{camera["name"], camera["camera"]}), (Json{"b", true}));
  const Json& projection = camera["levels"][0]["projection"];
  EXPECT_TRUE(are_near({projection["field_of_view"], projection["aspect"], projection["near"]}, {90, 2, 0.25}));
  EXPECT_EQ(projection["far"], "inf");
  EXPECT_EQ(projection["reversed"], true);
  const Json& uniforms = report["programs"][0]["uniforms"];
  const auto shift =
      std::find_if(uniforms.begin(), uniforms.end(), [](const Json& uniform) { return uniform["name"] == "shift"; });
  EXPECT_EQ((*shift)["value"], (Json{1, 0}));
  EXPECT_THAT(line_at((*shift)["set_by"]["source"]), HasSubstr("glUniform2f"));
  EXPECT_THAT(report["programs"][0]["shaders"][0]["source"], HasSubstr("uniform Both"));
  EXPECT_EQ(report["arrays"][0]["type"], "GL_SHORT");
  EXPECT_EQ(report["arrays"][0]["buffer_size"], 18);
  const Json vertex = ask("vertices a.reel --frame 2 --draw 0")["vertices"][0];
  EXPECT_TRUE(are_near(vertex["object"], {-9, -4, -5, 1}));
  EXPECT_TRUE(are_near(vertex["eye"], {-8, -4, -5, 1}));
  EXPECT_TRUE(are_near(vertex["window"], {12.8, 12.8, 0.05}));
  EXPECT_TRUE(are_near(ask("pixel a.reel --frame 2 64 64")["distance"], {5}));
}

TEST_F(State, SourcesCanBeLeftOutOrKeptWhole) {
  must_run("glreel record --no-sources -o a.reel -- " + scene("origins"));
  EXPECT_EQ(ask("info a.reel")["sites"], 0);
  EXPECT_EQ(ask("draws a.reel --frame 1")["draws"][0]["source"], nullptr);
  must_run("glreel record --backtraces -o a.reel -- " + scene("origins"));
  const Json calls = ask("dump a.reel --frames 1 --sources")["calls"];
  const auto call =
      std::find_if(calls.begin(), calls.end(), [](const Json& each) { return each["function"] == "glMultMatrixd"; });
  const Json& stack = (*call)["stack"];
  EXPECT_THAT(stack[0]["module"], HasSubstr("libGLU"));
  EXPECT_THAT(line_at(stack[1]["source"]), HasSubstr("gluPerspective"));
  EXPECT_THAT(column(stack, "function"), testing::Contains("main"));
  EXPECT_THAT(line_at(ask("state a.reel --frame 1 --draw 0")["set_by"]["GL_PROJECTION_MATRIX"]["source"]),
              HasSubstr("gluPerspective"));
}

TEST_F(State, EveryStateCallHasItsLineAndNoVertexHas) {
  record(scene("fates"));
  int checked = 0;
  const Json calls = ask("dump a.reel --frames 2 --sources")["calls"];
  for (const Json& call : calls) {
    const std::string function = call["function"];
    if (function == "glVertex3f") EXPECT_FALSE(call.contains("stack"));
    if (!call.contains("stack")) continue;
    EXPECT_THAT(line_at(call["stack"][0]["source"]), HasSubstr(function));
    ++checked;
  }
  EXPECT_GT(checked, 50);
}

TEST_F(State, InfoCountsCallsAndObjects) {
  record(scene("streaming") + " 5");
  const Json info = ask("info a.reel");
  EXPECT_EQ(info["calls_by_name"]["glTexImage2D"], 5);
  // A driver may give a deleted texture's name to the next.
  const std::string kept =
      must_run(R"(glreel dump a.reel --frames 2 | sed -n 's/.*glGenTextures(1, {\(.*\)}).*/\1/p')");
  EXPECT_EQ(info["objects"][0],
            Json::parse(R"({"kind": "texture", "made": 5, "never_deleted": 1, "examples": [)" + kept + "]}"));
  EXPECT_EQ(info["sizes"]["blobs"], 5 * 128 * 128 * 4);
  EXPECT_TRUE(are_near(info["sizes"]["blobs_stored"].get<int>() + info["sizes"]["calls_stored"].get<int>(),
                       {info["bytes"]}, 4000));
}

}  // namespace
}  // namespace glreel::test
