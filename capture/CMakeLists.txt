set(wrapper_sources
  preload/answers.cpp preload/changed_bytes.cpp preload/client_arrays.cpp preload/hooks.cpp preload/known_arrays.cpp
  preload/known_state.cpp preload/lanes.cpp preload/mapping_hooks.cpp preload/payloads.cpp
  preload/persistent_mappings.cpp preload/plain_mappings.cpp preload/program_resources.cpp preload/readable.cpp
  preload/readable_mappings.cpp preload/runs.cpp preload/settings.cpp preload/shader_buffers.cpp preload/sieve.cpp
  preload/sites.cpp preload/window_system.cpp preload/writer_process.cpp
  "${GENERATED_DIR}/capture/hidden_extensions.cpp" "${GENERATED_DIR}/capture/wrappers.cpp")
set(lookup_sources preload/lookup.cpp preload/modules.cpp preload/real_functions.cpp preload/rebinding.cpp)
set(preload_sources ${lookup_sources} preload/egl.cpp preload/glx.cpp preload/unknown_commands.cpp preload/x_fonts.cpp)
# A sanitizer calls dlsym before it can run code that is built with it, such as the shared copy of an inline function.
set_source_files_properties(${lookup_sources} PROPERTIES COMPILE_OPTIONS "-fno-sanitize=all;-O2")

function(install_preload_library target folder)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME glreel LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}")
  install(TARGETS ${target} LIBRARY DESTINATION ${folder})
endfunction()

function(add_preload_library target folder)
  add_library(${target} SHARED ${preload_sources} ${ARGN})
  # A C++ runtime of its own, since old games bring an old one. It shows the program little but GL and dlsym.
  set(exports "${CMAKE_CURRENT_SOURCE_DIR}/preload/exports.map")
  target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc "LINKER:--version-script=${exports}"
                      LINKER:-Bsymbolic LINKER:--no-undefined LINKER:--gc-sections LINKER:-z,nodelete)
  set_target_properties(${target} PROPERTIES LINK_DEPENDS "${exports}")
  install_preload_library(${target} ${folder})
endfunction()

# All of the preload library that knows no window system, so that tests can put a fake driver under it.
add_library(glreel_wrappers OBJECT ${wrapper_sources})
target_link_libraries(glreel_wrappers PUBLIC glreel_driver Threads::Threads ${CMAKE_DL_LIBS})
add_preload_library(glreel_preload lib)
target_link_libraries(glreel_preload PRIVATE glreel_wrappers)

# LD_PRELOAD names lib/glreel/$PLATFORM, which the loader takes from the processor and the program.
foreach(platform x86_64 haswell xeon_phi)
  set(folder "lib/glreel/${platform}")
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}")
  file(CREATE_LINK ../../libglreel.so "${PROJECT_BINARY_DIR}/${folder}/libglreel.so" SYMBOLIC)
  install(DIRECTORY "${PROJECT_BINARY_DIR}/${folder}" DESTINATION lib/glreel)
endforeach()

if(GLREEL_HAS_32_BITS)
  set(shared_sources "")
  foreach(target glreel_commands glreel_driver)
    get_target_property(sources ${target} SOURCES)
    get_target_property(folder ${target} SOURCE_DIR)
    list(TRANSFORM sources PREPEND "${folder}/" REGEX "^[^/]")
    list(APPEND shared_sources ${sources})
  endforeach()
  add_preload_library(glreel_preload_32 lib/glreel/i686 ${wrapper_sources} ${shared_sources})
  add_dependencies(glreel_preload_32 generate)
  target_include_directories(glreel_preload_32 PRIVATE "${PROJECT_SOURCE_DIR}")
  target_include_directories(glreel_preload_32 SYSTEM PRIVATE $<TARGET_PROPERTY:glreel_driver,INCLUDE_DIRECTORIES>)
  # Old programs align their stack to four bytes. SSE moves floats without changing a NaN, and 64 bits in one piece.
  target_compile_options(glreel_preload_32 PRIVATE -m32 -msse2 -mfpmath=sse -mstackrealign -D_FILE_OFFSET_BITS=64)
  target_link_options(glreel_preload_32 PRIVATE -m32)
  set_target_properties(glreel_preload_32 PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
else()
  # An empty library, which needs no 32-bit toolchain, keeps the loader from complaining in each 32-bit process.
  file(CONFIGURE OUTPUT empty.c CONTENT "")
  add_library(glreel_preload_32 SHARED "${CMAKE_CURRENT_BINARY_DIR}/empty.c")
  target_compile_options(glreel_preload_32 PRIVATE -m32)
  target_link_options(glreel_preload_32 PRIVATE -m32 -nostdlib)
  install_preload_library(glreel_preload_32 lib/glreel/i686)
endif()

add_library(glreel_capture STATIC
  apitrace_import.cpp launcher.cpp reach.cpp trace_file.cpp writer/drain.cpp writer/symbols.cpp)
target_link_libraries(glreel_capture PUBLIC glreel_schema PkgConfig::libdw)
set_source_files_properties(launcher.cpp PROPERTIES COMPILE_DEFINITIONS GLREEL_HAS_32_BITS=${GLREEL_HAS_32_BITS})

add_executable(glreel-writer writer/main.cpp)
target_link_libraries(glreel-writer PRIVATE glreel_capture)
set_target_properties(glreel-writer PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec")

# The programs and libraries find each other by these relative paths, so an installation can be moved.
install(TARGETS glreel-writer RUNTIME DESTINATION libexec)
