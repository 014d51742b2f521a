// The widgets that the panels are made of. None takes its text for a format or a label, so all are safe for text from
// a trace, and all note what they show in the transcript.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "inspector/ui/kit/screen.h"
#include "inspector/ui/kit/theme.h"

namespace glreel::ui {

class Font {
 public:
  explicit Font(ImFont* font) { push_font(font); }
  Font(const Font&) = delete;
  Font& operator=(const Font&) = delete;
  ~Font() { ImGui::PopFont(); }
};

/// Tells apart widgets that are made by the same line.
class Id {
 public:
  explicit Id(std::size_t number) { ImGui::PushID(static_cast<int>(number)); }
  explicit Id(std::string_view name) { ImGui::PushID(name.data(), name.data() + name.size()); }
  Id(const Id&) = delete;
  Id& operator=(const Id&) = delete;
  ~Id() { ImGui::PopID(); }
};

float width_of(std::string_view text);
/// For the transcript, unless it is scrolled out of sight.
void note_shown(std::string_view text, Box box);
/// Stays on the line of the item before if that much room is left there.
void continue_line(float width);

void text(std::string_view content, ImU32 color = color::text);
/// The same, on a line with buttons.
void label(std::string_view content, ImU32 color = color::dim);
void wrapped(std::string_view content, ImU32 color = color::text);
void heading(std::string_view title, std::string_view remark = {});
/// Takes no room in the layout. What does not fit before `right` ends in an ellipsis. Returns where it ends.
float put_text(Point at, std::string_view content, ImU32 color = color::text, float right = 1e9F);
/// The same, inside a box and as near as it can be to having its centre at `at`.
void put_centred(Point at, std::string_view content, ImU32 color, Box limits);

/// These three concern the item before. `explain` looks the term up in the glossary.
void tip(std::string_view content);
void explain(std::string_view term, std::string_view more = {});
void copy_on_right_click(std::string_view content);
void copy(std::string_view content);

/// Those that follow another on a line wrap to the next if need be.
enum class Flow : bool { new_line, follow };
bool button(std::string_view name, std::string_view help = {}, Flow flow = Flow::follow, bool is_lit = false);
bool tab(std::string_view name, bool is_chosen, std::string_view help = {}, Flow flow = Flow::follow);
bool toggle(std::string_view name, bool& is_on, std::string_view help = {}, Flow flow = Flow::follow);
bool link(std::string_view name, ImU32 color = color::link);
/// The width is in ems. A caption stands in the place of the chosen name. Returns the position that has just been
/// chosen.
std::optional<std::size_t> combo(std::string_view id, std::size_t chosen, std::span<const std::string> names,
                                 float width, std::span<const std::string> helps = {}, std::string_view caption = {});
/// Returns whether Enter was pressed.
bool text_field(std::string_view hint, std::string& content, float width);

enum class Icon : std::uint8_t { back, forward, far_back, far_forward, play, pause };
bool icon_button(Icon icon, std::string_view name, std::string_view help);

/// An empty row of the full width, to put text on. Its box is that of the item.
bool row(bool is_selected, float height = 0);
/// A closed or open branch's mark, centred there.
void put_arrow(Point centre, bool is_open, ImU32 color);
/// A heading that folds. Returns whether it is open.
bool section(std::string_view title, bool starts_open = true);
/// Room to draw on by hand, which takes the mouse.
Box canvas(std::string_view name, Point size);

enum class Scrolling : bool { none, vertical };
void pane(const char* name, Box box, Scrolling scrolling, const std::function<void()>& content);
/// A line between panes that can be dragged. Returns where it is to be, along x for an upright one.
float splitter(const char* name, Box line);

}  // namespace glreel::ui
