# A project that uses plybound: an installed one, or else the one at PLYBOUND_REPOSITORY.
cmake_minimum_required(VERSION 3.20)
project(kayles LANGUAGES C)

if(PLYBOUND_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(plybound GIT_REPOSITORY ${PLYBOUND_REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(plybound)
else()
  find_package(plybound 0.1 REQUIRED)
endif()

add_executable(kayles kayles.c)
target_link_libraries(kayles PRIVATE plybound::plybound)

# The files in toolchains/ name a board.
if(BOARD)
  target_sources(kayles PRIVATE ${BOARD}.c)
  target_link_options(kayles PRIVATE -nostdlib -T${PROJECT_SOURCE_DIR}/${BOARD}.ld
                      LINKER:--gc-sections,-z,noexecstack)
else()
  target_sources(kayles PRIVATE host.c)
endif()
