// The overlays and the model, against values worked out by hand.
#include "inspector/diagnosis/scene_recorder.h"
#include "inspector/illustration/contours.h"
#include "inspector/illustration/models.h"
#include "inspector/illustration/overlays.h"
#include "inspector/illustration/ramps.h"
#include "tests/support/properties.h"
#include "tests/support/scratch.h"

namespace glreel::test {
namespace {

using namespace illustration;
using analysis::Step;

class Illustration : public Scratch {
 protected:
  Subject open(const std::string& program) {
    record(program);
    stepper.reset();
    stepper.emplace(trace_.emplace(at("a.reel")), *platform_, ignore);
    stepper->open(2);
    scene_ = stepper->walk([](analysis::Walker& walker) { return diagnosis::record_scene(walker); });
    return {scene_, stepper->outline(), layers_.emplace(scene_, scene_.presented, diagnosis::Extent::all)};
  }

 private:
  std::unique_ptr<replay::Platform> platform_ = replay::open_headless_platform();
  std::optional<Trace> trace_;
  diagnosis::Scene scene_;
  std::optional<diagnosis::LayerImage> layers_;

 protected:
  std::optional<analysis::Stepper> stepper;
};

TEST_F(Illustration, ShowsOrderAndOverdrawUpToTheStep) {
  const Subject subject = open(scene("distances"));
  const Overlay order = make_overlay(OverlayKind::order, subject, std::nullopt);
  EXPECT_EQ(order.image.at(48, 64), color_on(heat_ramp, 0));
  EXPECT_EQ(order.image.at(100, 64), color_on(heat_ramp, 0.5));
  EXPECT_EQ(order.image.at(100, 4), color_on(heat_ramp, 1));
  EXPECT_EQ(make_overlay(OverlayKind::order, subject, Step{1, 0}).values.at(100, 4), 0);
  const auto fragments = [&](analysis::Position position) {
    return make_overlay(OverlayKind::overdraw, subject, position).values.at(48, 64) - 1;
  };
  EXPECT_EQ(fragments(std::nullopt), 2);
  EXPECT_EQ(fragments(Step{0, 0}), 1);
}

TEST_F(Illustration, CoversWhatTheDriverCovers) {
  const Subject subject = open(scene("blocks"));
  const Overlay overdraw = make_overlay(OverlayKind::overdraw, subject, std::nullopt);
  for (std::size_t draw = 0; draw < 10; ++draw) {
    const analysis::Mask real = stepper->coverage(draw, std::nullopt, analysis::Test::cull);
    const analysis::Mask reckoned = area_of(stepper->positions(draw), subject.pass().target);
    int wrong = 0;
    int counted = 0;
    for (std::size_t pixel = 0; pixel < real.pixels.size(); ++pixel) {
      wrong += real.pixels[pixel] != reckoned.pixels[pixel] ? 1 : 0;
      counted += real.pixels[pixel] != 0 && overdraw.values.pixels[pixel] > 1 ? 1 : 0;
    }
    // Drivers differ in the pixels of points and lines.
    const auto covered = std::ranges::count(real.pixels, 1);
    EXPECT_GT(covered, 0) << "draw " << draw;
    if (draw >= GL_TRIANGLES) EXPECT_LE(wrong * 20, covered) << "draw " << draw;
    EXPECT_GE(counted * 2, covered) << "draw " << draw;
  }
}

TEST_F(Illustration, MarksBackFacesAndFights) {
  const auto keys = [this](const std::string& program, OverlayKind kind) {
    std::vector<bool> has_pixels;
    for (const Overlay::Key& key : make_overlay(kind, open(program), std::nullopt).keys)
      has_pixels.push_back(!key.label.ends_with(": 0"));
    return has_pixels;
  };
  EXPECT_EQ(keys(scene("fixed_none"), OverlayKind::back_faces), (std::vector{true, false, false}));
  EXPECT_EQ(keys(scene("fixed_clockwise"), OverlayKind::back_faces), (std::vector{false, false, true}));
  EXPECT_EQ(keys(built("samples/z_fighting") + " 3", OverlayKind::z_fighting), (std::vector{true, false}));
  EXPECT_EQ(keys(scene("distances"), OverlayKind::z_fighting), (std::vector{false, false}));
}

TEST_F(Illustration, PlacesGeometryAndFrustumInEachSpace) {
  const Subject subject = open(scene("distances"));
  const driver::ColorImage& picture = stepper->presented().color;
  const auto expect_at = [](glm::vec3 got, glm::vec3 wanted) {
    EXPECT_LT(glm::distance(got, wanted), 1e-3) << got.x << " " << got.y << " " << got.z;
  };
  const Model eye = model_of_frame(subject, picture, Space::eye);
  ASSERT_EQ(eye.triangles.size(), 12) << "without the overlay";
  expect_at(eye.triangles[6].position, {-4, -2, -8});
  expect_at(eye.frustum->at(0), {-2, -2, -2});
  expect_at(eye.frustum->at(6), {20, 20, -20});
  expect_at(*eye.eye, {0, 0, 0});
  EXPECT_GT(eye.triangles[6].color[1], 2 * eye.triangles[6].color[0]);
  expect_at(model_of_frame(subject, picture, Space::clip).frustum->at(0), {-2, -2, 2});
  const Model ndc = model_of_frame(subject, picture, Space::ndc);
  EXPECT_EQ(ndc.triangles.size(), 18);
  expect_at(ndc.triangles[6].position, {-0.5, -0.25, -2.0 / 3});
  expect_at(ndc.frustum->at(6), {1, 1, -1});
  const Model object = model_of_draw(subject, picture, 1, mesh_at(*stepper, 1));
  expect_at(object.triangles[0].position, {-4, -2, 0});
  expect_at(*object.eye, {0, 0, 8});
}

}  // namespace
}  // namespace glreel::test
