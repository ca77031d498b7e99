# Builds the libraries for a game that has Stance as a subproject, by add_subdirectory or
# FetchContent: stance::stance, and stance::debug for the tools. The Makefile builds all the rest.
cmake_minimum_required(VERSION 3.16)

file(STRINGS src/include/stance.h version REGEX "define STANCE_VERSION \"")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(stance VERSION ${version} LANGUAGES C)

option(STANCE_PRIVATE_LUA "Give Stance a Lua of its own, which cannot clash with the game's" ON)
set(STANCE_LUA_SOURCE "" CACHE PATH "Lua 5.4's source, to build in place of the system's")

function(stance_set_flags target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden
    POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  else()
    # A game's -ffast-math would drop the checks for NaN. Without contraction, a sum of products is
    # the same number with and without FMA.
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off)
  endif()
endfunction()

# stance_glob(VARIABLE PATTERN...): the folders are searched to any depth.
macro(stance_glob variable)
  file(GLOB_RECURSE ${variable} CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" ${ARGN})
endmacro()

include(mk/stance_lua.cmake)

stance_glob(platform_sources src/platform/*.c)
if(NOT WIN32)
  set_source_files_properties(${platform_sources} PROPERTIES COMPILE_DEFINITIONS _DEFAULT_SOURCE=)
endif()

# ---- stance::stance

stance_glob(sources src/base/*.c src/core/*.c lua_bindings/*.c src/host/*.c src/platform/system_*.c)
# These end the program when memory runs out, which the library must never do.
list(REMOVE_ITEM sources src/base/append.c src/base/seconds.c src/base/string_table.c)

add_library(stance_library ${sources})
add_library(stance::stance ALIAS stance_library)
stance_set_flags(stance_library)
set_target_properties(stance_library PROPERTIES
  OUTPUT_NAME stance VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_include_directories(stance_library PUBLIC src/include)
target_include_directories(stance_library BEFORE PRIVATE
  src/base src/platform src/core lua_bindings src/host)
stance_link_lua(stance_library)
if(NOT MSVC)
  target_link_libraries(stance_library PUBLIC m)
endif()
if(WIN32 AND BUILD_SHARED_LIBS)
  target_compile_definitions(stance_library PRIVATE STANCE_BUILD_DLL INTERFACE STANCE_DLL)
endif()

# ---- stance::debug, which is always static and is built only for a game that links it

file(STRINGS mk/debug.mk folders REGEX "^DEBUG_FOLDERS := ")
string(REGEX MATCHALL "[a-z_]+[a-z]" folders "${folders}")
list(TRANSFORM folders REPLACE ".+" "src/devtools/\\0/*.c")
stance_glob(sources src/base/*.c ${folders} src/platform/channel_*.c src/platform/system_*.c)

add_library(stance_debug_objects OBJECT EXCLUDE_FROM_ALL ${sources})
stance_set_flags(stance_debug_objects)
set_target_properties(stance_debug_objects PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
target_include_directories(stance_debug_objects BEFORE PRIVATE
  src/include src/base src/platform src/devtools)

if(CMAKE_OBJCOPY AND NOT MSVC AND NOT APPLE AND NOT EMSCRIPTEN)
  # As one object, its inner names can be made local, so that they cannot clash with the game's.
  set(object "${PROJECT_BINARY_DIR}/stance_debug${CMAKE_C_OUTPUT_EXTENSION}")
  target_compile_options(stance_debug_objects PRIVATE -fno-lto)
  add_custom_command(OUTPUT "${object}"
    COMMAND "${CMAKE_LINKER}" -r "$<TARGET_OBJECTS:stance_debug_objects>" -o "${object}"
    COMMAND "${CMAKE_OBJCOPY}" --wildcard "--keep-global-symbol=*stance_debug_*" "${object}"
    DEPENDS stance_debug_objects "$<TARGET_OBJECTS:stance_debug_objects>"
    COMMAND_EXPAND_LISTS VERBATIM)
else()
  set(object "$<TARGET_OBJECTS:stance_debug_objects>")
endif()

add_library(stance_debug STATIC EXCLUDE_FROM_ALL "${object}")
add_library(stance::debug ALIAS stance_debug)
set_target_properties(stance_debug PROPERTIES OUTPUT_NAME stance-debug LINKER_LANGUAGE C)
target_link_libraries(stance_debug PUBLIC stance::stance $<$<BOOL:${WIN32}>:advapi32>)
