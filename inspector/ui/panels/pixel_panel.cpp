// The history of the picked pixel.
#include "inspector/ui/kit/texture.h"
#include "inspector/ui/panels/parts.h"
#include "inspector/ui/panels/ray_view.h"

namespace glreel::ui {
namespace {

using session::PixelStory;

void jump_to(Workspace& workspace, const PixelStory::Event& event) {
  workspace.go_to(event.moment, event.surface > 0);
  workspace.cited = event.citation;
}

void show_event(Workspace& workspace, const PixelStory& story, std::size_t index) {
  const PixelStory::Event& event = story.events[index];
  const Id id(index);
  const bool is_fragment = event.surface > 0;
  if (row(workspace.moment == event.moment, (is_fragment ? 2.35F : 1.35F) * em()) && workspace.stories.is_fresh)
    jump_to(workspace, event);
  const Box box = Box::of_item();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float top = box.low.y + 0.15F * em();
  const Box swatch{{box.low.x + 1.7F * em(), top + 1}, {box.low.x + 2.6F * em(), box.high.y - 0.2F * em()}};
  if (is_fragment)
    put_centred({box.low.x + 0.8F * em(), box.centre().y}, fmt::to_string(event.surface),
                story.seen == index ? color::primitive : color::text, box);
  if (event.color) list.AddRectFilled(swatch.low, swatch.high, packed(*event.color), 2);
  list.AddRect(swatch.low, swatch.high, color::dim, 2);
  const float left = box.low.x + 3 * em();
  const float right = box.high.x - em() / 4;
  const auto put_pair = [&](float y, const std::string& first, ImU32 first_color, const std::string& second,
                            ImU32 second_color) {
    const float end = put_text({left, y}, first, first_color, right);
    put_text({std::max(right - width_of(second), end + em() / 2), y}, second, second_color, right + 1);
  };
  put_pair(top, is_fragment || event.has_passed ? event.what : event.what + ": " + event.outcome,
           is_fragment ? color::text : color::dim, place_of(event.citation), color::link);
  if (is_fragment)
    put_pair(top + 1.05F * em(), event.outcome, event.has_passed ? color::good : color::warning,
             event.distance ? fmt::format("at {:.6g}", *event.distance) : "", color::dim);
  tip(event.details);
  copy_on_right_click(event.details);
}

void show_story(Workspace& workspace, const PixelStory& story) {
  wrapped(story.verdict);
  if (const auto clicked = show_ray(story); clicked && workspace.stories.is_fresh)
    jump_to(workspace, story.events[*clicked]);
  for (std::size_t index = 0; index < story.events.size(); ++index) show_event(workspace, story, index);
  ImGui::Spacing();
}

void show_findings_at(Workspace& workspace, glm::ivec2 pixel) {
  for (std::size_t index = 0; index < workspace.findings().size(); ++index) {
    const session::Finding& finding = workspace.findings()[index];
    if (finding.frame != workspace.frame() || !finding.affected.contains(pixel.x, pixel.y) ||
        finding.affected.at(pixel.x, pixel.y) == 0)
      continue;
    const Id id(index);
    if (link(fmt::format("{}, caused at {}", finding.kind, place_of(finding.cause)), color::warning))
      workspace.follow(index);
    tip(finding.message);
  }
}

/// Where the history cannot be sure of the way back, the user may still take it.
void offer_source(Workspace& workspace, const PixelStory& story) {
  if (!story.source_target || !workspace.stories.is_fresh) return;
  if (link(fmt::format("It is made from {}: look there", workspace.tree->targets.at(*story.source_target).name))) {
    workspace.followed.reset();
    workspace.chosen_target = story.source_target;
    if (story.source_pixel) workspace.pick(*story.source_pixel, story.source_target);
  }
  tip("This draw samples a picture that the frame has drawn before.");
}

class PixelPanel : public Panel {
 public:
  void show(Workspace& workspace) override {
    if (!workspace.picked)
      return wrapped(
          "Click a pixel of the picture, to see every surface that covers it, which test stopped each, and the line "
          "that drew it.",
          color::dim);
    const session::PixelStories* all = usable(workspace.stories);
    if (!all) return;
    const session::PixelQuery& query = *workspace.stories.query;
    heading(fmt::format("Pixel {},{}", query.pixel.x, query.pixel.y),
            !workspace.stories.is_fresh ? "replaying…"
                                        : (workspace.changes.size() > 0 ? "as recorded, without the what-if" : ""));
    if (query.target == workspace.tree->presented_target) show_findings_at(workspace, query.pixel);
    offer_source(workspace, all->stories.back());
    // Where it was really drawn comes first.
    for (std::size_t index = all->stories.size(); index-- > 0;) {
      const Id id(index);
      const PixelStory& story = all->stories[index];
      if (all->stories.size() == 1 ||
          section((index + 1 == all->stories.size() ? "Drawn at " : "Copied to ") + story.title,
                  index + 1 == all->stories.size()))
        show_story(workspace, story);
    }
  }
};

}  // namespace

std::unique_ptr<Panel> make_pixel_panel() { return std::make_unique<PixelPanel>(); }

}  // namespace glreel::ui
