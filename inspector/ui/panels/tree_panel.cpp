// The frame as a tree, from passes down through display lists and draws to primitives and calls.
#include "inspector/session/tree_rows.h"
#include "inspector/ui/kit/versions.h"
#include "inspector/ui/panels/parts.h"
#include "schema/call_printer.h"

namespace glreel::ui {
namespace {

using namespace session;
using Kind = TreeRow::Kind;

enum class Filter : std::uint8_t { draws, all_calls, with_findings, at_pixel, out_of_view };

std::map<std::size_t, const Finding*> findings_by_draw(const Workspace& workspace) {
  std::map<std::size_t, const Finding*> marked;
  for (const Finding& finding : workspace.findings()) {
    if (const auto draw = workspace.draw_of(finding)) marked.emplace(*draw, &finding);
  }
  return marked;
}

std::optional<std::set<std::size_t>> draws_under(Filter filter, Workspace& workspace) {
  if (filter <= Filter::all_calls) return std::nullopt;
  std::set<std::size_t> draws;
  if (filter == Filter::with_findings) {
    for (const auto& marked : findings_by_draw(workspace)) draws.insert(marked.first);
  } else if (filter == Filter::out_of_view) {
    for (const Node& node : workspace.tree->nodes) {
      if (node.is_out_of_view) draws.insert(node.moment.position->draw);
    }
  } else if (const PixelStories* all = workspace.picked ? workspace.frames.ask(*workspace.picked).fresh() : nullptr) {
    for (const PixelStory& story : all->stories) {
      for (const PixelStory::Event& event : story.events) {
        if (event.surface > 0) draws.insert(event.moment.position->draw);
      }
    }
  }
  return draws;
}

class TreePanel : public Panel {
 public:
  void take(Request request) override { wants_focus_ |= request == Request::search; }

  void show(Workspace& workspace) override {
    if (!workspace.tree) return heading("Draws");
    const FrameTree& tree = *workspace.tree;
    heading("Draws", fmt::format("{}, in {}", fmt::group_digits(tree.outline.draws()),
                                 counted(tree.calls.numbers.size(), "call")));
    show_filters();
    update_rows(workspace);
    if (rows_.empty()) return wrapped(why_empty(workspace), color::dim);
    ImGui::BeginChild("rows");
    if (is_refiltered_) ImGui::SetScrollY(0);
    if (std::exchange(followed_moves_, workspace.moves) != workspace.moves || is_refiltered_)
      scroll_to_moment(workspace);
    marked_ = findings_by_draw(workspace);
    std::set<std::uint64_t> unknown_calls;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows_.size()), ImGui::GetTextLineHeightWithSpacing());
    while (clipper.Step()) {
      for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
        const Id id(index);
        show_row(workspace, rows_[index]);
        const auto number =
            rows_[index].kind == Kind::call ? std::optional(tree.calls.numbers[rows_[index].index]) : std::nullopt;
        if (number && !calls_.contains(*number)) unknown_calls.insert(*number);
      }
    }
    ImGui::EndChild();
    ask_for_calls(workspace, unknown_calls);
  }

 private:
  void show_filters() {
    static const std::vector<std::string> names = {"Draws", "All calls", "Findings", "At pixel", "Out of view"};
    static const std::vector<std::string> helps = {
        "Draws, clears and copies", "Also the calls that set state between them", "Only draws that have a finding",
        "Only draws that cover the picked pixel", "Only draws that lie wholly outside the picture"};
    constexpr float filter_width = 6.8F;
    if (std::exchange(wants_focus_, false)) focus_next_item();
    text_field("Search", search_, room().x - filter_width * em() - ImGui::GetStyle().ItemSpacing.x);
    tip("Finds calls by their name, arguments or source line (/)");
    ImGui::SameLine();
    if (const auto picked = combo("Filter", static_cast<std::size_t>(filter_), names, filter_width, helps))
      filter_ = static_cast<Filter>(*picked);
  }

  [[nodiscard]] bool is_searching() const { return search_.find_first_not_of(' ') != std::string::npos; }

  [[nodiscard]] const char* why_empty(const Workspace& workspace) const {
    if (is_searching()) return "No call matches.";
    if (filter_ == Filter::at_pixel && !workspace.picked) return "Click a pixel first.";
    return filter_ <= Filter::all_calls ? "This frame draws nothing." : "No draw passes this filter.";
  }

  void update_rows(Workspace& workspace) {
    if (tree_ != workspace.tree) {
      choices_ = {};
      calls_.clear();
    }
    choices_.shows_state_calls = filter_ == Filter::all_calls;
    choices_.only_draws = draws_under(filter_, workspace);
    choices_.revealed = workspace.reveals_primitive && workspace.draw() ? workspace.moment.position : std::nullopt;
    const auto matches =
        is_searching() ? workspace.frames.ask(SearchQuery{workspace.frame(), search_}) : Answered<SearchQuery>();
    choices_.only_calls = matches.query && matches.query->frame == workspace.frame() ? matches.answer : nullptr;
    is_refiltered_ = choices_.only_calls != listed_.only_calls || choices_.only_draws != listed_.only_draws ||
                     choices_.shows_state_calls != listed_.shows_state_calls;
    if (std::exchange(tree_, workspace.tree) == workspace.tree && choices_ == listed_) return;
    rows_ = list_rows(*tree_, choices_);
    listed_ = choices_;
  }

  void ask_for_calls(Workspace& workspace, const std::set<std::uint64_t>& numbers) {
    constexpr std::size_t most_kept = 20'000;
    if (numbers.empty()) return;
    const CallTexts* texts = workspace.frames.ask(CallsQuery{{numbers.begin(), numbers.end()}}).fresh();
    if (!texts) return;
    if (calls_.size() > most_kept) calls_.clear();
    for (const Citation& call : texts->calls) calls_[call.call] = call;
    if (!texts->calls.empty()) screen().wake_in(0);
  }

  [[nodiscard]] bool is_current(const Workspace& workspace, const TreeRow& row) const {
    const Moment& moment = workspace.moment;
    if (row.kind == Kind::call) return false;
    const Node& node = tree_->nodes[row.node];
    if (node.kind != Node::Kind::draw) return node.kind == Node::Kind::other && node.moment.other == moment.other;
    if (workspace.draw() != node.moment.position->draw) return false;
    return row.kind == Kind::node || row.index == moment.position->primitive;
  }

  void scroll_to_moment(const Workspace& workspace) const {
    const auto last =
        std::find_if(rows_.rbegin(), rows_.rend(), [&](const TreeRow& row) { return is_current(workspace, row); });
    if (last == rows_.rend()) return;
    const float height = ImGui::GetTextLineHeightWithSpacing();
    const float top = static_cast<float>(rows_.rend() - last - 1) * height;
    // A primitive's calls follow it.
    const float below = std::min((last->is_open ? 8.0F : 1.0F) * height, ImGui::GetWindowHeight() * 0.6F);
    if (is_refiltered_ || top < ImGui::GetScrollY() || top + below > ImGui::GetScrollY() + ImGui::GetWindowHeight())
      ImGui::SetScrollY(top - ImGui::GetWindowHeight() / 3);
  }

  void toggle(Workspace& workspace, const TreeRow& row) {
    const auto flip = [](auto& set, const auto& key, bool is_in) {
      is_in ? void(set.insert(key)) : void(set.erase(key));
    };
    const Node& node = tree_->nodes[row.node];
    if (row.kind == Kind::primitive) {
      flip(choices_.open_primitives, std::pair(node.moment.position->draw, std::uint64_t{row.index}), !row.is_open);
      choices_.toggled_nodes.insert(row.node);
    } else {
      flip(choices_.toggled_nodes, row.node, row.is_open != (node.kind == Node::Kind::draw));
    }
    if (is_current(workspace, row)) workspace.reveals_primitive = false;
  }

  void choose(Workspace& workspace, const TreeRow& row) {
    const bool is_under_draw =
        row.kind != Kind::node && row.node < tree_->nodes.size() && tree_->nodes[row.node].kind == Node::Kind::draw;
    // What was open only while it was stepped through must not close under the mouse.
    const bool stays_revealed =
        is_under_draw && choices_.revealed && choices_.revealed->draw == tree_->nodes[row.node].moment.position->draw;
    if (row.kind == Kind::call) {
      workspace.go_to(moment_of_call(*tree_, row.index), stays_revealed);
      const auto known = calls_.find(tree_->calls.numbers[row.index]);
      if (known != calls_.end() && known->second.place()) workspace.cited = known->second;
    } else if (const Node& node = tree_->nodes[row.node]; row.kind == Kind::primitive) {
      workspace.go_to({analysis::Step{node.moment.position->draw, row.index}}, stays_revealed);
    } else if (node.kind >= Node::Kind::draw) {
      workspace.go_to(node.moment);
    } else if (node.kind == Node::Kind::scope) {
      workspace.cited = tree_->citation_of(node);
    }
    followed_moves_ = workspace.moves;
  }

  [[nodiscard]] Citation describe(const TreeRow& row) const {
    if (row.kind == Kind::node) return tree_->citation_of(tree_->nodes[row.node]);
    if (row.kind == Kind::primitive) return {0, fmt::format("primitive {}", row.index)};
    const std::uint64_t number = tree_->calls.numbers[row.index];
    return calls_.contains(number) ? calls_.at(number) : Citation{number, name_of(tree_->calls.commands[row.index])};
  }

  /// Returns where its label starts.
  [[nodiscard]] float put_draw_number(const Node& node, Point at, Box box) const {
    const std::size_t draw = node.moment.position->draw;
    if (const auto found = marked_.find(draw); found != marked_.end())
      ImGui::GetWindowDrawList()->AddCircleFilled({box.low.x + em() / 3, box.centre().y}, em() / 4,
                                                  found->second->is_bug ? color::warning : color::dim);
    return put_text(at, fmt::to_string(draw), color::link) + em() / 3;
  }

  void show_row(Workspace& workspace, const TreeRow& shown) {
    const bool is_pressed = row(is_current(workspace, shown));
    const Box box = Box::of_item();
    Point at(box.low.x + std::min((1 + 0.6F * static_cast<float>(shown.level)) * em(), box.size().x * 0.4F),
             box.centre().y - em() / 2);
    if (shown.has_children) put_arrow({at.x - em() / 2, box.centre().y}, shown.is_open, color::dim);
    const bool is_toggled =
        (is_pressed && mouse().x < at.x) ||
        (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && mouse().x >= at.x);
    if (is_toggled && shown.has_children) {
      toggle(workspace, shown);
    } else if (is_pressed) {
      choose(workspace, shown);
    }
    const Node* node = shown.kind == Kind::node ? &tree_->nodes[shown.node] : nullptr;
    const bool is_draw = node && node->kind == Node::Kind::draw;
    if (is_draw) at.x = put_draw_number(*node, at, box);
    const Citation citation = describe(shown);
    const bool is_plain =
        node ? node->kind == Node::Kind::pass || (is_draw && !node->is_out_of_view) : shown.kind == Kind::primitive;
    const float end = put_text(at, citation.text, is_plain ? color::text : color::dim, box.high.x);
    put_place(citation, {{end + em() / 2, at.y}, box.high});
    if (ImGui::IsItemHovered()) explain(citation.text, help_for(citation, node));
    copy_on_right_click(citation.text);
  }

  /// At the right, and only its line if no more fits.
  static void put_place(const Citation& citation, Box free) {
    if (!citation.place()) return;
    std::string_view place = citation.place()->label;
    if (width_of(place) > free.size().x - em() / 4 && !citation.place()->file.empty())
      place.remove_prefix(place.rfind(':'));
    if (width_of(place) <= free.size().x - em() / 4)
      put_text({free.high.x - width_of(place) - em() / 4, free.low.y}, place, color::dim);
  }

  [[nodiscard]] std::string help_for(const Citation& citation, const Node* node) const {
    std::string help = citation.text;
    if (citation.call > 0)
      help += fmt::format("\ncall {}{}", citation.call, citation.place() ? " at " + citation.place()->label : "");
    if (!node || node->kind != Node::Kind::draw) return help;
    if (node->is_out_of_view) help += "\nIt lies wholly outside the picture.";
    const auto found = marked_.find(node->moment.position->draw);
    return found == marked_.end() ? help : help + "\nFinding: " + found->second->kind;
  }

  std::string search_;
  Filter filter_ = Filter::draws;
  bool wants_focus_ = false;
  bool is_refiltered_ = false;  // in this round
  std::shared_ptr<const FrameTree> tree_;
  TreeChoices choices_, listed_;
  std::vector<TreeRow> rows_;
  std::map<std::uint64_t, Citation> calls_;
  std::map<std::size_t, const Finding*> marked_;
  std::uint64_t followed_moves_ = 0;
};

}  // namespace

std::unique_ptr<Panel> make_tree_panel() { return std::make_unique<TreePanel>(); }

}  // namespace glreel::ui
