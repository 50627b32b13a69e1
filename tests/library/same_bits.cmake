# Builds the probe, a program that calls any row's function, with many compilers and flags.

find_program(ULPINE_GXX g++ REQUIRED)
find_program(ULPINE_CLANGXX clang++ REQUIRED)
set(probe_names "")
set(probe_files "")

function(ulpine_probe_object object compiler source)
  set(object ${CMAKE_CURRENT_BINARY_DIR}/${object})
  add_custom_command(
    OUTPUT ${object}
    COMMAND ${compiler} -std=c++17 -Wall -Wextra $<$<BOOL:${ULPINE_WERROR}>:-Werror> ${ARGN}
            -I${PROJECT_SOURCE_DIR}/include -I${PROJECT_SOURCE_DIR}/src -MD -MF ${object}.d
            -c ${CMAKE_CURRENT_SOURCE_DIR}/probes/${source} -o ${object}
    DEPENDS probes/${source}
    DEPFILE ${object}.d
    COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

# FLAGS are used to compile and to link. The linker sees the objects of LINK_FIRST first, so their
# inline functions win.
function(ulpine_probe name compiler)
  cmake_parse_arguments(PARSE_ARGV 2 probe "" "" "FLAGS;LINK_FLAGS;LINK_FIRST")
  ulpine_probe_object(${name}.o ${compiler} evaluate.cpp ${probe_FLAGS})
  list(TRANSFORM probe_LINK_FIRST PREPEND ${CMAKE_CURRENT_BINARY_DIR}/ OUTPUT_VARIABLE objects)
  list(APPEND objects ${CMAKE_CURRENT_BINARY_DIR}/${name}.o ${CMAKE_CURRENT_BINARY_DIR}/main.o)
  set(program ${CMAKE_CURRENT_BINARY_DIR}/${name})
  add_custom_command(
    OUTPUT ${program}
    COMMAND ${compiler} ${probe_FLAGS} ${probe_LINK_FLAGS} ${objects} -o ${program}
    DEPENDS ${objects}
    VERBATIM)
  set(probe_names "${probe_names} ${name}" PARENT_SCOPE)
  set(probe_files ${probe_files} ${program} PARENT_SCOPE)
endfunction()

ulpine_probe_object(main.o ${ULPINE_GXX} main.cpp -O1)

# Linking with -ffast-math also makes the process flush subnormals.
set(reckless -O3 -ffast-math -ffp-contract=fast)
foreach(family gcc clang)
  if(family STREQUAL gcc)
    set(compiler ${ULPINE_GXX})
    set(lto_linker "")
  else()
    set(compiler ${ULPINE_CLANGXX})
    set(lto_linker -fuse-ld=lld)
  endif()
  ulpine_probe(${family}_O0 ${compiler} FLAGS -O0)
  ulpine_probe(${family}_O1_native ${compiler} FLAGS -O1 -march=native)
  ulpine_probe(${family}_O2_native_constants ${compiler}
               FLAGS -O2 -march=native -ffp-contract=fast -DWITH_CONSTANTS)
  ulpine_probe(${family}_fast_math ${compiler} FLAGS ${reckless})
  ulpine_probe(${family}_fast_math_native ${compiler} FLAGS ${reckless} -march=native)
  ulpine_probe(${family}_fast_math_native_lto_constants ${compiler}
               FLAGS ${reckless} -march=native -flto -DWITH_CONSTANTS LINK_FLAGS ${lto_linker})
endforeach()

if(ULPINE_X86_64)
  ulpine_probe(clang_fast_math_software_fma ${ULPINE_CLANGXX} FLAGS ${reckless} -DULPINE_SOFTWARE_FMA)
  ulpine_probe_object(unused_fma.o ${ULPINE_GXX} evaluate.cpp -O0 -mfma -DENTRY=evaluate_unused)
  ulpine_probe(gcc_O0_beside_fma ${ULPINE_GXX} FLAGS -O0 LINK_FIRST unused_fma.o)
endif()

add_custom_target(same_bits_probes DEPENDS ${probe_files})
