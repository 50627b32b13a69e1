ulpine_component(render
  nlohmann_json::nlohmann_json
  ulpine_measure
  ulpine_model
)
