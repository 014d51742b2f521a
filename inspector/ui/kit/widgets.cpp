#include "inspector/ui/kit/widgets.h"

#include <imgui_stdlib.h>

#include <algorithm>
#include <utility>

#include "inspector/ui/kit/glossary.h"

namespace glreel::ui {
namespace {

const char* start_of(std::string_view text) { return text.empty() ? "" : text.data(); }
const char* end_of(std::string_view text) { return start_of(text) + text.size(); }
Point padding() { return ImGui::GetStyle().FramePadding; }
ImDrawList& list() { return *ImGui::GetWindowDrawList(); }

void add_text(std::string_view content, ImU32 color) {
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::TextUnformatted(start_of(content), end_of(content));
  ImGui::PopStyleColor();
}

/// At spaces. Dear ImGui's own wrapping also breaks at the point of a number.
std::string broken_into_lines(std::string_view content, float width) {
  std::string lines;
  while (!content.empty()) {
    const std::string_view paragraph = content.substr(0, content.find('\n'));
    const char* rest = nullptr;
    ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), width, 0, start_of(paragraph), end_of(paragraph), &rest);
    const auto fitting = static_cast<std::size_t>(rest - start_of(paragraph));
    const std::size_t space = fitting == paragraph.size() ? fitting : paragraph.rfind(' ', fitting);
    const std::size_t end = space != std::string_view::npos ? space : std::max<std::size_t>(fitting, 1);
    lines.append(lines.empty() ? "" : "\n").append(content.substr(0, end));
    content.remove_prefix(std::min(end + (space == end ? 1 : 0), content.size()));
  }
  return lines;
}

/// The item of a widget that has its name written on it.
bool named_item(std::string_view name, float extra_width, Flow flow) {
  const Point size(width_of(name) + 2 * padding().x + extra_width, ImGui::GetFrameHeight());
  if (flow == Flow::follow) continue_line(size.x);
  const Id id(name);
  return ImGui::InvisibleButton("item", size);
}

void fill_item(bool is_lit) {
  const ImGuiCol part = is_lit || ImGui::IsItemActive()
                            ? ImGuiCol_ButtonActive
                            : (ImGui::IsItemHovered() ? ImGuiCol_ButtonHovered : ImGuiCol_Button);
  list().AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), ImGui::GetColorU32(part),
                       ImGui::GetStyle().FrameRounding);
}

void put_triangle(Point centre, Point towards, ImU32 color) {
  const glm::vec2 across(-towards.y, towards.x);
  list().AddTriangleFilled(Point(centre + towards * 0.8F), Point(centre - towards * 0.7F + across),
                           Point(centre - towards * 0.7F - across), color);
}

}  // namespace

float width_of(std::string_view text) { return ImGui::CalcTextSize(start_of(text), end_of(text)).x; }

void note_shown(std::string_view text, Box box) {
  if (screen().transcript && !text.empty() && ImGui::IsRectVisible(box.low, box.high))
    screen().transcript->push_back({screen().pane, std::string(text), box});
}

void continue_line(float width) {
  const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
  if (ImGui::GetItemRectMax().x + ImGui::GetStyle().ItemSpacing.x + width <= right) ImGui::SameLine();
}

void text(std::string_view content, ImU32 color) {
  add_text(content, color);
  note_shown(content, Box::of_item());
}

void label(std::string_view content, ImU32 color) {
  ImGui::AlignTextToFramePadding();
  text(content, color);
}

void wrapped(std::string_view content, ImU32 color) {
  add_text(broken_into_lines(content, room().x), color);
  note_shown(content, Box::of_item());
}

void heading(std::string_view title, std::string_view remark) {
  {
    const Font bold(bold_font());
    text(title);
  }
  if (remark.empty()) return;
  const Box box = Box::of_item();
  put_text({box.high.x + em() / 2, box.low.y}, remark, color::dim, ImGui::GetCursorScreenPos().x + room().x);
}

float put_text(Point at, std::string_view content, ImU32 color, float right) {
  constexpr std::string_view ellipsis = "…";
  at = glm::floor(at);
  std::string shortened;
  if (at.x + width_of(content) > right) {
    const char* rest = nullptr;
    ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), std::max(right - at.x - width_of(ellipsis), 0.0F), 0,
                                    start_of(content), end_of(content), &rest);
    if (rest == start_of(content)) return at.x;
    content = shortened.append(start_of(content), rest).append(ellipsis);
  }
  list().AddText(at, color, start_of(content), end_of(content));
  const Box box{at, at + Point(width_of(content), ImGui::GetFontSize())};
  note_shown(content, box);
  return box.high.x;
}

void put_centred(Point at, std::string_view content, ImU32 color, Box limits) {
  const glm::vec2 size(width_of(content), ImGui::GetFontSize());
  put_text(glm::max(glm::min(at - size / 2.0F, limits.high - size), glm::vec2(limits.low)), content, color);
}

void tip(std::string_view content) {
  if (content.empty() || screen().capture || !ImGui::IsItemHovered() || ImGui::IsAnyMouseDown() ||
      ImGui::IsItemActive())
    return;
  const std::string pane = std::exchange(screen().pane, "tip");
  const Font plain(ImGui::GetIO().Fonts->Fonts[0]);
  ImGui::BeginTooltip();
  add_text(broken_into_lines(content, 28 * em()), color::text);
  note_shown(content, Box::of_item());
  ImGui::EndTooltip();
  screen().pane = pane;
}

void explain(std::string_view term, std::string_view more) {
  if (!ImGui::IsItemHovered()) return;
  const std::string meaning(meaning_of(term));
  tip(std::string(more) + (more.empty() || meaning.empty() ? "" : "\n\n") + meaning);
}

void copy(std::string_view content) {
  constexpr std::size_t longest = 80;
  ImGui::SetClipboardText(std::string(content).c_str());
  screen().tell(content.size() > longest || content.find('\n') != std::string_view::npos
                    ? "Copied."
                    : "Copied " + std::string(content));
}

void copy_on_right_click(std::string_view content) {
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) copy(content);
}

bool button(std::string_view name, std::string_view help, Flow flow, bool is_lit) {
  const bool is_pressed = named_item(name, 0, flow);
  fill_item(is_lit);
  put_text(Box::of_item().low + padding(), name);
  tip(help);
  return is_pressed;
}

bool tab(std::string_view name, bool is_chosen, std::string_view help, Flow flow) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, Point(0, ImGui::GetStyle().ItemSpacing.y));
  const bool is_pressed = named_item(name, 0, flow);
  ImGui::PopStyleVar();
  const Box box = Box::of_item();
  if (is_chosen)
    list().AddRectFilled({box.low.x + padding().x / 2, box.high.y - em() / 8},
                         {box.high.x - padding().x / 2, box.high.y}, color::link);
  put_text(box.low + padding(), name, is_chosen || ImGui::IsItemHovered() ? color::text : color::dim);
  tip(help);
  return is_pressed;
}

bool toggle(std::string_view name, bool& is_on, std::string_view help, Flow flow) {
  const bool is_pressed = named_item(name, em() - padding().x, flow);
  is_on = is_on != is_pressed;
  const Box box = Box::of_item();
  const Box mark = Box{{box.low.x + em() / 2, box.centre().y}, {box.low.x + em() / 2, box.centre().y}}.grown(
      std::round(0.42F * em()));
  list().AddRectFilled(mark.low, mark.high,
                       ImGui::GetColorU32(ImGui::IsItemHovered() ? ImGuiCol_FrameBgHovered : ImGuiCol_FrameBg), 2);
  if (is_on) list().AddRectFilled(mark.grown(-em() / 5).low, mark.grown(-em() / 5).high, color::link, 1);
  put_text(box.low + padding() + Point(em() - padding().x / 3, 0), name);
  tip(help);
  return is_pressed;
}

bool link(std::string_view name, ImU32 color) {
  const Id id(name);
  const bool is_pressed =
      ImGui::InvisibleButton("link", {std::clamp(width_of(name), 1.0F, room().x), ImGui::GetFontSize()});
  const Box box = Box::of_item();
  put_text(box.low, name, color, box.high.x + 1);
  if (ImGui::IsItemHovered()) {
    list().AddLine({box.low.x, box.high.y}, box.high, color);
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  }
  return is_pressed;
}

std::optional<std::size_t> combo(std::string_view id, std::size_t chosen, std::span<const std::string> names,
                                 float width, std::span<const std::string> helps, std::string_view caption) {
  const Id own(id);
  const Box box = Box::at_cursor({std::min(width * em(), room().x), ImGui::GetFrameHeight()});
  float widest = box.size().x;
  for (const std::string& name : names) widest = std::max(widest, width_of(name) + em());
  std::optional<std::size_t> picked;
  ImGui::SetNextItemWidth(box.size().x);
  if (ImGui::BeginCombo("##combo", "", ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge)) {
    const std::string pane = std::exchange(screen().pane, "menu");
    for (std::size_t index = 0; index < names.size(); ++index) {
      const Id each(index);
      const Point at = ImGui::GetCursorScreenPos();
      if (ImGui::Selectable("##choice", index == chosen, 0, {widest - em(), 0})) picked = index;
      put_text(at, names[index]);
      if (index < helps.size()) tip(helps[index]);
    }
    screen().pane = pane;
    ImGui::EndCombo();
  }
  if (chosen < names.size())
    put_text(box.low + padding(), caption.empty() ? names[chosen] : caption, color::text, box.high.x - em());
  put_arrow({box.high.x - 0.6F * em(), box.centre().y}, true, color::dim);
  note_shown(id, box);
  return picked;
}

bool text_field(std::string_view hint, std::string& content, float width) {
  const Id id(hint);
  ImGui::SetNextItemWidth(width);
  const bool is_entered =
      ImGui::InputTextWithHint("##field", std::string(hint).c_str(), &content, ImGuiInputTextFlags_EnterReturnsTrue);
  note_shown(content.empty() ? hint : content, Box::of_item());
  return is_entered;
}

bool icon_button(Icon icon, std::string_view name, std::string_view help) {
  const Id id(name);
  const Point extent(1.65F * em(), ImGui::GetFrameHeight());
  const bool repeats = icon != Icon::play && icon != Icon::pause;
  const bool is_pressed = repeats ? repeating_button("##icon", extent) : ImGui::Button("##icon", extent);
  const Point centre = Box::of_item().centre();
  const float size = (icon == Icon::play ? 0.38F : 0.28F) * em();
  const Point towards(icon == Icon::back || icon == Icon::far_back ? -size : size, 0);
  if (icon == Icon::pause) {
    for (const float left : {-1.0F, 0.3F})
      list().AddRectFilled(Point(centre + Point(left, -1.2F) * size), Point(centre + Point(left + 0.7F, 1.2F) * size),
                           color::text);
  } else if (icon == Icon::far_back || icon == Icon::far_forward) {
    for (const float shift : {-0.7F, 0.7F}) put_triangle(centre + towards * shift, towards, color::text);
  } else {
    put_triangle(centre, towards, icon == Icon::play ? color::link : color::text);
  }
  note_shown(name, Box::of_item());
  tip(help);
  return is_pressed;
}

bool row(bool is_selected, float height) {
  const bool is_pressed =
      ImGui::InvisibleButton("row", {room().x, height > 0 ? height : ImGui::GetTextLineHeightWithSpacing()});
  const Box box = Box::of_item();
  if (is_selected || ImGui::IsItemHovered())
    list().AddRectFilled(box.low, box.high, is_selected ? color::selected : color::line, 2);
  // Rows touch.
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
  return is_pressed;
}

void put_arrow(Point centre, bool is_open, ImU32 color) {
  put_triangle(centre, is_open ? Point(0, em() / 4) : Point(em() / 4, 0), color);
}

bool section(std::string_view title, bool starts_open) {
  const Id id(title);
  bool& is_open = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("open"), starts_open);
  ImGui::Spacing();
  is_open = is_open != row(false);
  const Box box = Box::of_item();
  put_arrow({box.low.x + em() / 3, box.centre().y}, is_open, color::dim);
  const Font bold(bold_font());
  put_text({box.low.x + em(), box.centre().y - em() / 2}, title, color::text, box.high.x);
  explain(title, box.low.x + em() + width_of(title) > box.high.x ? title : "");
  ImGui::Spacing();
  return is_open;
}

Box canvas(std::string_view name, Point size) {
  const Id id(name);
  ImGui::InvisibleButton(
      "canvas", Point(glm::max(glm::vec2(size), 1.0F)),
      ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight | ImGuiButtonFlags_MouseButtonMiddle);
  note_shown(name, Box::of_item());
  return Box::of_item();
}

void pane(const char* name, Box box, Scrolling scrolling, const std::function<void()>& content) {
  if (box.size().x < 1 || box.size().y < 1) return;
  const std::string outer = std::exchange(screen().pane, name);
  if (box.contains(mouse())) screen().pane_under_mouse = {box, name};
  ImGui::SetCursorScreenPos(Point(glm::floor(box.low)));
  const ImGuiWindowFlags fixed = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
  if (begin_padded_child(name, glm::floor(box.size()), scrolling == Scrolling::none ? fixed : 0)) content();
  ImGui::EndChild();
  screen().pane = outer;
}

float splitter(const char* name, Box line) {
  const bool is_upright = line.low.x == line.high.x;
  const Box grip = line.grown(std::round(em() / 5));
  ImGui::SetCursorScreenPos(grip.low);
  ImGui::InvisibleButton(name, grip.size());
  note_shown(name, grip);
  const bool is_lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (is_lit) ImGui::SetMouseCursor(is_upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
  list().AddRectFilled(Point(glm::floor(line.low)), Point(glm::floor(line.high) + (is_lit ? 2.0F : 1.0F)),
                       is_lit ? color::accent : color::line);
  const Point place = ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1) ? mouse() : line.low;
  return is_upright ? place.x : place.y;
}

}  // namespace glreel::ui
