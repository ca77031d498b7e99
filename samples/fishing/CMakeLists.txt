# Builds the game with Stance as a subproject, so nothing need be installed but Lua 5.4.
cmake_minimum_required(VERSION 3.16)
project(fishing C)

add_subdirectory(../.. stance)

add_executable(fishing main.c)
target_link_libraries(fishing PRIVATE stance::debug stance::stance)
