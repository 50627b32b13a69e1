find_package(GTest REQUIRED)
include(GoogleTest)

# The system's own, because the modules that the tests import come from its packages.
find_program(ULPINE_PYTHON python3 HINTS /usr/bin REQUIRED)

ulpine_add_subdirectories()
