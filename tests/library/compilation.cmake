# What must compile, and what must not.

set(include_folder ${PROJECT_SOURCE_DIR}/include)
set(gcc_check ${ULPINE_GXX} -fsyntax-only -x c++)
set(clang_check ${ULPINE_CLANGXX} -fsyntax-only -x c++)
set(nvcc_check ${ULPINE_NVCC} -ptx -o /dev/null -x cu)
set(strict -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wdouble-promotion -Werror)

# With -nostdinc, because NVRTC has no standard headers.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${include_folder} ${include_folder}/*.hpp)
foreach(header IN LISTS headers)
  foreach(family gcc clang)
    add_test(NAME HeaderAlone.${family}/${header}
             COMMAND ${${family}_check} -std=c++17 ${strict} -nostdinc -I${include_folder}
                     -include ${include_folder}/${header} /dev/null)
  endforeach()
  if(header MATCHES "^ulpine/[^/]*$")
    add_test(NAME HeaderAlone.nvcc/${header}
             COMMAND ${nvcc_check} -std=c++17 --Werror=all-warnings -I${include_folder}
                     -include ${include_folder}/${header} /dev/null)
  endif()
endforeach()

foreach(family gcc clang nvcc)
  set(compile ${${family}_check} -std=c++17 -I${include_folder}
              ${CMAKE_CURRENT_SOURCE_DIR}/probes/mixed_arguments.cpp)
  add_test(NAME MixedArguments.${family}/same_types_compile
           COMMAND ${compile} -DFIRST=float -DSECOND=float)
  add_test(NAME MixedArguments.${family}/float_double
           COMMAND ${compile} -DFIRST=float -DSECOND=double)
  add_test(NAME MixedArguments.${family}/double_float
           COMMAND ${compile} -DFIRST=double -DSECOND=float)
  set_tests_properties(MixedArguments.${family}/float_double MixedArguments.${family}/double_float
                       PROPERTIES PASS_REGULAR_EXPRESSION "error[^\n]*float[^\n]*double")
endforeach()
