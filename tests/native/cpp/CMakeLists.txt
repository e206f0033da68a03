# All our C++, as strict as Unreal compiles it, under the address and undefined-behaviour sanitizers.
cmake_minimum_required(VERSION 3.16)
project(DrivEngineHostTests CXX)

set(CMAKE_BUILD_TYPE None)
set(SANITIZERS -fsanitize=address,undefined -fno-sanitize-recover=all)
add_compile_options(-Wall -Wextra -Werror -Wshadow -fno-exceptions -fno-rtti -g1 ${SANITIZERS})
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_link_options(${SANITIZERS})

add_subdirectory(../../../plugin_unreal plugin)
target_compile_options(bullet_host PRIVATE -O1)

add_executable(script_player script_player.cpp)
target_link_libraries(script_player PRIVATE DrivEngine::host)
target_compile_options(script_player PRIVATE -ffp-contract=off) # to round as Python does

add_executable(cases cases.cpp)
target_link_libraries(cases PRIVATE bullet_host)
