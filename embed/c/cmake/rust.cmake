# Finds Cargo, and a target's core library.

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
    message(FATAL_ERROR "plybound: run `rustup target add ${target}` in ${PROJECT_SOURCE_DIR}, "
                        "or name another target in PLYBOUND_RUST_TARGET.")
  endif()
  set(${result} --config ${config} PARENT_SCOPE)
endfunction()
