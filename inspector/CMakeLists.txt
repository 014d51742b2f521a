file(GLOB analysis_sources CONFIGURE_DEPENDS analysis/*.cpp analysis/*/*.cpp)
add_library(glreel_analysis STATIC ${analysis_sources})
target_link_libraries(glreel_analysis PUBLIC glreel_replay glm::glm)
target_precompile_headers(glreel_analysis PRIVATE ${HEAVY_HEADERS})

file(GLOB diagnosis_sources CONFIGURE_DEPENDS diagnosis/*.cpp)
file(GLOB kind_sources CONFIGURE_DEPENDS diagnosis/kinds/*.cpp)
add_library(glreel_diagnosis STATIC ${diagnosis_sources} ${kind_sources})
target_link_libraries(glreel_diagnosis PUBLIC glreel_analysis)
target_precompile_headers(glreel_diagnosis PRIVATE ${HEAVY_HEADERS} analysis/frame_facts.h)

add_library(glreel_ui STATIC
  ui/application.cpp ui/buffer_panels.cpp ui/draws_panel.cpp ui/inspector.cpp ui/matrices_panel.cpp ui/picture.cpp
  ui/step_panel.cpp ui/theme.cpp ui/toolbar.cpp ui/worker.cpp)
target_link_libraries(glreel_ui PUBLIC glreel_analysis PRIVATE PkgConfig::imgui Fontconfig::Fontconfig ${CMAKE_DL_LIBS})
