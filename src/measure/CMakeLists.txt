ulpine_component(measure ulpine_catalogue ulpine_cudart)

# Arguments and errors must come out the same whatever flags the tool is built with.
target_compile_options(ulpine_measure PRIVATE -fno-fast-math -ffp-contract=off)

# The host's routines are built once for any processor and once for those with FMA.
function(ulpine_host_routines table)
  add_library(ulpine_${table} OBJECT routines/host.cpp)
  target_link_libraries(ulpine_${table} PRIVATE ulpine_options ulpine_headers)
  target_compile_definitions(ulpine_${table} PRIVATE ULPINE_TABLE=${table})
  # The benchmark compares calls one at a time, as libm must make them.
  target_compile_options(ulpine_${table} PRIVATE -fno-tree-vectorize ${ARGN})
  target_sources(ulpine_measure PRIVATE $<TARGET_OBJECTS:ulpine_${table}>)
endfunction()
ulpine_host_routines(portable_routines)
if(ULPINE_X86_64)
  ulpine_host_routines(fma_routines -mfma)
endif()

foreach(name device survey)
  ulpine_nvcc(${name}.o routines/${name}.cu -c --threads 2
    -gencode arch=compute_${ULPINE_GPU_ARCH},code=sm_${ULPINE_GPU_ARCH}
    -gencode arch=compute_75,code=compute_75)
  target_sources(ulpine_measure PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
endforeach()
