cmake_minimum_required(VERSION 3.21)
project(fiftytwo LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
option(FIFTYTWO_WERROR "Treat compiler warnings as errors" OFF)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

# Builds every source in kernel/<folder> into the extension module <name> of <package>.
function(add_kernel name folder package)
  file(GLOB sources CONFIGURE_DEPENDS kernel/${folder}/*.cpp)
  if(NOT sources)
    return()
  endif()
  nanobind_add_module(${name} NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})
  if(NOT MSVC)
    # Fused arithmetic would make a plan's tables, and so its deals, differ between processors.
    target_compile_options(${name} PRIVATE -ffp-contract=off)
    target_compile_options(${name} PRIVATE -Wall -Wextra $<$<BOOL:${FIFTYTWO_WERROR}>:-Werror>)
  endif()
  install(TARGETS ${name} LIBRARY DESTINATION ${package})
endfunction()

add_kernel(_dealing dealing fiftytwo/bridge/dealing)
add_kernel(_search freecell fiftytwo/freecell)
