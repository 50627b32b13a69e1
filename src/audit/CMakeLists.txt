ulpine_component(audit ulpine_analysis ulpine_formats ulpine_rules ulpine_toolchain
                 nlohmann_json::nlohmann_json)

file(GLOB fix_sources CONFIGURE_DEPENDS fix/*.cpp)
target_sources(ulpine_audit PRIVATE ${fix_sources})
