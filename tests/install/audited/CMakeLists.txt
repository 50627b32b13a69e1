# A user's project that audits its kernels. The test puts examples/smooth.cu beside it.
cmake_minimum_required(VERSION 3.22)
project(audited LANGUAGES CUDA)
find_package(ulpine REQUIRED)

add_library(smooth STATIC smooth.cu)
ulpine_audit(smooth OPTIONS --brief)

add_library(precise OBJECT precise.cu)
target_link_libraries(precise PRIVATE ulpine::ulpine)
ulpine_audit(precise ALL)
