find_package(GTest REQUIRED)
include(GoogleTest)

ulpine_add_subdirectories()
