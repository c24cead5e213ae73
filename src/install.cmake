# What `cmake --install` and CPack deliver.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/gridmill)

install(TARGETS gridmill_shared gridmill_static EXPORT gridmill)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/gridmill TYPE INCLUDE)
install(EXPORT gridmill NAMESPACE gridmill:: FILE gridmill-targets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(gridmill-config-version.cmake COMPATIBILITY AnyNewerVersion)
file(CONFIGURE OUTPUT gridmill-config.cmake @ONLY CONTENT [[
include("${CMAKE_CURRENT_LIST_DIR}/gridmill-targets.cmake")

# Only a program that reads files needs these, so they are linked where they are found.
foreach(_gridmill_name @reading_names@)
  find_library(GRIDMILL_${_gridmill_name}_LIBRARY ${_gridmill_name})
  if(GRIDMILL_${_gridmill_name}_LIBRARY)
    set_property(TARGET gridmill::static APPEND PROPERTY
      INTERFACE_LINK_LIBRARIES "${GRIDMILL_${_gridmill_name}_LIBRARY}")
  endif()
endforeach()
]])
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gridmill-config.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/gridmill-config-version.cmake DESTINATION ${package_dir})

# Its paths are relative to itself, so that a tarball works wherever it is unpacked.
file(RELATIVE_PATH to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM reading_names PREPEND -l OUTPUT_VARIABLE reading_flags)
list(JOIN reading_flags " " reading_flags)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/gridmill.pc "\
libdir=\${pcfiledir}/..
includedir=\${libdir}/${to_include}

Name: gridmill
Description: ${PROJECT_DESCRIPTION}
Version: ${PROJECT_VERSION}
Cflags: -I\${includedir}
Libs: -L\${libdir} -lgridmill
Libs.private: ${reading_flags} -pthread -lm
")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gridmill.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(GRIDMILL_COMMAND)
  install(TARGETS gridmill)
  install(FILES ${PROJECT_SOURCE_DIR}/scripts/completion.bash RENAME gridmill
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(PROGRAMS ${PROJECT_SOURCE_DIR}/scripts/slurm-solve DESTINATION ${CMAKE_INSTALL_DATADIR}/gridmill)
  install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/data TYPE DOC)
  if(NOT CMAKE_CROSSCOMPILING)
    add_custom_command(TARGET gridmill POST_BUILD COMMAND gridmill --man > gridmill.1)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gridmill.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  endif()
endif()
