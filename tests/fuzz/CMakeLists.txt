# Built by scripts/fuzz, with clang and with sanitizers on all of the project.
if(GLREEL_FUZZERS)
  include(../every_command/fake_driver.cmake)
  # Thousands of thunks that touch no memory of glreel's, and that would drown the coverage.
  target_compile_options(fake_driver PRIVATE -O0 -g0 -fno-sanitize=all)
  set_source_files_properties(strict_arrays.cpp strict_driver.cpp
                              PROPERTIES COMPILE_OPTIONS -fno-sanitize-coverage=trace-cmp)
endif()
add_library(strict_driver STATIC random_calls.cpp strict_arrays.cpp strict_driver.cpp)
target_link_libraries(strict_driver PUBLIC fake_driver glreel_player)

foreach(fuzzer fuzz_calls fuzz_trace)
  add_executable(${fuzzer} ${fuzzer}.cpp)
  target_link_libraries(${fuzzer} PRIVATE strict_driver)
  target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
endforeach()
add_executable(make_seeds make_seeds.cpp)
target_link_libraries(make_seeds PRIVATE glreel_schema)
