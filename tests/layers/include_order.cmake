# Data flows one way through the tool. Each folder below SOURCES may include only its own headers,
# those of support/, and those of the folders listed here.
cmake_minimum_required(VERSION 3.22)

set(support_uses "")
set(model_uses "")
set(formats_uses model)
set(source_uses model)
set(toolchain_uses model)
set(analysis_uses model source)
set(rules_uses model source analysis)
set(audit_uses model formats source toolchain analysis rules)
set(catalogue_uses "")
set(measure_uses catalogue)
set(inject_uses "")
set(runtime_uses model formats source toolchain analysis inject)
set(drop_in_uses model formats toolchain)
set(render_uses model catalogue measure)
set(cli_uses model toolchain rules audit catalogue measure runtime drop_in render)

# These start no process, open no file and print nothing.
set(pure_folders model formats analysis rules render)
set(impure_headers support/files.hpp support/process.hpp support/progress.hpp
                   cstdio fstream iostream unistd.h)

file(GLOB_RECURSE files RELATIVE ${SOURCES} ${SOURCES}/*.?pp ${SOURCES}/*.cu ${SOURCES}/*.cuh)
if(NOT files)
  message(FATAL_ERROR "${SOURCES} holds no sources")
endif()
foreach(file IN LISTS files)
  string(REGEX MATCH "^[^/]+" folder ${file})
  if(NOT DEFINED ${folder}_uses)
    message(SEND_ERROR "${folder}/ has no place in ${CMAKE_CURRENT_LIST_FILE}")
  endif()
  set(allowed ${folder} support ulpine ${${folder}_uses})
  file(STRINGS ${SOURCES}/${file} includes REGEX "^#include ")
  foreach(include IN LISTS includes)
    string(REGEX MATCH "([<\"])(([^/>\"]*)[^>\"]*)" _ "${include}")
    if((CMAKE_MATCH_1 STREQUAL "\"" AND NOT CMAKE_MATCH_3 IN_LIST allowed) OR
       (folder IN_LIST pure_folders AND CMAKE_MATCH_2 IN_LIST impure_headers))
      message(SEND_ERROR "${file} may not include ${CMAKE_MATCH_2}")
    endif()
  endforeach()
endforeach()
