cmake_minimum_required(VERSION 3.21)
project(fiftytwo LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
option(FIFTYTWO_WERROR "Treat compiler warnings as errors" OFF)
set(FIFTYTWO_SANITIZE "" CACHE STRING "Sanitizers to build with, as -fsanitize lists them")

if(MSVC)
  message(FATAL_ERROR "The kernel needs GCC or Clang, for their vector types. See docs/installing.md.")
endif()

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

# Builds every source in kernel/<folder> into the extension module <name> of <package>.
function(add_kernel name folder package)
  file(GLOB sources CONFIGURE_DEPENDS kernel/${folder}/*.cpp)
  nanobind_add_module(${name} NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})
  # Fused arithmetic would make a plan's tables, and so its deals, differ between processors.
  target_compile_options(${name} PRIVATE -ffp-contract=off)
  target_compile_options(${name} PRIVATE -Wall -Wextra $<$<BOOL:${FIFTYTWO_WERROR}>:-Werror>)
  if(FIFTYTWO_SANITIZE)
    target_compile_options(${name} PRIVATE -O1 -fsanitize=${FIFTYTWO_SANITIZE} -fno-sanitize-recover=all)
    target_link_options(${name} PRIVATE -fsanitize=${FIFTYTWO_SANITIZE})
  endif()
  install(TARGETS ${name} LIBRARY DESTINATION ${package})
endfunction()

add_kernel(_dealing dealing fiftytwo/bridge/engine)
add_kernel(_double_dummy double_dummy fiftytwo/bridge/solver)
add_kernel(_search freecell fiftytwo/freecell/solver)
