add_library(glreel_driver STATIC array_state.cpp buffers.cpp dispatch.cpp draw_vertices.cpp features.cpp pixel_store.cpp
  programs.cpp)
target_link_libraries(glreel_driver PUBLIC glreel_commands)
set_source_files_properties(draw_vertices.cpp PROPERTIES COMPILE_OPTIONS -ftree-vectorize)
