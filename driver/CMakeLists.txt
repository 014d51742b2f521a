add_library(glreel_driver STATIC
  array_state.cpp buffers.cpp digests.cpp dispatch.cpp draw_vertices.cpp errors.cpp features.cpp index_range.cpp
  pixel_store.cpp programs.cpp readback.cpp state_changes.cpp target.cpp)
target_link_libraries(glreel_driver PUBLIC glreel_commands)
target_include_directories(glreel_driver SYSTEM PRIVATE ${xxhash_INCLUDE_DIRS})
# The loader picks among its clones before ThreadSanitizer can run anything.
set_source_files_properties(index_range.cpp PROPERTIES COMPILE_OPTIONS "-O3;-fno-sanitize=thread")
