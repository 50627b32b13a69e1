# Disassembles a one-call kernel for each row, as nvcc builds it under several flags.

find_program(ULPINE_CUOBJDUMP cuobjdump REQUIRED)
set(listings "")

function(ulpine_listing name)
  ulpine_nvcc(${name}.cubin probes/kernels.cu -cubin -arch=sm_90 ${ARGN})
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/${name})
  add_custom_command(
    OUTPUT ${stem}.sass
    COMMAND ${ULPINE_CUOBJDUMP} -res-usage -sass ${stem}.cubin > ${stem}.sass
    DEPENDS ${stem}.cubin
    VERBATIM)
  set(listings ${listings} ${stem}.sass PARENT_SCOPE)
endfunction()

ulpine_listing(default)
ulpine_listing(fast_math --use_fast_math)
ulpine_listing(no_fmad -fmad=false)
add_custom_target(machine_code_listings DEPENDS ${listings})
