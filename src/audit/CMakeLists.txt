ulpine_component(audit ulpine_analysis ulpine_formats ulpine_rules ulpine_toolchain
                 nlohmann_json::nlohmann_json)
