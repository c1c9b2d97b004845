# Finds Cargo, and the Rust target that matches the C compiler.

foreach(tool cargo rustc)
  string(TOUPPER ${tool} name)
  find_program(PLYBOUND_${name} ${tool} HINTS $ENV{CARGO_HOME}/bin $ENV{HOME}/.cargo/bin
               NO_CMAKE_FIND_ROOT_PATH)
  if(NOT PLYBOUND_${name})
    message(FATAL_ERROR "plybound: ${tool} was not found. Install Rust, or set PLYBOUND_${name}.")
  endif()
endforeach()

# In the source folder, where rustup picks the pinned compiler.
function(plybound_ask_rustc result)
  execute_process(COMMAND ${PLYBOUND_RUSTC} ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    OUTPUT_VARIABLE output OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(${result} "${output}" PARENT_SCOPE)
endfunction()

function(plybound_find_rust_target result)
  if(PLYBOUND_RUST_TARGET)
    set(target ${PLYBOUND_RUST_TARGET})
  elseif(NOT CMAKE_CROSSCOMPILING)
    plybound_ask_rustc(target --print host-tuple)
  else()
    # The processor may be named in CMAKE_C_FLAGS, which try_compile takes, or by add_compile_options.
    get_directory_property(options COMPILE_OPTIONS)
    list(FILTER options INCLUDE REGEX "^-m")
    set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
    try_compile(PLYBOUND_PROBE ${PROJECT_BINARY_DIR}/probe ${PROJECT_SOURCE_DIR}/cmake/target.c
                COMPILE_DEFINITIONS ${options} OUTPUT_VARIABLE output)
    if(NOT output MATCHES "rust-target=([a-z0-9_.-]+)")
      message(FATAL_ERROR "plybound: cannot tell the Rust target from the C compiler. Name the "
        "processor in CMAKE_C_FLAGS, or set PLYBOUND_RUST_TARGET to one of `rustc --print target-list`.")
    endif()
    set(target ${CMAKE_MATCH_1})
  endif()
  set(${result} ${target} PARENT_SCOPE)
endfunction()

# Gives the arguments that Cargo needs to find the target's `core`: none, if rustup has installed it.
function(plybound_provide_rust_target target result)
  set(${result} "" PARENT_SCOPE)
  plybound_ask_rustc(libraries --print target-libdir --target ${target})
  if(EXISTS "${libraries}")
    return()
  endif()
  set(failure TRUE)
  if(target MATCHES "-none")
    message(STATUS "plybound: ${target} is not installed, so its core library is built from source")
    execute_process(COMMAND ${PROJECT_SOURCE_DIR}/../sysroot ${target}
      OUTPUT_VARIABLE config OUTPUT_STRIP_TRAILING_WHITESPACE RESULT_VARIABLE failure)
  endif()
  if(failure)
    message(FATAL_ERROR "plybound: run `rustup target add ${target}` in ${PROJECT_SOURCE_DIR}.")
  endif()
  set(${result} --config ${config} PARENT_SCOPE)
endfunction()
