# Programs for the tests of the recorder.
function(add_c_program name compiler source)
  set(source "${CMAKE_CURRENT_SOURCE_DIR}/loaders/${source}")
  add_custom_command(OUTPUT ${name} COMMAND "${compiler}" "${source}" -o ${name} ${ARGN} DEPENDS "${source}" VERBATIM)
  target_sources(recording_programs PRIVATE ${name})
endfunction()

add_custom_target(recording_programs)
add_c_program(static "${CMAKE_C_COMPILER}" out_of_reach.c -nostdlib -static)
add_c_program(static_pie "${CMAKE_C_COMPILER}" out_of_reach.c -nostdlib -static-pie)
add_c_program(narrow "${CMAKE_C_COMPILER}" out_of_reach.c -nostdlib -static -m32)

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
target_link_libraries(thread_scenes PRIVATE glfw OpenGL::GL Threads::Threads ${CMAKE_DL_LIBS})
