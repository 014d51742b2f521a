# Everything comes from the system. scripts/packages.txt names the Debian packages.
find_package(Threads REQUIRED)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL GLX)
find_package(X11 REQUIRED)
find_package(PNG REQUIRED)
find_package(Fontconfig REQUIRED)
find_package(glfw3 3.3 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(glm REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(cereal REQUIRED)

find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(libdw REQUIRED IMPORTED_TARGET libdw)

# Dear ImGui has no build system, so each distribution describes it in another way, and puts its backends elsewhere.
find_path(IMGUI_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui REQUIRED)
find_path(IMGUI_BACKENDS_DIR imgui_impl_glfw.h HINTS "${IMGUI_INCLUDE_DIR}" PATH_SUFFIXES backends NO_DEFAULT_PATH
          REQUIRED)
find_library(IMGUI_LIBRARY imgui REQUIRED)
add_library(imgui INTERFACE IMPORTED)
target_include_directories(imgui INTERFACE "${IMGUI_INCLUDE_DIR}" "${IMGUI_BACKENDS_DIR}")
target_link_libraries(imgui INTERFACE "${IMGUI_LIBRARY}")
# Debian's static library takes its font rasteriser from there.
pkg_check_modules(stb QUIET IMPORTED_TARGET stb)
if(stb_FOUND AND IMGUI_LIBRARY MATCHES "\\.a$")
  target_link_libraries(imgui INTERFACE PkgConfig::stb)
endif()

# Most of the time that a file takes to compile goes into these.
set(HEAVY_HEADERS <algorithm> <filesystem> <functional> <future> <map> <set> <unordered_map> <flatbuffers/flatbuffers.h>
                  <fmt/format.h> <glm/glm.hpp> <nlohmann/json.hpp>)

find_program(FLATC flatc REQUIRED)
find_path(FLATBUFFERS_INCLUDE_DIR flatbuffers/flatbuffers.h REQUIRED)

# The GL registry is the one that glad 2 ships.
find_program(GLAD glad REQUIRED)
cmake_path(GET GLAD PARENT_PATH glad_bin)
file(GLOB glad_packages "${glad_bin}/../lib/python3*/*-packages" "/usr/lib/python3*/*-packages")
find_file(GL_XML gl.xml PATHS ${glad_packages} PATH_SUFFIXES glad/files NO_DEFAULT_PATH REQUIRED)

# Asked at every configuring, so that it is enough to install g++-multilib and build again.
set(GLREEL_HAS_32_BITS false)
file(WRITE "${PROJECT_BINARY_DIR}/narrow.cpp" "#include <cerrno>\n#include <string>\nint main() {}\n")
execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -m32 -static-libstdc++ "${PROJECT_BINARY_DIR}/narrow.cpp" -o /dev/null
                RESULT_VARIABLE lacks_32_bits OUTPUT_QUIET ERROR_QUIET)
if(NOT lacks_32_bits)
  set(GLREEL_HAS_32_BITS true)
endif()
