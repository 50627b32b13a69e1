foreach(group IN ITEMS CommandLine Packages Subproject Wheel AuditFunction)
  add_test(NAME install.${group}
           COMMAND ${ULPINE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/install_test.py ${group})
  set_tests_properties(install.${group} PROPERTIES
    ENVIRONMENT "ULPINE_BUILD=${PROJECT_BINARY_DIR};CUDACXX=${ULPINE_NVCC}"
    SKIP_REGULAR_EXPRESSION "OK \\(skipped=")
endforeach()

# Installing writes a manifest in this build folder.
set_tests_properties(install.Packages install.AuditFunction PROPERTIES RESOURCE_LOCK installation)
