file(GLOB analysis_sources CONFIGURE_DEPENDS analysis/*.cpp analysis/*/*.cpp)
add_library(glreel_analysis STATIC ${analysis_sources})
target_link_libraries(glreel_analysis PUBLIC glreel_replay glm::glm)
target_precompile_headers(glreel_analysis PRIVATE ${HEAVY_HEADERS})

file(GLOB diagnosis_sources CONFIGURE_DEPENDS diagnosis/*.cpp)
file(GLOB kind_sources CONFIGURE_DEPENDS diagnosis/kinds/*.cpp)
add_library(glreel_diagnosis STATIC ${diagnosis_sources} ${kind_sources})
target_link_libraries(glreel_diagnosis PUBLIC glreel_analysis)
target_precompile_headers(glreel_diagnosis PRIVATE ${HEAVY_HEADERS} analysis/frame_facts.h)

file(GLOB report_sources CONFIGURE_DEPENDS report/*.cpp illustration/*.cpp)
add_library(glreel_report STATIC ${report_sources})
target_link_libraries(glreel_report PUBLIC glreel_diagnosis)
target_precompile_headers(glreel_report REUSE_FROM glreel_diagnosis)

file(GLOB session_sources CONFIGURE_DEPENDS session/*.cpp)
add_library(glreel_session STATIC ${session_sources})
target_link_libraries(glreel_session PUBLIC glreel_analysis PRIVATE cereal::cereal)

file(GLOB server_sources CONFIGURE_DEPENDS server/*.cpp)
add_library(glreel_server STATIC ${server_sources})
target_link_libraries(glreel_server PUBLIC glreel_report glreel_session)
target_precompile_headers(glreel_server REUSE_FROM glreel_diagnosis)

file(GLOB ui_sources CONFIGURE_DEPENDS ui/*.cpp ui/*/*.cpp)
add_library(glreel_ui STATIC ${ui_sources})
target_precompile_headers(glreel_ui PRIVATE <fmt/format.h> <glm/glm.hpp> <imgui.h> <set> session/worker.h)
target_link_libraries(glreel_ui PUBLIC glreel_session PRIVATE imgui Fontconfig::Fontconfig ${CMAKE_DL_LIBS})
