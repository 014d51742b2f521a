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
  target_link_libraries(${sample} PRIVATE glfw glm::glm)
  if(sample STREQUAL "textured_cubes")
    target_link_libraries(${sample} PRIVATE sample_glad)
  else()
    target_link_libraries(${sample} PRIVATE OpenGL::GL OpenGL::GLU)
  endif()
endforeach()
