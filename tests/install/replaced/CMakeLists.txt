# A user's project that builds one kernel with and without the drop-in.
cmake_minimum_required(VERSION 3.22)
project(replaced LANGUAGES CXX CUDA)
find_package(ulpine REQUIRED)

add_library(with_drop_in STATIC decay.cu ../consumer/main.cpp)
target_link_libraries(with_drop_in PRIVATE ulpine::drop_in)

add_library(without STATIC decay.cu)
