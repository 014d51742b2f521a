# Without a platform, so that tests can put a fake driver under it.
add_library(glreel_player STATIC
  accumulation.cpp client_memory.cpp color_buffers.cpp context_versions.cpp events.cpp inputs.cpp name_map.cpp
  playback.cpp player.cpp png.cpp program_binaries.cpp program_resources.cpp snapshot_folder.cpp
  srgb.cpp stage.cpp stand_in.cpp swap_chain.cpp targets.cpp verifier.cpp
  batch/attribute_calls.cpp batch/buffer_ring.cpp batch/converter.cpp batch/drawer.cpp batch/feed.cpp
  batch/probe.cpp batch/runner.cpp batch/vertex_pattern.cpp
  guard/array_sources.cpp guard/draw_guard.cpp guard/list_guard.cpp guard/list_nesting.cpp
  profile/chrome_trace.cpp profile/draw_timer.cpp profile/profile.cpp
  seek/bindings.cpp seek/fills.cpp seek/image_flow.cpp seek/object_uses.cpp
  seek/prelude.cpp seek/route.cpp seek/seeker.cpp seek/skimmer.cpp seek/state_effects.cpp seek/state_log.cpp
  seek/trim.cpp
  "${GENERATED_DIR}/replay/decoders.cpp")
target_link_libraries(glreel_player PUBLIC glreel_schema glreel_driver PNG::PNG)

add_library(glreel_replay STATIC devices.cpp headless_platform.cpp window_platform.cpp)
target_link_libraries(glreel_replay PUBLIC glreel_player glfw OpenGL::EGL OpenGL::GLX X11::X11)
