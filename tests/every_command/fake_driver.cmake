add_custom_command(
  OUTPUT "${GENERATED_DIR}/fakes.cpp"
  COMMAND "${CMAKE_COMMAND}" -E env "PYTHONPATH=${PROJECT_SOURCE_DIR}/schema" "${Python3_EXECUTABLE}" -B
          "${CMAKE_CURRENT_LIST_DIR}/list_commands.py" "${GL_XML}"
          "${PROJECT_SOURCE_DIR}/schema/events.xml" "${GENERATED_DIR}/fakes.cpp"
  DEPENDS "${CMAKE_CURRENT_LIST_DIR}/list_commands.py" "${GL_XML}"
  VERBATIM)
add_library(fake_driver STATIC "${CMAKE_CURRENT_LIST_DIR}/fake_driver.cpp" "${GENERATED_DIR}/fakes.cpp")
target_link_libraries(fake_driver PUBLIC glreel_schema glreel_driver)
