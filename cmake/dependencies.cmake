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
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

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
