# A project of its own, which scripts/check-emulated builds for other processors.
cmake_minimum_required(VERSION 3.18)
project(gridmill_emulated C)

add_subdirectory(../.. gridmill EXCLUDE_FROM_ALL)
add_executable(digest digest.c ../support/reference.c)
target_include_directories(digest PRIVATE .. ../../src ../../include)
target_link_libraries(digest PRIVATE gridmill_static -static)
