file(GLOB generator_sources CONFIGURE_DEPENDS generator/*.py)
set(generated_sources
    schema/command_ids.h schema/command_names.cpp schema/command_table.cpp schema/enum_table.cpp
    schema/family_ids.h schema/state_table.cpp
    driver/gl_api.h capture/wrappers.cpp capture/hidden_extensions.cpp replay/decoders.cpp)
list(TRANSFORM generated_sources PREPEND "${GENERATED_DIR}/")
add_custom_command(
  OUTPUT "${GENERATED_DIR}/registry.stamp"
  BYPRODUCTS ${generated_sources}
  COMMAND Python3::Interpreter -B -m generator "${GL_XML}" "${GENERATED_DIR}"
  COMMAND "${CMAKE_COMMAND}" -E touch "${GENERATED_DIR}/registry.stamp"
  DEPENDS ${generator_sources} events.xml "${GL_XML}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  COMMENT "Generating wrappers, decoders and tables from gl.xml"
  VERBATIM)
add_custom_command(
  OUTPUT "${GENERATED_DIR}/schema/trace_generated.h"
  COMMAND "${FLATC}" --cpp --cpp-std c++17 --gen-object-api --gen-compare -o "${GENERATED_DIR}/schema"
          "${CMAKE_CURRENT_SOURCE_DIR}/trace.fbs"
  DEPENDS trace.fbs
  VERBATIM)
add_custom_target(generate DEPENDS "${GENERATED_DIR}/registry.stamp" "${GENERATED_DIR}/schema/trace_generated.h")

# The part that the preload library needs. It links no other library.
add_library(glreel_commands STATIC sizes.cpp state_variables.cpp "${GENERATED_DIR}/schema/command_names.cpp"
                                   "${GENERATED_DIR}/schema/state_table.cpp")
add_dependencies(glreel_commands generate)
target_include_directories(glreel_commands PUBLIC "${PROJECT_SOURCE_DIR}")
target_include_directories(glreel_commands SYSTEM PUBLIC "${GENERATED_DIR}" "${FLATBUFFERS_INCLUDE_DIR}"
                                                         "${OPENGL_INCLUDE_DIR}")

add_library(glreel_schema STATIC
  arguments.cpp call.cpp call_lookup.cpp call_printer.cpp call_stream.cpp chunk_reader.cpp columns.cpp descriptions.cpp enum_names.cpp file.cpp
  index_builder.cpp listing.cpp namespaces.cpp object_census.cpp record_queue.cpp record_writer.cpp records.cpp
  pending_file.cpp trace.cpp trace_writer.cpp
  blob_reader.cpp read_ahead.cpp
  "${GENERATED_DIR}/schema/command_table.cpp" "${GENERATED_DIR}/schema/enum_table.cpp")
target_compile_definitions(glreel_schema PUBLIC GLREEL_VERSION="${PROJECT_VERSION}")
target_link_libraries(glreel_schema PUBLIC glreel_commands fmt::fmt nlohmann_json::nlohmann_json PkgConfig::zstd
                                           PkgConfig::xxhash Threads::Threads)
