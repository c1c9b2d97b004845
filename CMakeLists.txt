# The C library, for FetchContent and add_subdirectory. See docs/c.md.
cmake_minimum_required(VERSION 3.20)
project(plybound LANGUAGES C)
add_subdirectory(embed/c)
