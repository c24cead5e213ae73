add_executable(time_solver time_solver.c)
target_link_libraries(time_solver PRIVATE gridmill_io)
