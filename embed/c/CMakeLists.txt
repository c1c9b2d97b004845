# Builds the C library with Cargo, as the target plybound::plybound. See docs/c.md.
cmake_minimum_required(VERSION 3.20)

file(STRINGS ../../Cargo.toml version REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(plybound VERSION ${version} LANGUAGES C)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
include(cmake/rust.cmake)
include(cmake/target.cmake)

# Making the cache entry would drop a value that the parent project has set.
if(NOT DEFINED PLYBOUND_RUST_TARGET)
  set(PLYBOUND_RUST_TARGET "" CACHE STRING "Rust's name for the target; if empty, the C compiler's")
endif()
plybound_find_rust_target(rust_target)
message(STATUS "plybound: building for ${rust_target}")
plybound_write_checked_header(${rust_target} ${PROJECT_BINARY_DIR}/include/plybound.h)

set(is_desktop ON)
if(CMAKE_CROSSCOMPILING OR rust_target MATCHES "-none")
  set(is_desktop OFF)
endif()
option(PLYBOUND_SHARED "Build a shared library" "${BUILD_SHARED_LIBS}")
option(PLYBOUND_LEARNING "Searches learn which moves to try first" ON)
option(PLYBOUND_MARGINS "Games may have margins" ON)
option(PLYBOUND_PRUNING "An engine spends less on moves that look poor" ON)
option(PLYBOUND_MONTE_CARLO "Include the search by random playouts" ON)
option(PLYBOUND_TABLETOP "Include it for dice, hidden cards and more players too" ${PLYBOUND_MONTE_CARLO})
option(PLYBOUND_CONFORMANCE "Include plybound_check, which needs an operating system" ${is_desktop})

if(rust_target MATCHES "-none" AND (PLYBOUND_SHARED OR PLYBOUND_CONFORMANCE))
  message(FATAL_ERROR "plybound: ${rust_target} has no operating system. "
                      "Turn PLYBOUND_SHARED and PLYBOUND_CONFORMANCE off.")
elseif(PLYBOUND_SHARED AND NOT UNIX)
  message(FATAL_ERROR "plybound: a shared library is built only for Unix. Turn PLYBOUND_SHARED off.")
endif()
plybound_provide_rust_target(${rust_target} cargo_arguments)

foreach(feature learning margins pruning monte_carlo tabletop conformance)
  string(TOUPPER ${feature} name)
  if(PLYBOUND_${name})
    list(APPEND cargo_arguments --features ${feature})
  endif()
endforeach()

# `linkage`, `file` and `system_libraries` also fill in the installed package.
set(system_libraries "")
if(PLYBOUND_SHARED)
  set(linkage SHARED)
  set(file ${CMAKE_SHARED_LIBRARY_PREFIX}plybound_c${CMAKE_SHARED_LIBRARY_SUFFIX})
  set(soname_flag -soname,${file})
  if(APPLE)
    set(soname_flag -install_name,@rpath/${file})
  endif()
  list(APPEND cargo_arguments --crate-type cdylib -- -l c -C linker=${CMAKE_C_COMPILER}
       -C link-arg=-Wl,${soname_flag})
else()
  set(linkage STATIC)
  set(file libplybound_c.a)
  if(rust_target MATCHES "-msvc")
    set(file plybound_c.lib)
  endif()
  if(PLYBOUND_CONFORMANCE AND WIN32)
    set(system_libraries bcrypt ntdll userenv ws2_32)
  elseif(PLYBOUND_CONFORMANCE)
    set(system_libraries pthread dl m)
  endif()
endif()

# Cargo knows what is out of date, so it is always asked.
set(library ${PROJECT_BINARY_DIR}/cargo/${rust_target}/release/${file})
add_custom_target(plybound_cargo ALL
  COMMAND ${PLYBOUND_CARGO} rustc --quiet --locked --release --target ${rust_target}
          --target-dir ${PROJECT_BINARY_DIR}/cargo --no-default-features ${cargo_arguments}
  BYPRODUCTS ${library}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMENT "Building ${file} with Cargo"
  VERBATIM)

add_library(plybound::plybound ${linkage} IMPORTED GLOBAL)
add_dependencies(plybound::plybound plybound_cargo)
set_target_properties(plybound::plybound PROPERTIES
  IMPORTED_LOCATION ${library}
  INTERFACE_INCLUDE_DIRECTORIES ${PROJECT_BINARY_DIR}/include
  INTERFACE_LINK_LIBRARIES "${system_libraries}")

# Both descriptions find the files relative to themselves, so an installation can be moved.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/plybound)
configure_package_config_file(cmake/plybound-config.cmake.in plybound-config.cmake
  INSTALL_DESTINATION ${package_folder} PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(plybound-config-version.cmake COMPATIBILITY AnyNewerVersion)
file(RELATIVE_PATH headers_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM system_libraries PREPEND " -l" OUTPUT_VARIABLE system_flags)
string(JOIN "" system_flags ${system_flags})
configure_file(cmake/plybound.pc.in plybound.pc @ONLY)

install(FILES include/plybound.h TYPE INCLUDE)
install(FILES ${library} TYPE LIB)
install(FILES ${PROJECT_BINARY_DIR}/plybound.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES ${PROJECT_BINARY_DIR}/plybound-config.cmake
              ${PROJECT_BINARY_DIR}/plybound-config-version.cmake DESTINATION ${package_folder})
