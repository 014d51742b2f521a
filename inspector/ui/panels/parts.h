// Pieces that several panels have.
#pragma once

#include <fmt/format.h>

#include "inspector/ui/names.h"
#include "inspector/ui/panels/panels.h"

namespace glreel::ui {

/// "scene.c:88", or failing that "call 12".
std::string place_of(const session::Citation& citation);
/// A link to the call's line. Without a name it shows that.
void cite(Workspace& workspace, const session::Citation& citation, std::string_view name = {});
/// Name, value and the call that set it, in columns.
void show_facts(Workspace& workspace, std::span<const session::Fact> facts);
/// The current draw. If there is none, it offers to choose one.
std::optional<std::size_t> need_draw(Workspace& workspace);

/// The answer that a panel can show: an earlier one stays while the next is on its way, so that nothing flickers. Null,
/// once it has said why, if there is none.
template <typename Question>
const Question::Answer* usable(const Answered<Question>& asked) {
  if (asked.failure) wrapped(asked.failure->message, color::warning);
  if (!asked.failure && !asked.answer) text("Replaying…", color::dim);
  return asked.failure ? nullptr : asked.answer.get();
}

template <typename Choice, std::size_t count>
void tabs(const std::array<Name, count>& names, Choice& chosen, Flow first = Flow::new_line) {
  for (std::size_t index = 0; index < count; ++index) {
    if (tab(names[index].label, chosen == static_cast<Choice>(index), names[index].help,
            index == 0 ? first : Flow::follow))
      chosen = static_cast<Choice>(index);
  }
}

/// A swatch and what it stands for, on a line with others.
void legend_key(ImU32 color, std::string_view meaning, Flow flow);

}  // namespace glreel::ui
