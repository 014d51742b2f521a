// GL's state at the current draw.
#include "inspector/ui/panels/parts.h"

namespace glreel::ui {
namespace {

class StatePanel : public Panel {
 public:
  void show(Workspace& workspace) override {
    static const std::vector<std::string> names = {"In use", "Changed", "All"};
    static const std::vector<std::string> helps = {"What decides the order, and all that is not GL's default",
                                                   "What differs from the draw before", "Every variable"};
    const auto draw = need_draw(workspace);
    const auto asked =
        draw ? workspace.frames.ask(session::StateQuery{workspace.frame(), *draw}) : Answered<session::StateQuery>();
    const session::StateSheet* sheet = draw ? usable(asked) : nullptr;
    if (!sheet) return;
    text_field("Find a variable", search_, room().x - 6 * em() - ImGui::GetStyle().ItemSpacing.x);
    ImGui::SameLine();
    if (const auto picked = combo("Variables", static_cast<std::size_t>(extent_), names, 6, helps))
      extent_ = static_cast<Extent>(*picked);
    std::string wanted = search_;
    std::ranges::replace(wanted, ' ', '_');
    std::vector<session::Fact> shown;
    for (const session::Fact& fact : sheet->settings) {
      const bool is_in_extent = extent_ == Extent::changed
                                    ? fact.before.has_value()
                                    : extent_ == Extent::all || fact.is_notable || !wanted.empty();
      if (is_in_extent && strcasestr(fact.name.c_str(), wanted.c_str())) shown.push_back(fact);
    }
    const auto changed =
        std::ranges::count_if(sheet->settings, [](const session::Fact& fact) { return fact.before.has_value(); });
    if (asked.query->draw > 0)
      text(fmt::format("{} changed since draw {}", changed, asked.query->draw - 1),
           changed > 0 ? color::changed : color::dim);
    show_facts(workspace, shown);
  }

 private:
  enum class Extent : std::uint8_t { in_use, changed, all };

  std::string search_;
  Extent extent_ = Extent::in_use;
};

}  // namespace

std::unique_ptr<Panel> make_state_panel() { return std::make_unique<StatePanel>(); }

}  // namespace glreel::ui
