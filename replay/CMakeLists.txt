# Without a platform, so that tests can put a fake driver under it.
add_library(glreel_player STATIC
  client_memory.cpp events.cpp image.cpp inputs.cpp name_map.cpp playback.cpp player.cpp program_resources.cpp
  readback.cpp snapshot_folder.cpp stage.cpp state_changes.cpp target.cpp "${GENERATED_DIR}/replay/decoders.cpp")
target_link_libraries(glreel_player PUBLIC glreel_schema glreel_driver PNG::PNG)

add_library(glreel_replay STATIC headless_platform.cpp window_platform.cpp)
target_link_libraries(glreel_replay PUBLIC glreel_player glfw OpenGL::EGL OpenGL::GLX X11::X11)
