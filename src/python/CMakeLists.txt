# The Python package. It is laid out in BUILD/python, where the tests and benchmarks import it.
set(package ${PROJECT_BINARY_DIR}/python/gridmill)

file(GLOB core_sources CONFIGURE_DEPENDS core/*.c)
Python_add_library(gridmill_python MODULE ${core_sources})
# A free-threaded Python has no limited API, so its module and its wheel are for that version alone.
if(Python_SOABI MATCHES "^cpython-[0-9]+t")
  set(suffix .${Python_SOABI}.so)
else()
  set(suffix .abi3.so)
  target_compile_definitions(gridmill_python PRIVATE Py_LIMITED_API=0x030B0000)
endif()
target_link_libraries(gridmill_python PRIVATE gridmill_static)
# The library's functions stay private, lest they meet those of another copy in the process.
target_link_options(gridmill_python PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(gridmill_python PROPERTIES
  OUTPUT_NAME _core SUFFIX ${suffix} LIBRARY_OUTPUT_DIRECTORY ${package})

file(MAKE_DIRECTORY ${package}/bin)
file(CREATE_LINK ${PROJECT_BINARY_DIR}/gridmill ${package}/bin/gridmill SYMBOLIC)
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/gridmill gridmill/*.py*)
foreach(module IN LISTS modules)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/gridmill/${module} ${package}/${module} SYMBOLIC)
endforeach()

if(SKBUILD)
  install(TARGETS gridmill_python DESTINATION gridmill COMPONENT wheel)
  # One copy of the command is for the PATH, and `python -m gridmill` finds the other without one.
  install(TARGETS gridmill DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT wheel)
  install(TARGETS gridmill DESTINATION gridmill/bin COMPONENT wheel)
endif()
