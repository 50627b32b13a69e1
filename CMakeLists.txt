cmake_minimum_required(VERSION 3.22)
project(ulpine VERSION 0.1.0 LANGUAGES CXX)

option(ULPINE_BUILD_TOOL "Build the ulpine command" ${PROJECT_IS_TOP_LEVEL})
option(ULPINE_BUILD_TESTS "Build the tests" OFF)
option(ULPINE_STATIC "Link all but the C library into the command, to copy it elsewhere" OFF)
option(ULPINE_WERROR "Treat compiler warnings as errors" OFF)

add_library(ulpine_headers INTERFACE)
add_library(ulpine::ulpine ALIAS ulpine_headers)
target_include_directories(ulpine_headers INTERFACE
                           $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(ulpine_headers INTERFACE cxx_std_17)

if(ULPINE_BUILD_TOOL)
  include(cmake/Tool.cmake)
  include(cmake/Cuda.cmake)
  add_subdirectory(src)
  add_subdirectory(bench)
  if(ULPINE_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()
