# Builds the vault against an installed Stance.
cmake_minimum_required(VERSION 3.16)
project(vault C)

find_package(stance 0.1 REQUIRED)
find_package(SDL2 REQUIRED)

add_executable(vault brains.c draw.c main.c paint.c saves.c world.c)
target_link_libraries(vault PRIVATE stance::debug stance::stance SDL2::SDL2 m)
