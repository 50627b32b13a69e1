find_package(GTest REQUIRED)
include(GoogleTest)

# The system's own, because the modules that the tests import come from its packages.
find_program(ULPINE_PYTHON python3 HINTS /usr/bin REQUIRED)

# Adds the test PREFIX.GROUP for each class of a unittest script in the current folder.
function(ulpine_python_tests prefix script)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "GROUPS;ENVIRONMENT")
  foreach(group IN LISTS arg_GROUPS)
    add_test(NAME ${prefix}.${group}
             COMMAND ${ULPINE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${group})
    set_tests_properties(${prefix}.${group} PROPERTIES
      ENVIRONMENT "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests;${arg_ENVIRONMENT}"
      SKIP_REGULAR_EXPRESSION "OK \\(skipped=")
  endforeach()
endfunction()

ulpine_add_subdirectories()
