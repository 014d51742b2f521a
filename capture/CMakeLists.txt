# All of the preload library that knows no window system, so that tests can put a fake driver under it.
add_library(glreel_wrappers OBJECT
  preload/answers.cpp preload/changed_bytes.cpp preload/client_arrays.cpp preload/hooks.cpp preload/known_arrays.cpp
  preload/known_state.cpp preload/lanes.cpp preload/mapping_hooks.cpp preload/payloads.cpp
  preload/persistent_mappings.cpp preload/plain_mappings.cpp preload/program_resources.cpp preload/readable.cpp
  preload/runs.cpp preload/settings.cpp preload/shader_buffers.cpp preload/sieve.cpp preload/sites.cpp
  preload/window_system.cpp preload/writer_process.cpp
  "${GENERATED_DIR}/capture/hidden_extensions.cpp" "${GENERATED_DIR}/capture/wrappers.cpp")
target_link_libraries(glreel_wrappers PUBLIC glreel_driver Threads::Threads ${CMAKE_DL_LIBS})

add_library(glreel_preload SHARED
  preload/egl.cpp preload/glx.cpp preload/lookup.cpp preload/real_functions.cpp preload/unknown_commands.cpp
  preload/x_fonts.cpp)
target_link_libraries(glreel_preload PRIVATE glreel_wrappers)
# A sanitizer calls dlsym before it can run code that is built with it, such as the shared copy of an inline function.
set_source_files_properties(preload/lookup.cpp preload/real_functions.cpp
                            PROPERTIES COMPILE_OPTIONS "-fno-sanitize=all;-O2")
# A C++ runtime of its own, since old games bring an old one. It shows the program little but GL and dlsym.
set(exports "${CMAKE_CURRENT_SOURCE_DIR}/preload/exports.map")
target_link_options(glreel_preload PRIVATE -static-libstdc++ -static-libgcc
  "LINKER:--version-script=${exports}" LINKER:-Bsymbolic LINKER:--no-undefined LINKER:--gc-sections LINKER:-z,nodelete)
set_target_properties(glreel_preload PROPERTIES OUTPUT_NAME glreel LINK_DEPENDS "${exports}"
                                                LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

add_library(glreel_capture STATIC
  apitrace_import.cpp launcher.cpp reach.cpp trace_file.cpp writer/drain.cpp writer/symbols.cpp)
target_link_libraries(glreel_capture PUBLIC glreel_schema PkgConfig::libdw)

add_executable(glreel-writer writer/main.cpp)
target_link_libraries(glreel-writer PRIVATE glreel_capture)
set_target_properties(glreel-writer PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec")

# The three find each other by these relative paths, so an installation can be moved.
install(TARGETS glreel_preload LIBRARY DESTINATION lib)
install(TARGETS glreel-writer RUNTIME DESTINATION libexec)
