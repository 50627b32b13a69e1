set(examples ${PROJECT_SOURCE_DIR}/examples)

ulpine_nvcc(thrust_rates ${examples}/thrust/thrust_rates.cu -arch=sm_${ULPINE_GPU_ARCH}
            -L${ULPINE_CUDART_FOLDER})
add_custom_target(thrust_example ALL DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/thrust_rates)
add_test(NAME examples.ThrustOnTheGpu COMMAND ${CMAKE_CURRENT_BINARY_DIR}/thrust_rates)
set_tests_properties(examples.ThrustOnTheGpu PROPERTIES
  SKIP_REGULAR_EXPRESSION "cudaErrorInsufficientDriver;cudaErrorNoDevice")

# tests/nvrtc compiles the other side of the CuPy example.
add_library(cupy_example_host OBJECT ${examples}/cupy/host.cpp)
target_include_directories(cupy_example_host PRIVATE ${examples})
target_link_libraries(cupy_example_host PRIVATE ulpine::ulpine ulpine_options)
