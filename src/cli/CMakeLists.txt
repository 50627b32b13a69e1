find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(ulpine ${sources})
add_executable(ulpine::tool ALIAS ulpine)
set_source_files_properties(main.cpp PROPERTIES
  COMPILE_DEFINITIONS ULPINE_VERSION="${PROJECT_VERSION}"
  # Parsing arguments takes no time, and optimizing CLI11 takes much.
  COMPILE_OPTIONS -O0)
target_link_libraries(ulpine PRIVATE
  CLI11::CLI11
  ulpine_audit
  ulpine_render
  ulpine_runtime
  ulpine_support
)
