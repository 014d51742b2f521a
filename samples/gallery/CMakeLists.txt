add_executable(gallery
  # The toolkit.
  fixed_painter.cpp glsl_painter.cpp main.cpp mesh.cpp stage.cpp target.cpp
  # The scenes.
  depth_clear.cpp depth_state.cpp depth_test.cpp gl_error.cpp matrices.cpp presenting.cpp primitives.cpp
  projection.cpp shading.cpp transparency.cpp winding.cpp z_fighting.cpp)
target_include_directories(gallery PRIVATE "${PROJECT_SOURCE_DIR}")
# For the lines that glreel shows.
target_compile_options(gallery PRIVATE -g -O0)
target_link_libraries(gallery PRIVATE glfw glm::glm OpenGL::GL OpenGL::GLU X11::X11)
