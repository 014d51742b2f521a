# Programs for the tests of the recorder.
function(add_c_program name compiler source)
  set(source "${CMAKE_CURRENT_SOURCE_DIR}/loaders/${source}")
  add_custom_command(OUTPUT ${name} COMMAND "${compiler}" "${source}" -o ${name} ${ARGN} DEPENDS "${source}" VERBATIM)
  target_sources(recording_programs PRIVATE ${name})
endfunction()

add_custom_target(recording_programs)
add_c_program(static "${CMAKE_C_COMPILER}" out_of_reach.c -nostdlib -static)
add_c_program(static_pie "${CMAKE_C_COMPILER}" out_of_reach.c -nostdlib -static-pie)
add_c_program(static_32 "${CMAKE_C_COMPILER}" out_of_reach.c -nostdlib -static -m32)
add_c_program(narrow "${CMAKE_C_COMPILER}" out_of_reach.c -nostdlib -pie -fPIE -m32)
add_c_program(libEGL.so "${CMAKE_C_COMPILER}" own_names.c -shared -fPIC -O2 -z relro -z now)
add_c_program(liblazy.so "${CMAKE_C_COMPILER}" own_names.c -shared -fPIC -Wl,--hash-style=sysv)
add_c_program(opens_own_names "${CMAKE_C_COMPILER}" own_names.c -DHOST)
add_c_program(links_own_names "${CMAKE_C_COMPILER}" own_names.c -DHOST -DLINKED -L. -lEGL "-Wl,-rpath,$ORIGIN")
add_custom_command(OUTPUT links_own_names APPEND DEPENDS libEGL.so)
add_c_program(liboverlay.so "${CMAKE_C_COMPILER}" overlay.c -shared -fPIC)

# These need the i386 packages that scripts/test-32-bit installs, of which there are only the libraries themselves.
set(narrow_links -l:libglfw.so.3 -l:libglut.so.3.12 -l:libGL.so.1 -l:libGLU.so.1 -l:libX11.so.6)
execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -m32 "${PROJECT_BINARY_DIR}/narrow.cpp" ${narrow_links} -o /dev/null
                RESULT_VARIABLE failure OUTPUT_QUIET ERROR_QUIET)
if(NOT failure)
  add_executable(with_glut_32 loaders/with_glut.cpp)
  add_executable(scenes_32 scenes/scene.cpp scenes/drivers.cpp scenes/objects.cpp scenes/vertex_arrays.cpp)
  foreach(target with_glut_32 scenes_32)
    # Floats are then worked out as in the 64-bit programs, whose pictures these are held against.
    target_compile_options(${target} PRIVATE -m32 -msse2 -mfpmath=sse -g)
    target_link_libraries(${target} PRIVATE -m32 ${narrow_links})
    set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    add_dependencies(glreel_tests ${target})
  endforeach()
endif()

# GCC links the sanitizer as a library and clang into the program. A compiler without one leaves its tests skipped.
foreach(compiler gcc clang)
  execute_process(COMMAND ${compiler} -fsanitize=address "${CMAKE_CURRENT_SOURCE_DIR}/loaders/with_asan.c" -lglfw -lGL
                          -o /dev/null RESULT_VARIABLE failure OUTPUT_QUIET ERROR_QUIET)
  if(NOT failure)
    add_c_program(asan_${compiler} ${compiler} with_asan.c -fsanitize=address -lglfw -lGL)
    add_c_program(asan_${compiler}_options ${compiler} with_asan.c -fsanitize=address -DWITH_OWN_OPTIONS -lglfw -lGL)
  endif()
endforeach()

add_library(no_nameless_files MODULE support/no_nameless_files.cpp)
add_dependencies(glreel_tests recording_programs no_nameless_files)

# For scripts/sanitize-threads, which has no use for the other scenes.
add_executable(thread_scenes EXCLUDE_FROM_ALL scenes/scene.cpp scenes/threads.cpp)
target_link_libraries(thread_scenes PRIVATE glfw OpenGL::GL X11::X11 Threads::Threads ${CMAKE_DL_LIBS})
