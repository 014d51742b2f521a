// The panels. Each is in a file of its own, and keeps what only it needs to remember.
#pragma once

#include "inspector/ui/kit/widgets.h"
#include "inspector/ui/workspace.h"

namespace glreel::ui {

/// What a key asks of whichever panel it concerns.
enum class Request : std::uint8_t { fit, copy_pixel, search };

class Panel {
 public:
  virtual ~Panel() = default;

  /// Fills the pane that is open.
  virtual void show(Workspace& workspace) = 0;
  virtual void take(Request /*request*/) {}
};

std::unique_ptr<Panel> make_film_strip();
std::unique_ptr<Panel> make_tree_panel();
std::unique_ptr<Panel> make_picture_panel();
std::unique_ptr<Panel> make_model_panel();
std::unique_ptr<Panel> make_source_panel();
std::unique_ptr<Panel> make_pixel_panel();
std::unique_ptr<Panel> make_state_panel();
std::unique_ptr<Panel> make_matrices_panel();
std::unique_ptr<Panel> make_vertices_panel();
std::unique_ptr<Panel> make_resources_panel();
std::unique_ptr<Panel> make_what_if_panel();

// These remember nothing.
void show_frame_buttons(Workspace& workspace);
void show_step_buttons(Workspace& workspace);
void show_step_slider(Workspace& workspace);
void show_findings(Workspace& workspace);
void show_view_bar(Workspace& workspace);
void show_status(Workspace& workspace);
/// Crashes and damage. It takes no room if there are none.
void show_alerts(Workspace& workspace);

}  // namespace glreel::ui
