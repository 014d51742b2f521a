// The frames of the trace, as thumbnails over a graph of their calls.
#include "inspector/ui/kit/texture.h"
#include "inspector/ui/panels/parts.h"
#include "schema/call_printer.h"

namespace glreel::ui {
namespace {

using namespace session;

class FilmStrip : public Panel {
 public:
  void show(Workspace& workspace) override {
    const Box box = canvas("Frames", room());
    const float graph_height = std::min(1.25F * em(), box.size().y / 2);
    const Box pictures{box.low, {box.high.x, box.high.y - graph_height - 2}};
    const Box graph{{box.low.x, box.high.y - graph_height}, box.high};
    choose_range(workspace, box);
    // They take the time that the open frame does not need.
    const bool may_ask = workspace.view.answer || !workspace.failure.empty();
    if (may_ask) ask_for_counts(workspace);
    const auto pointed = show_thumbnails(workspace, pictures, may_ask && !workspace.playing);
    show_graph(workspace, graph);
    show_playhead(workspace, box);
    const bool is_scrubbing = ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left);
    const std::uint64_t frame = pointed && !is_scrubbing ? *pointed : frame_at(box.fraction_at(mouse().x));
    if (is_scrubbing || ImGui::IsItemClicked()) workspace.go_to_frame(frame);
    if (ImGui::IsItemHovered())
      tip(fmt::format("Frame {}{}\nThe wheel zooms.", frame,
                      frame < calls_.size() ? ", " + counted(calls_[frame], "call") : ""));
  }

 private:
  struct Thumbnail {
    SharedImage image;  // null if the frame cannot be played
    Texture texture;
  };

  [[nodiscard]] std::uint64_t frame_at(double fraction) const {
    return first_ + std::min(static_cast<std::uint64_t>(fraction * static_cast<double>(count_)), count_ - 1);
  }
  [[nodiscard]] double fraction_of(double frame) const {
    return (frame - static_cast<double>(first_)) / static_cast<double>(count_);
  }

  void choose_range(const Workspace& workspace, Box box) {
    constexpr double fewest = 4;
    const std::uint64_t frames = workspace.info->frames;
    if (count_ == 0) count_ = frames;
    auto first = static_cast<double>(first_);
    if (ImGui::IsItemHovered() && ImGui::GetIO().MouseWheel != 0) {
      const auto before = static_cast<double>(count_);
      count_ = std::min(
          static_cast<std::uint64_t>(std::max(before * std::pow(0.6, ImGui::GetIO().MouseWheel) + 0.5, fewest)),
          frames);
      first += box.fraction_at(mouse().x) * (before - static_cast<double>(count_)) + 0.5;
    }
    const std::uint64_t playhead = workspace.playhead();
    if (std::exchange(followed_, playhead) != playhead && playhead - first_ >= count_)
      first = static_cast<double>(playhead) - static_cast<double>(count_) / 2;
    first_ = std::min(static_cast<std::uint64_t>(std::max(first, 0.0)), frames - count_);
  }

  void ask_for_counts(Workspace& workspace) {
    for (bool goes_on = true; goes_on && calls_.size() < workspace.info->frames;) {
      const CallCounts* more = workspace.film.ask(CountQuery{calls_.size()}).fresh();
      goes_on = more && !more->counts.empty();
      if (goes_on) calls_.insert(calls_.end(), more->counts.begin(), more->counts.end());
    }
  }

  /// Returns whether it is there.
  bool ask_for_thumbnail(Workspace& workspace, std::uint64_t frame) {
    const auto asked = workspace.film.ask(ThumbnailQuery{frame, static_cast<int>(8 * em())});
    if (asked.failure) thumbnails_[frame];
    if (asked.answer) thumbnails_[asked.answer->frame].image = {asked.answer, &asked.answer->view.color};
    return thumbnails_.contains(frame);
  }

  /// Returns the frame of the one under the mouse.
  std::optional<std::uint64_t> show_thumbnails(Workspace& workspace, Box box, bool may_ask) {
    constexpr std::size_t most_kept = 300;
    if (thumbnails_.size() > most_kept) thumbnails_.clear();
    if (box.size().y < em()) return std::nullopt;
    const std::uint64_t cells =
        std::clamp<std::uint64_t>(static_cast<std::uint64_t>(box.size().x / (1.45F * box.size().y)), 1, count_);
    std::optional<std::uint64_t> pointed;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (std::uint64_t index = 0; index < cells; ++index) {
      const auto edge = [cells, index](double along) {
        return (static_cast<double>(index) + along) / static_cast<double>(cells);
      };
      const Box cell{{std::round(box.x_at(edge(0))), box.low.y}, {std::round(box.x_at(edge(1))) - 2, box.high.y}};
      const std::uint64_t frame = frame_at(edge(0.5));
      if (cell.contains(mouse())) pointed = frame;
      if (may_ask && !thumbnails_.contains(frame)) may_ask = ask_for_thumbnail(workspace, frame);
      list.AddRectFilled(cell.low, cell.high, color::backdrop, 2);
      if (const auto found = thumbnails_.find(frame); found != thumbnails_.end() && found->second.image)
        found->second.texture.draw(found->second.image, fitted(*found->second.image, cell));
      const std::string number = fmt::to_string(frame);
      list.AddRectFilled({cell.low.x, cell.high.y - em()}, {cell.low.x + width_of(number) + em() / 3, cell.high.y},
                         IM_COL32(16, 17, 20, 200), 2);
      put_text({cell.low.x + em() / 6, cell.high.y - em()}, number, color::dim);
    }
    return pointed;
  }

  void show_graph(const Workspace& workspace, Box box) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto shown = std::span(calls_)
                           .subspan(std::min(first_, calls_.size()))
                           .first(std::min(first_ + count_, calls_.size()) - std::min(first_, calls_.size()));
    if (shown.empty()) return;
    // A frame that loads everything must not flatten the rest.
    std::vector<std::uint32_t> samples;
    for (std::size_t index = 0; index < shown.size(); index += shown.size() / 500 + 1) samples.push_back(shown[index]);
    std::ranges::sort(samples);
    const double top = std::min<double>(samples.back(), 1.3 * samples[(samples.size() - 1) * 4 / 5]) * 1.15;
    const std::uint64_t frames_a_bar =
        count_ / std::max<std::uint64_t>(static_cast<std::uint64_t>(box.size().x / 3), 1) + 1;
    for (std::uint64_t start = 0; start < shown.size(); start += frames_a_bar) {
      const auto part = shown.subspan(start).first(std::min(frames_a_bar, shown.size() - start));
      const auto height = static_cast<float>(std::min(std::ranges::max(part) / top, 1.0));
      const float left = box.x_at(fraction_of(static_cast<double>(first_ + start)));
      const float right = box.x_at(fraction_of(static_cast<double>(first_ + start + part.size())));
      list.AddRectFilled({std::round(left), box.high.y - std::max(height * box.size().y, 1.0F)},
                         {std::round(right) - (right - left > 4 ? 1.0F : 0.0F), box.high.y},
                         height < 1 ? color::selected : color::accent);
    }
    if (workspace.playhead() >= calls_.size()) return;
    const std::string calls = counted(calls_[workspace.playhead()], "call");
    const float x = box.x_at(fraction_of(static_cast<double>(workspace.playhead()) + 0.5));
    put_centred({x + (x < box.centre().x ? 1.0F : -1.0F) * (width_of(calls) + em()) / 2, box.centre().y}, calls,
                color::text, box);
  }

  void show_playhead(const Workspace& workspace, Box box) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto x_of = [&](std::uint64_t frame) {
      return std::round(box.x_at(fraction_of(static_cast<double>(frame) + 0.5)));
    };
    for (const Finding& finding : workspace.findings()) {
      if (finding.is_bug && finding.frame)
        list.AddCircleFilled({x_of(*finding.frame), box.low.y + em() / 3}, em() / 4, color::warning);
    }
    list.AddRectFilled({x_of(workspace.playhead()) - 1, box.low.y}, {x_of(workspace.playhead()) + 1, box.high.y},
                       color::text);
  }

  std::uint64_t first_ = 0;
  std::uint64_t count_ = 0;
  std::uint64_t followed_ = 0;
  std::vector<std::uint32_t> calls_;
  std::map<std::uint64_t, Thumbnail> thumbnails_;
};

}  // namespace

std::unique_ptr<Panel> make_film_strip() { return std::make_unique<FilmStrip>(); }

}  // namespace glreel::ui
