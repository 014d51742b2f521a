// The frame's geometry and the program's camera, from a camera that orbits them.
#include <glm/gtc/matrix_transform.hpp>

#include "inspector/ui/kit/texture.h"
#include "inspector/ui/panels/model_renderer.h"
#include "inspector/ui/panels/parts.h"

namespace glreel::ui {
namespace {

using illustration::Model;
using illustration::Space;

constexpr float field_of_view = 0.6F;

struct Orbit {
  glm::vec3 centre{0};
  float radius = 1;  // of what fills the view
  float yaw = -1.05F;
  float pitch = 0.38F;

  [[nodiscard]] glm::mat4 turn() const {
    return glm::rotate(glm::rotate(glm::mat4(1), pitch, {1, 0, 0}), yaw, {0, 1, 0});
  }
  [[nodiscard]] float distance() const { return radius / std::sin(field_of_view / 2); }
  [[nodiscard]] glm::mat4 view() const {
    return glm::translate(glm::mat4(1), {0, 0, -distance()}) * glm::translate(turn(), -centre);
  }

  /// Widens the view to take in a point.
  void include(glm::vec3 point) {
    const float beyond = glm::distance(point, centre) - radius;
    if (!(beyond > 0) || !std::isfinite(beyond)) return;
    centre += glm::normalize(point - centre) * beyond / 2.0F;
    radius += beyond / 2;
  }
};

class ModelPanel : public Panel {
 public:
  void take(Request request) override {
    if (request == Request::fit) framed_.reset();
  }

  void show(Workspace& workspace) override {
    tabs(space_names, workspace.space);
    if (button("Fit", "Shows the geometry and the camera (0)")) framed_.reset();
    const bool fits_frustum = button("Frustum", "Shows all that the camera sees, up to its far plane");
    const bool is_saved = button("PNG", "Saves this view");
    toggle("Outside", shows_outside_, "Also show what lies outside the frustum");
    if (!usable(workspace.view)) return;
    const auto draw = workspace.space == Space::object ? need_draw(workspace) : 0;
    if (!draw) return;
    if (workspace.view.is_fresh)
      asked_ = workspace.frames.ask(
          session::ModelQuery{workspace.frame(), workspace.view.answer->target, workspace.space, *draw});
    const Model* model = usable(asked_);
    if (!model) return;
    // From frame to frame the view stays, so that what moves can be seen to.
    const session::ModelQuery subject{0, asked_.query->target, asked_.query->space, asked_.query->draw};
    if (std::exchange(framed_, subject) != subject || fits_frustum) frame(*model, asked_.query->space, fits_frustum);
    const Box box = canvas("Model", {room().x, room().y - footer_height_});
    follow_mouse(box);
    show_model(workspace, box);
    if (is_saved) screen().capture = {box, fmt::format("frame-{}-3d", workspace.frame())};
    show_legend(*model);
    if (std::exchange(footer_height_, ImGui::GetItemRectMax().y - box.high.y) != footer_height_) screen().wake_in(0);
  }

 private:
  void frame(const Model& model, Space space, bool with_far_plane) {
    orbit_.centre = model.centre;
    orbit_.radius = model.radius * 1.1F;
    if (space == Space::object && !with_far_plane) return;
    if (model.eye) orbit_.include(*model.eye);
    for (std::size_t index = 0; model.frustum && index < model.frustum->size(); ++index) {
      const glm::vec3 corner = model.frustum->at(index);
      // A far plane that is close to the geometry may be what cuts it.
      if (index < 4 || with_far_plane || glm::distance(corner, model.centre) < 2.5F * model.radius)
        orbit_.include(corner);
    }
  }

  void follow_mouse(Box box) {
    const ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 moved = Point(io.MouseDelta) / std::min(box.size().x, box.size().y);
    if (ImGui::IsItemHovered()) orbit_.radius *= std::pow(0.8F, io.MouseWheel);
    if (!ImGui::IsItemActive() || ImGui::IsItemActivated()) return;
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left) && !io.KeyShift) {
      orbit_.yaw += 3 * moved.x;
      orbit_.pitch = std::clamp(orbit_.pitch + 3 * moved.y, -1.57F, 1.57F);
    } else {
      orbit_.centre -= glm::vec3(glm::vec4(moved.x, -moved.y, 0, 0) * orbit_.turn()) * 2.0F * orbit_.radius;
    }
  }

  void show_model(const Workspace& workspace, Box box) {
    const float aspect = box.size().x / box.size().y;
    const float angle = 2 * std::atan(std::tan(field_of_view / 2) / std::min(aspect, 1.0F));
    const analysis::FrameOutline& outline = workspace.tree->outline;
    const auto step =
        static_cast<std::uint32_t>(outline.index_of(workspace.finding() ? std::nullopt : workspace.moment.position));
    const ModelView view{
        asked_.answer,
        orbit_.view(),
        glm::perspective(angle, aspect, orbit_.distance() / 50, orbit_.distance() * 100),
        glm::ivec2(box.size() * Point(ImGui::GetIO().DisplayFramebufferScale)),
        workspace.draw() && !workspace.finding() ? static_cast<std::uint32_t>(outline.starts[*workspace.draw()]) : step,
        step,
        shows_outside_};
    if (!renderer_) renderer_.emplace();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddImage(id_of_texture(renderer_->render(view)), box.low, box.high, {0, 1}, {1, 0});
    const auto name = [&](glm::vec3 place, const std::string& label, float above) {
      const glm::vec4 clip = view.projection * view.view * glm::vec4(place, 1);
      const Point at = box.centre() + glm::vec2(clip.x, -clip.y) / clip.w * box.size() / 2.0F;
      if (clip.w <= 0 || !box.contains(at) || label.empty()) return;
      list.AddCircleFilled(at, em() / 6, color::text);
      put_centred(at - Point(0, above * em()), label, color::text, box);
    };
    const Model& model = *asked_.answer;
    if (model.eye) name(*model.eye, "eye", -0.9F);
    if (!model.frustum) return;
    name((model.frustum->at(2) + model.frustum->at(3)) / 2.0F, model.near_label, 0.9F);
    name((model.frustum->at(6) + model.frustum->at(7)) / 2.0F, model.far_label, 0.9F);
  }

  static void show_legend(const Model& model) {
    legend_key(packed(model_color::cut_off), "cut off by near or far, or behind the eye", Flow::new_line);
    legend_key(packed(model_color::beside), "beside the picture", Flow::follow);
    wrapped("Striped: culled. Dotted: drawn later. Drag to orbit, with the right button to pan; the wheel zooms. " +
                model.remark,
            color::dim);
  }

  Answered<session::ModelQuery> asked_;
  std::optional<session::ModelQuery> framed_;
  Orbit orbit_;
  bool shows_outside_ = true;
  std::optional<ModelRenderer> renderer_;
  float footer_height_ = 0;
};

}  // namespace

std::unique_ptr<Panel> make_model_panel() { return std::make_unique<ModelPanel>(); }

}  // namespace glreel::ui
