add_executable(time_solver time_solver.c)
target_link_libraries(time_solver PRIVATE gridmill_commands)

add_executable(time_single time_single.c)
target_link_libraries(time_single PRIVATE gridmill_commands ${CMAKE_DL_LIBS})
add_dependencies(time_single gridmill_shared)
