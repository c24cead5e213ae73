# Sets `variable` to the C files in these folders.
function(sources_in variable)
  list(TRANSFORM ARGN APPEND "/*.c")
  file(GLOB found CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

# The library: api and all below it.
sources_in(core_sources
  api dataset io parse parse/detect parse/fpuzzles parse/syntax
  generate generate/mining generate/variants analysis rating rating/strength lab encode count
  solver solver/general solver/variant solver/variant/checks
  canon magic threads words grid grid/rules base)
add_library(gridmill_core OBJECT ${core_sources})
set(library_objects $<TARGET_OBJECTS:gridmill_core>)

# Fused multiplications would round differently, and change the guesses from one processor to another.
set_source_files_properties(solver/variant/checks/relaxation.c PROPERTIES
  COMPILE_OPTIONS -ffp-contract=off)

# What reading files needs. A program that reads none links the static library without these.
# `reading_names` has them as the linker's -l takes them, for the files that are installed.
set(reading_libraries ${CMAKE_DL_LIBS})
set(reading_names ${CMAKE_DL_LIBS})

find_package(ZLIB QUIET)
find_path(ISAL_INCLUDE_DIR isa-l/igzip_lib.h)
find_library(ISAL_LIBRARY isal)
if(GRIDMILL_ISAL AND ISAL_INCLUDE_DIR AND ISAL_LIBRARY)
  target_sources(gridmill_core PRIVATE io/codec/isal.c)
  target_include_directories(gridmill_core SYSTEM PRIVATE ${ISAL_INCLUDE_DIR})
  list(APPEND reading_libraries ${ISAL_LIBRARY})
  list(APPEND reading_names isal)
elseif(ZLIB_FOUND)
  target_sources(gridmill_core PRIVATE io/codec/zlib.c)
  target_include_directories(gridmill_core SYSTEM PRIVATE ${ZLIB_INCLUDE_DIRS})
  list(APPEND reading_libraries ${ZLIB_LIBRARIES})
  list(APPEND reading_names z)
else()
  target_sources(gridmill_core PRIVATE io/codec/absent.c)
endif()

# Only its header is needed here: libarchive is loaded when an input calls for it.
find_path(LIBARCHIVE_INCLUDE_DIR archive_entry.h)
if(GRIDMILL_LIBARCHIVE AND LIBARCHIVE_INCLUDE_DIR)
  target_sources(gridmill_core PRIVATE io/archive/libarchive.c)
  target_include_directories(gridmill_core SYSTEM PRIVATE ${LIBARCHIVE_INCLUDE_DIR})
else()
  target_sources(gridmill_core PRIVATE io/archive/absent.c)
endif()

# The vector code, for one instruction set.
function(add_kernel name lanes)
  add_library(gridmill_${name} OBJECT "${PROJECT_SOURCE_DIR}/src/solver/lanes/kernel.c"
    "${PROJECT_SOURCE_DIR}/src/solver/variant/kernel/search.c"
    "${PROJECT_SOURCE_DIR}/src/rating/probe/sweep.c")
  target_compile_definitions(gridmill_${name} PRIVATE ISA=${name} LANES=${lanes})
  target_compile_options(gridmill_${name} PRIVATE ${ARGN})
  set(library_objects ${library_objects} $<TARGET_OBJECTS:gridmill_${name}> PARENT_SCOPE)
endfunction()

add_kernel(baseline 8)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  add_kernel(avx2 16 -mavx2 -mbmi -mbmi2 -mpopcnt)
  add_kernel(avx512 32 -mavx512bw -mavx512vl -mbmi -mbmi2 -mpopcnt)
endif()

foreach(kind static shared)
  string(TOUPPER ${kind} type)
  add_library(gridmill_${kind} ${type} ${library_objects})
  target_include_directories(gridmill_${kind} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(gridmill_${kind} PRIVATE "$<BUILD_INTERFACE:${reading_libraries}>" pthread m)
endforeach()
set_target_properties(gridmill_static PROPERTIES OUTPUT_NAME gridmill EXPORT_NAME static)
set_target_properties(gridmill_shared PROPERTIES
  OUTPUT_NAME gridmill EXPORT_NAME gridmill VERSION ${PROJECT_VERSION} SOVERSION 1)
add_library(gridmill::static ALIAS gridmill_static)
add_library(gridmill::gridmill ALIAS gridmill_shared)

if(NOT GRIDMILL_COMMAND)
  include(install.cmake)
  return()
endif()

# The command: everything above the library.
find_package(OpenMP REQUIRED)
find_package(ZLIB REQUIRED)

sources_in(command_sources commands commands/* pipeline table table/page output)
add_library(gridmill_commands STATIC ${command_sources})
target_link_libraries(gridmill_commands PUBLIC gridmill_static ZLIB::ZLIB OpenMP::OpenMP_C m ${CMAKE_DL_LIBS})

find_path(NETTLE_INCLUDE_DIR nettle/sha2.h)
find_library(NETTLE_LIBRARY nettle)
if(NETTLE_INCLUDE_DIR AND NETTLE_LIBRARY)
  target_sources(gridmill_commands PRIVATE commands/run/hash/nettle.c)
  target_include_directories(gridmill_commands SYSTEM PRIVATE ${NETTLE_INCLUDE_DIR})
  target_link_libraries(gridmill_commands PUBLIC ${NETTLE_LIBRARY})
else()
  target_sources(gridmill_commands PRIVATE commands/run/hash/crc32.c)
endif()

sources_in(cli_sources cli)
add_executable(gridmill ${cli_sources})
target_link_libraries(gridmill PRIVATE gridmill_commands rt)

include(install.cmake)
