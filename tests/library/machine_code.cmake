# Disassembles a one-call kernel for each row, as nvcc builds it under several flags, and the
# kernels of bench/shapes.cu.

find_program(ULPINE_CUOBJDUMP cuobjdump REQUIRED)
set(listings "")

function(ulpine_listing name source)
  ulpine_nvcc(${name}.cubin ${source} -cubin -arch=sm_90 ${ARGN})
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/${name})
  add_custom_command(
    OUTPUT ${stem}.sass
    COMMAND ${ULPINE_CUOBJDUMP} -res-usage -sass ${stem}.cubin > ${stem}.sass
    DEPENDS ${stem}.cubin
    VERBATIM)
  set(listings ${listings} ${stem}.sass PARENT_SCOPE)
endfunction()

ulpine_listing(default probes/kernels.cu)
ulpine_listing(fast_math probes/kernels.cu --use_fast_math)
ulpine_listing(no_fmad probes/kernels.cu -fmad=false)
ulpine_listing(shapes ${PROJECT_SOURCE_DIR}/bench/shapes.cu)
add_custom_target(machine_code_listings DEPENDS ${listings})
