set(glad_dir "${GENERATED_DIR}/glad")
add_custom_command(
  OUTPUT "${glad_dir}/src/gl.c" "${glad_dir}/include/glad/gl.h"
  COMMAND "${GLAD}" --quiet --reproducible --api gl:core=3.3 --extensions= --out-path "${glad_dir}" c
  VERBATIM)
add_library(sample_glad STATIC "${glad_dir}/src/gl.c")
target_include_directories(sample_glad SYSTEM PUBLIC "${glad_dir}/include")

foreach(sample primitives pyramid_and_cube robot_arm tetrahedron textured_cubes z_fighting)
  add_executable(${sample} ${sample}.cpp)
  target_include_directories(${sample} PRIVATE "${PROJECT_SOURCE_DIR}")
  # For the lines that glreel shows.
  target_compile_options(${sample} PRIVATE -g -O0)
  target_link_libraries(${sample} PRIVATE glfw glm::glm)
  if(sample STREQUAL "textured_cubes")
    target_link_libraries(${sample} PRIVATE sample_glad)
  else()
    target_link_libraries(${sample} PRIVATE OpenGL::GL OpenGL::GLU)
  endif()
endforeach()
add_subdirectory(gallery)

# These are built where their compilers are.
set(windows_samples tetrahedron_win32.exe tetrahedron_win32_i686.exe)
set(windows_processors x86_64 i686)
foreach(sample processor IN ZIP_LISTS windows_samples windows_processors)
  find_program(MINGW_${processor} ${processor}-w64-mingw32-gcc)
  if(MINGW_${processor})
    add_custom_command(
      OUTPUT ${sample}
      COMMAND "${MINGW_${processor}}" -O2 -Wall -Wextra -msse2 -mfpmath=sse
              "${CMAKE_CURRENT_SOURCE_DIR}/tetrahedron_win32.c" -o ${sample} -lopengl32 -lgdi32
      DEPENDS tetrahedron_win32.c
      VERBATIM)
    add_custom_target(windows_sample_${processor} ALL DEPENDS ${sample})
  endif()
endforeach()

find_program(FPC fpc)
if(FPC)
  add_custom_command(
    OUTPUT tetrahedron_pascal
    COMMAND "${FPC}" -v0 -l- -O2 -FE. -otetrahedron_pascal "${CMAKE_CURRENT_SOURCE_DIR}/tetrahedron.pas"
    DEPENDS tetrahedron.pas
    VERBATIM)
  add_custom_target(pascal_sample ALL DEPENDS tetrahedron_pascal)
endif()
