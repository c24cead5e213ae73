find_library(CMOCKA_LIBRARY cmocka REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(gridmill_test_support STATIC ${support_sources})
target_include_directories(gridmill_test_support PUBLIC .)
target_link_libraries(gridmill_test_support PUBLIC gridmill_commands ${CMOCKA_LIBRARY})

file(GLOB unit_tests CONFIGURE_DEPENDS unit/*.c)
foreach(source IN LISTS unit_tests)
  get_filename_component(name ${source} NAME_WE)
  add_executable(test_${name} ${source})
  target_link_libraries(test_${name} PRIVATE gridmill_test_support)
  add_test(NAME unit.${name} COMMAND test_${name})
  set_tests_properties(unit.${name} PROPERTIES
    TIMEOUT 300
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    ENVIRONMENT GRIDMILL_BUILD=${PROJECT_BINARY_DIR})
endforeach()
# CTest lets a skip pattern hide a failure, so this one matches nothing but the skip's own message.
set_tests_properties(unit.techniques PROPERTIES SKIP_REGULAR_EXPRESSION "corpora are absent")

# CTest calls a file passed if only some of its tests are skipped, so those are listed at the end.
file(WRITE ${PROJECT_BINARY_DIR}/CTestCustom.cmake
  "set(CTEST_CUSTOM_POST_TEST [[\"${CMAKE_COMMAND}\" -P \"${CMAKE_CURRENT_SOURCE_DIR}/list-skipped.cmake\"]])\n")

# The kernel at 32 lanes, in whatever instructions this machine has.
target_sources(test_lanes PRIVATE ../src/solver/lanes/kernel.c)
set_source_files_properties(../src/solver/lanes/kernel.c PROPERTIES
  COMPILE_DEFINITIONS "ISA=wide;LANES=32" COMPILE_OPTIONS "-Wno-psabi;-O1")

add_executable(example_read ../docs/examples/read.c)
target_link_libraries(example_read PRIVATE gridmill_shared)

add_executable(digest emulated/digest.c)
target_link_libraries(digest PRIVATE gridmill_test_support)

file(GLOB pytests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.py)
foreach(source IN LISTS pytests)
  string(REGEX REPLACE "/test_(.*)\\.py" ".\\1" name ${source})
  add_test(NAME ${name} COMMAND ${Python_EXECUTABLE} -B -m pytest -q -rs -p no:cacheprovider
    ${CMAKE_CURRENT_SOURCE_DIR}/${source})
  set_tests_properties(${name} PROPERTIES
    TIMEOUT 300
    ENVIRONMENT "GRIDMILL_BUILD=${PROJECT_BINARY_DIR};GRIDMILL_SANITIZE=${GRIDMILL_SANITIZE};PYTHONPATH=${PROJECT_BINARY_DIR}/python"
    SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in [^\n]*\n$")
endforeach()

if(GRIDMILL_SANITIZE MATCHES fuzzer)
  add_executable(fuzz_reader fuzz/reader.c)
  target_link_options(fuzz_reader PRIVATE -fsanitize=fuzzer)
else()
  add_library(fuzz_reader OBJECT fuzz/reader.c) # so that it keeps compiling
endif()
target_link_libraries(fuzz_reader PRIVATE gridmill_test_support)
