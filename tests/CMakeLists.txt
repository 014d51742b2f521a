find_package(GTest REQUIRED)
pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET sdl2)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
pkg_check_modules(glew REQUIRED IMPORTED_TARGET glew)
pkg_check_modules(glut REQUIRED IMPORTED_TARGET glut)
pkg_check_modules(gles REQUIRED IMPORTED_TARGET glesv2)
pkg_check_modules(wayland REQUIRED IMPORTED_TARGET wayland-client wayland-egl)
include_directories("${PROJECT_SOURCE_DIR}")
# The tests spend their time in the programs that they run, so optimising them only slows the build.
add_compile_options(-O0 -Wno-dangling-else)

# Programs to record
function(add_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LINKS})
  set_property(DIRECTORY APPEND PROPERTY programs ${name})
endfunction()

file(GLOB scene_sources CONFIGURE_DEPENDS scenes/*.cpp)
add_program(scenes SOURCES ${scene_sources} LINKS glfw OpenGL::GL OpenGL::GLU X11::X11 Threads::Threads ${CMAKE_DL_LIBS})
target_compile_options(scenes PRIVATE -g)
add_program(with_glew SOURCES loaders/with_glfw.cpp LINKS glfw PkgConfig::glew)
target_compile_definitions(with_glew PRIVATE WITH_GLEW)
add_program(with_epoxy SOURCES loaders/with_glfw.cpp LINKS glfw PkgConfig::epoxy)
add_program(with_sdl SOURCES loaders/with_sdl.cpp LINKS PkgConfig::sdl2)
add_program(with_glut SOURCES loaders/with_glut.cpp LINKS PkgConfig::glut GL X11::X11)
add_program(with_dlopen SOURCES loaders/with_dlopen.cpp LINKS glfw ${CMAKE_DL_LIBS})
add_program(with_egl SOURCES loaders/with_egl.cpp LINKS OpenGL::EGL PkgConfig::gles PkgConfig::wayland)
add_program(presenting SOURCES loaders/presenting.cpp LINKS GL X11::X11)
add_library(screen_witness MODULE support/screen_witness.cpp)
target_link_libraries(screen_witness PRIVATE glfw X11::X11 PNG::PNG ${CMAKE_DL_LIBS})
add_library(faulty_driver MODULE support/faulty_driver.cpp)
target_link_libraries(faulty_driver PRIVATE ${CMAKE_DL_LIBS})

# The fake driver
include(every_command/fake_driver.cmake)
add_program(record_all SOURCES every_command/record_all.cpp LINKS glreel_wrappers fake_driver)

file(GLOB test_sources CONFIGURE_DEPENDS */*_test.cpp)
add_executable(glreel_tests ${test_sources} support/scratch.cpp support/inspector_window.cpp)
target_link_libraries(glreel_tests PRIVATE fake_driver glreel_report glreel_session glreel_capture X11::X11 GTest::gmock_main)
target_compile_definitions(glreel_tests PRIVATE GLREEL_CMAKE="${CMAKE_COMMAND}" GLREEL_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                GL_XML="${GL_XML}")
target_precompile_headers(glreel_tests PRIVATE ${HEAVY_HEADERS} <gmock/gmock.h>)
get_directory_property(programs programs)
add_dependencies(glreel_tests glreel gallery workloads screen_witness faulty_driver ${programs})

include(recording.cmake)

include(GoogleTest)
gtest_discover_tests(glreel_tests NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)

add_executable(workloads bench/workloads.cpp)
target_compile_options(workloads PRIVATE -O2)
target_link_libraries(workloads PRIVATE glfw OpenGL::GL)
add_library(fixed_run MODULE bench/fixed_run.cpp)
target_link_libraries(fixed_run PRIVATE ${CMAKE_DL_LIBS})

foreach(tool check_traces time_history)
  add_executable(${tool} bench/${tool}.cpp)
  target_link_libraries(${tool} PRIVATE glreel_analysis)
endforeach()
