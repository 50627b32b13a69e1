# A user's project. It fetches the library if it is given a repository, and else finds it.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 11)  # The target must raise it.

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(ulpine GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(ulpine)
else()
  find_package(ulpine 0.1 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE ulpine::ulpine)
