# A user's project: with -DFROM_GIT=URL it fetches gridmill, and otherwise finds it installed.
cmake_minimum_required(VERSION 3.18)
project(consumer C)

if(FROM_GIT)
  include(FetchContent)
  FetchContent_Declare(gridmill GIT_REPOSITORY ${FROM_GIT} GIT_TAG ${GIT_TAG})
  FetchContent_MakeAvailable(gridmill)
else()
  find_package(gridmill 1.0 REQUIRED)
endif()

add_executable(shared solve.c)
target_link_libraries(shared gridmill::gridmill)
add_executable(static solve.c)
target_link_libraries(static gridmill::static)
