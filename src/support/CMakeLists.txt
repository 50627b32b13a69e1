ulpine_component(support)
