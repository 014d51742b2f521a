add_library(glreel_analysis STATIC
  analysis/coverage.cpp analysis/depth_scale.cpp analysis/display_lists.cpp analysis/draw.cpp analysis/issue.cpp
  analysis/listed_arrays.cpp analysis/matrices.cpp analysis/outline.cpp analysis/primitives.cpp
  analysis/stepper.cpp analysis/view.cpp analysis/walker.cpp)
target_link_libraries(glreel_analysis PUBLIC glreel_replay glm::glm)

add_library(glreel_ui STATIC
  ui/application.cpp ui/buffer_panels.cpp ui/draws_panel.cpp ui/inspector.cpp ui/matrices_panel.cpp ui/picture.cpp
  ui/step_panel.cpp ui/theme.cpp ui/toolbar.cpp ui/worker.cpp)
target_link_libraries(glreel_ui PUBLIC glreel_analysis PRIVATE PkgConfig::imgui Fontconfig::Fontconfig ${CMAKE_DL_LIBS})
