// The panes of one open trace, and where they lie.
#pragma once

#include "inspector/ui/keys.h"

namespace glreel::ui {

class Inspector {
 public:
  /// Fills the window. Returns what its own buttons ask for.
  std::optional<ShellAction> show(Workspace& workspace);
  void take(Request request);

 private:
  std::optional<ShellAction> show_top(Workspace& workspace, Box box);
  void show_left(Workspace& workspace, Box box);
  void show_centre(Workspace& workspace, Box box);
  void show_right(Workspace& workspace, Box box);

  std::unique_ptr<Panel> strip_ = make_film_strip();
  std::unique_ptr<Panel> tree_ = make_tree_panel();
  std::unique_ptr<Panel> picture_ = make_picture_panel();
  std::unique_ptr<Panel> model_ = make_model_panel();
  std::unique_ptr<Panel> source_ = make_source_panel();
  /// In the order of SidePanel.
  std::array<std::unique_ptr<Panel>, 6> side_ = {make_pixel_panel(),    make_state_panel(),     make_matrices_panel(),
                                                 make_vertices_panel(), make_resources_panel(), make_what_if_panel()};
  float findings_content_ = 0;  // the height that they would like
};

}  // namespace glreel::ui
