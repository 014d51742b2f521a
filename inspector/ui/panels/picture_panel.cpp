// The colour, depth and stencil of a target, with what is laid over them.
#include <fmt/ranges.h>

#include "inspector/illustration/ramps.h"
#include "inspector/ui/panels/depth_painter.h"
#include "inspector/ui/panels/lens.h"
#include "inspector/ui/panels/parts.h"

namespace glreel::ui {
namespace {

using namespace session;
using illustration::Overlay;
using illustration::OverlayKind;
using SharedMask = std::shared_ptr<const driver::Image<std::uint8_t>>;

constexpr driver::Rgba lit_color = {255, 0, 255, 255};

/// What is to be seen, whichever of the step, a finding, a what-if or playing it comes from.
struct Subject {
  SharedView view;
  SharedImage color;
  SharedView original;  // to the left of the split
  SharedMask lit;
  std::string remark;
  bool is_step = false;  // so that overlays fit it
};

SharedImage color_of(const SharedView& view) { return {view, &view->color}; }

Subject subject_of_trial(const Workspace& workspace) {
  const auto& trial = workspace.trial.answer;
  const SharedView original(trial, &trial->original);
  Subject subject{workspace.comparison == Comparison::original ? original : SharedView(trial, &trial->changed)};
  subject.color = color_of(subject.view);
  subject.remark = workspace.trial.failure ? workspace.trial.failure->message : trial->remark;
  if (workspace.comparison == Comparison::split) subject.original = original;
  if (workspace.comparison == Comparison::differences) subject.lit = {trial, &trial->differences};
  return subject;
}

Subject subject_of(const Workspace& workspace) {
  const Finding* finding = workspace.finding();
  if (workspace.playing && workspace.still.answer) {
    const SharedView still(workspace.still.answer, &workspace.still.answer->view);
    return {still, color_of(still)};
  }
  if (!finding && workspace.trial.answer) return subject_of_trial(workspace);
  const SharedView view(workspace.view.answer, &workspace.view.answer->view);
  Subject subject{view, color_of(view), {}, {}, workspace.trial.failure ? workspace.trial.failure->message : "", true};
  if (!finding || !workspace.view.is_fresh) return subject;
  if (workspace.shows_fix && !finding->fixed.empty())
    return {view, {workspace.diagnosis.answer, &finding->fixed}, {}, {}, "Replayed with the fix."};
  if (!finding->affected.empty()) subject.lit = {workspace.diagnosis.answer, &finding->affected};
  return subject;
}

/// In two lines.
std::array<std::string, 2> values_at(const Subject& subject, glm::ivec2 pixel) {
  const analysis::View& view = *subject.view;
  std::array<std::string, 2> lines = {fmt::format("{},{}", pixel.x, pixel.y)};
  if (subject.color->contains(pixel.x, pixel.y))
    lines[0] += fmt::format("   RGBA {}", fmt::join(subject.color->at(pixel.x, pixel.y), " "));
  if (view.stencil.contains(pixel.x, pixel.y))
    lines[0] += fmt::format("   stencil {}", view.stencil.at(pixel.x, pixel.y));
  if (!view.depth.contains(pixel.x, pixel.y)) return lines;
  const float stored = view.depth.at(pixel.x, pixel.y);
  lines[1] = fmt::format("depth {:.8f}", stored);
  if (stored == view.depth_clear_value) lines[1] += "   the clear value";
  if (stored != view.depth_clear_value && view.depth_scale)
    lines[1] += fmt::format("   distance {:.6g}", view.depth_scale->distance(stored));
  return lines;
}

void show_ramp_legend(const Overlay& overlay) {
  text(overlay.keys.front().label, color::dim);
  ImGui::SameLine();
  const Box bar =
      Box::at_cursor({std::clamp(room().x - width_of(overlay.keys.back().label) - em(), em(), 16 * em()), em()});
  for (const double start : {0.0, 0.25, 0.5, 0.75}) {
    const ImU32 left = packed(illustration::color_on(illustration::heat_ramp, start));
    const ImU32 right = packed(illustration::color_on(illustration::heat_ramp, start + 0.25));
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor({bar.x_at(start), bar.low.y + em() / 6},
                                                        {bar.x_at(start + 0.25), bar.high.y - em() / 8}, left, right,
                                                        right, left);
  }
  ImGui::Dummy(bar.size());
  ImGui::SameLine();
  text(overlay.keys.back().label, color::dim);
}

/// Something that is made from a shared source, and made again only when that is another.
class Derived {
 public:
  const SharedImage& from(const std::shared_ptr<const void>& source, const std::function<SharedImage()>& make) {
    if (std::exchange(source_, source) != source) image_ = make();
    return image_;
  }

 private:
  std::shared_ptr<const void> source_;
  SharedImage image_;
};

class PicturePanel : public Panel {
 public:
  void take(Request request) override {
    if (request == Request::fit) lens_ = {};
    if (request == Request::copy_pixel && !values_.empty()) copy(values_);
  }

  void show(Workspace& workspace) override {
    if (!usable(workspace.view)) return;
    subject_ = subject_of(workspace);
    ask_for_extras(workspace);
    const CentreView mode = workspace.settings.view;
    const bool has_depth = (mode == CentreView::depth || mode == CentreView::both) && !subject_.view->depth.empty();
    if (has_depth) depth_.set_view(subject_.view);
    // What is below the pictures was measured in the round before.
    const Box area = Box::at_cursor({room().x, std::max(room().y - footer_height_, 2 * em())});
    hovered_.reset();
    if (mode == CentreView::both) {
      show_side_by_side(workspace, area);
    } else {
      show_buffer(workspace, mode, area);
    }
    ImGui::SetCursorScreenPos({area.low.x, area.high.y + ImGui::GetStyle().ItemSpacing.y});
    if (has_depth) depth_.show_legend();
    if (mode == CentreView::stencil) show_stencil_legend();
    show_overlay_legend();
    show_readout(workspace, mode);
    if (std::exchange(footer_height_, ImGui::GetItemRectMax().y - area.high.y) != footer_height_) screen().wake_in(0);
  }

 private:
  void ask_for_extras(Workspace& workspace) {
    const TargetView& shown = *workspace.view.answer;
    const bool is_in_step = workspace.view.is_fresh && !workspace.playing;
    const auto position = workspace.finding() ? std::nullopt : workspace.moment.position;
    if (workspace.overlay == OverlayKind::none || !subject_.is_step) {
      overlay_ = {};
    } else if (is_in_step) {
      // These two are the same for all steps of a draw, or of the frame.
      const auto whole =
          workspace.draw() ? analysis::Position(workspace.tree->outline.end_of(*workspace.draw())) : std::nullopt;
      overlay_ = workspace.frames.ask(
          OverlayQuery{workspace.frame(), shown.target, workspace.overlay,
                       workspace.overlay == OverlayKind::depth_test
                           ? whole
                           : (workspace.overlay == OverlayKind::z_fighting ? std::nullopt : position)});
    }
    silhouettes_ = {};
    if (!workspace.settings.shows_outlines || !workspace.draw() || !shown.is_painted_now || workspace.finding() ||
        workspace.playing)
      return;
    const auto ask_when_settled = [&](const auto& query) {
      // Without positions the driver has to draw it, and may first have to compile shaders.
      return (workspace.is_settled() || shown.view.contours ? workspace.frames.ask(query)
                                                            : workspace.frames.recall(query))
          .fresh();
    };
    if (workspace.tree->outline.end_of(*workspace.draw()).primitive > 0)
      silhouettes_[0] = ask_when_settled(SilhouetteQuery<false>{workspace.frame(), {*workspace.draw()}});
    if (!shown.view.contours) silhouettes_[1] = ask_when_settled(SilhouetteQuery<true>{workspace.frame(), *position});
  }

  void show_side_by_side(Workspace& workspace, Box area) {
    const driver::Target& target = subject_.view->target;
    const glm::vec2 ratios = area.size() / glm::max(glm::vec2(target.width, target.height), 1.0F);
    // One above the other, if they are larger so.
    const int axis = std::min(ratios.x / 2, ratios.y) * 1.15F >= std::min(ratios.x, ratios.y / 2) ? 0 : 1;
    Box first = area;
    Box second = area;
    first.high[axis] = std::round(area.centre()[axis]) - 2;
    second.low[axis] = std::round(area.centre()[axis]) + 2;
    show_buffer(workspace, CentreView::color, first);
    show_buffer(workspace, CentreView::depth, second);
  }

  SharedImage image_of(CentreView buffer, bool is_original) {
    const SharedView& view = is_original ? subject_.original : subject_.view;
    if (buffer == CentreView::stencil)
      return stencils_.at(is_original).from(view, [&] { return picture_of_stencil(view->stencil); });
    if (buffer != CentreView::depth) return is_original ? color_of(view) : subject_.color;
    if (view->depth.empty()) return std::make_shared<driver::ColorImage>();
    return is_original ? original_depth_.from(depth_.picture(), [&] { return depth_.picture_of(*view); })
                       : depth_.picture();
  }

  [[nodiscard]] const char* why_missing(CentreView buffer) const {
    const driver::Target& target = subject_.view->target;
    if (target.width == 0) return "Nothing has been painted on this target yet.";
    if (buffer == CentreView::stencil)
      return target.has_stencil ? "The driver does not hand over the stencil buffer."
                                : "There is no stencil buffer here.";
    if (buffer == CentreView::color) return "There is no colour buffer here that can be read.";
    return target.depth_bits > 0 ? "The driver does not hand over the depth buffer."
                                 : "There is no depth buffer here, so the depth test cannot hide anything.";
  }

  void show_buffer(Workspace& workspace, CentreView buffer, Box box) {
    const auto index = static_cast<std::size_t>(buffer);
    const SharedImage image = image_of(buffer, false);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    ImGui::SetCursorScreenPos(box.low);
    if (image->empty()) {
      return pane("missing", box, Scrolling::none, [&] { wrapped(why_missing(buffer), color::dim); });
    }
    canvas(fmt::format("{} canvas", view_names.at(index).label), box.size());
    const Placement placement = lens_.place(box, {image->width, image->height}, !is_moving_split_);
    scale_ = placement.scale;
    note_shown(fmt::format("{} picture", view_names.at(index).label), placement.box());
    list.PushClipRect(box.low, box.high, true);
    list.AddRect(placement.box().grown(1).low, placement.box().grown(1).high, color::line);
    textures_.at(index).draw(image, placement.box());
    if (subject_.original) show_split(buffer, placement, box.within(placement.box()));
    show_marks(workspace, placement);
    list.PopClipRect();
    if (!ImGui::IsItemHovered()) return;
    hovered_ = placement.pixel_at(mouse());
    const bool is_click = ImGui::IsMouseReleased(ImGuiMouseButton_Left) && ImGui::IsItemDeactivated() &&
                          Point(ImGui::GetMouseDragDelta(ImGuiMouseButton_Left)) == glm::vec2(0);
    if (hovered_ && is_click) workspace.pick(*hovered_);
  }

  void show_split(CentreView buffer, const Placement& placement, Box visible) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const bool is_near = ImGui::IsItemHovered() && std::abs(mouse().x - visible.x_at(split_)) < em() / 2;
    if (ImGui::IsItemActivated()) is_moving_split_ = is_near;
    if (ImGui::IsItemDeactivated()) is_moving_split_ = false;
    if (is_moving_split_ && ImGui::IsItemActive()) split_ = visible.fraction_at(mouse().x);
    if (is_near) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    const float x = std::round(visible.x_at(split_));
    list.PushClipRect(visible.low, {x, visible.high.y}, true);
    originals_.at(static_cast<std::size_t>(buffer)).draw(image_of(buffer, true), placement.box());
    list.PopClipRect();
    list.AddRectFilled({x - 1, visible.low.y}, {x + 1, visible.high.y}, color::text);
    list.AddRectFilled({x - width_of("Original") - em(), visible.low.y},
                       {x + width_of("Changed") + em(), visible.low.y + 1.2F * em()}, color::backdrop, 3);
    put_text({x - width_of("Original") - em() / 2, visible.low.y}, "Original");
    put_text({x + em() / 2, visible.low.y}, "Changed", color::changed);
  }

  void show_marks(const Workspace& workspace, const Placement& placement) {
    if (overlay_.answer && !overlay_.failure) {
      overlay_texture_.draw({overlay_.answer, &overlay_.answer->image}, placement.box(), Alpha::kept);
    } else if (subject_.lit) {
      overlay_texture_.draw(lit_.from(subject_.lit, [this] { return light(*subject_.lit); }), placement.box(),
                            Alpha::kept);
    }
    if (silhouettes_[0]) placement.outline(*silhouettes_[0], color::draw, std::round(em() / 15));
    if (silhouettes_[1]) placement.outline(*silhouettes_[1], color::primitive, std::round(em() / 7));
    const auto& contours = workspace.view.answer->view.contours;
    if (contours && workspace.settings.shows_outlines && !workspace.playing) {
      for (const analysis::Contour& contour : *contours) placement.outline(contour, color::primitive);
    }
    if (const auto pixel = picked_pixel(workspace)) placement.mark(*pixel, IM_COL32_WHITE);
  }

  static SharedImage light(const driver::Image<std::uint8_t>& mask) {
    const auto image = std::make_shared<driver::ColorImage>(mask.width, mask.height);
    std::ranges::transform(mask.pixels, image->pixels.begin(), [](std::uint8_t is_set) {
      return is_set ? driver::Rgba{255, 0, 255, 190} : driver::Rgba{10, 11, 14, 90};
    });
    return image;
  }

  static std::optional<glm::ivec2> picked_pixel(const Workspace& workspace) {
    return workspace.picked && workspace.picked->target == workspace.view.answer->target
               ? std::optional(workspace.picked->pixel)
               : std::nullopt;
  }

  void show_stencil_legend() const {
    constexpr int most_keys = 12;
    std::array<bool, 256> is_used{};
    for (const std::uint8_t value : subject_.view->stencil.pixels) is_used.at(value) = true;
    for (int value = 0, keys = 0; value < 256 && keys < most_keys; ++value) {
      if (is_used.at(value))
        legend_key(packed(color_of_stencil(value)), fmt::to_string(value), keys++ == 0 ? Flow::new_line : Flow::follow);
    }
  }

  void show_overlay_legend() const {
    if (!subject_.remark.empty()) wrapped(subject_.remark, color::changed);
    if (overlay_.failure) return wrapped(overlay_.failure->message, color::dim);
    if (subject_.lit && subject_.remark.empty() && !overlay_.answer)
      legend_key(packed(lit_color), "the pixels that this fault makes wrong", Flow::new_line);
    if (!overlay_.answer) return;
    if (overlay_.answer->has_ramp) return show_ramp_legend(*overlay_.answer);
    for (const Overlay::Key& key : overlay_.answer->keys)
      legend_key(packed(key.color), key.label, &key == overlay_.answer->keys.data() ? Flow::new_line : Flow::follow);
  }

  [[nodiscard]] std::string overlay_value_at(glm::ivec2 pixel) const {
    if (!overlay_.answer || overlay_.answer->values.empty() || subject_.view->target.width == 0) return "";
    const auto& values = overlay_.answer->values;
    const glm::ivec2 at = pixel * glm::ivec2(values.width, values.height) /
                          glm::ivec2(subject_.view->target.width, subject_.view->target.height);
    return values.contains(at.x, at.y) && values.at(at.x, at.y) > 0
               ? fmt::format("   {} {}", overlay_.answer->value_name, values.at(at.x, at.y) - 1)
               : "";
  }

  void show_readout(const Workspace& workspace, CentreView mode) {
    const auto pixel = hovered_ ? hovered_ : picked_pixel(workspace);
    auto lines = pixel ? values_at(subject_, *pixel)
                       : std::array<std::string, 2>{"Click a pixel to see how it came about.",
                                                    "The wheel zooms, and dragging pans."};
    if (pixel) lines[0] += overlay_value_at(*pixel);
    values_ = pixel ? lines[0] + "   " + lines[1] : "";
    if (hovered_ && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) copy(values_);
    const std::string zoom = fmt::format("{:.0f}%", 100 * scale_);
    const Box box = Box::at_cursor({room().x - 8 * em(), 2.1F * em()});
    put_text(box.low, lines[0], pixel ? color::text : color::dim, box.high.x);
    put_text({box.low.x, box.high.y - em()}, lines[1], pixel ? color::text : color::dim, box.high.x);
    ImGui::SetCursorScreenPos({box.high.x + em() / 2, box.high.y - ImGui::GetFrameHeight()});
    if (button(zoom, "Fit the picture (0)", Flow::new_line)) lens_ = {};
    ImGui::SameLine(ImGui::GetCursorPosX() + room().x - width_of("PNG") - 2 * ImGui::GetStyle().FramePadding.x);
    const CentreView buffer = mode == CentreView::both ? CentreView::color : mode;
    if (button("PNG", "Saves this buffer, pixel for pixel. Ctrl+S saves any pane under the mouse as it looks.",
               Flow::new_line))
      save_picture(*image_of(buffer, false), fmt::format("frame-{}-{}", workspace.playhead(),
                                                         view_names.at(static_cast<std::size_t>(buffer)).option));
  }

  Subject subject_;
  Answered<OverlayQuery> overlay_;
  std::array<const Silhouette*, 2> silhouettes_{};  // of the draw, and of the primitive
  Lens lens_;
  DepthPainter depth_;
  std::array<Derived, 2> stencils_;
  Derived original_depth_, lit_;
  std::array<Texture, 3> textures_, originals_;
  Texture overlay_texture_;
  std::optional<glm::ivec2> hovered_;
  std::string values_;
  double split_ = 0.5;
  bool is_moving_split_ = false;
  float scale_ = 1;
  float footer_height_ = 0;
};

}  // namespace

std::unique_ptr<Panel> make_picture_panel() { return std::make_unique<PicturePanel>(); }

}  // namespace glreel::ui
