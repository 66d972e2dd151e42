# A toolchain of the Clang within Zig, which PyPI has for every system. compiler.py sets the
# variables. With a target named, Zig builds for any processor of that kind, not only for this one.
file(TO_CMAKE_PATH "$ENV{FIFTYTWO_ZIG}" zig)
set(CMAKE_CXX_COMPILER "${zig}" c++ -target $ENV{FIFTYTWO_ZIG_TARGET})

# Zig is its own archiver, and we have no resources for it to compile.
set(CMAKE_AR "${zig}" CACHE FILEPATH "")
set(CMAKE_RC_COMPILER "${zig}")
set(CMAKE_CXX_CREATE_STATIC_LIBRARY "<CMAKE_AR> ar rcs <TARGET> <OBJECTS>")

# Zig compiles this as it links.
add_link_options("${CMAKE_CURRENT_LIST_DIR}/cpu_model.cpp")

# CMake's own trials need not link, and Zig has neither of these two features.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
