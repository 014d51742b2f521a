cmake_minimum_required(VERSION 3.22)
project(glreel VERSION 0.1.0 LANGUAGES C CXX)

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  message(FATAL_ERROR "glreel needs Linux on x86-64")
endif()

option(GLREEL_TESTS "Build the tests" OFF)
option(GLREEL_WERROR "Treat the compiler's warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${GLREEL_WERROR}>:-Werror>)
set(GENERATED_DIR "${PROJECT_BINARY_DIR}/generated")

include(cmake/dependencies.cmake)

add_subdirectory(schema)
add_subdirectory(driver)
add_subdirectory(capture)
add_subdirectory(replay)
add_subdirectory(cli)
