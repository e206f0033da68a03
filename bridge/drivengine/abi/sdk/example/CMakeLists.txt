# cmake -S SDK/example -B build && cmake --build build && build/example
cmake_minimum_required(VERSION 3.16)
project(DrivEngineExample C)

# Elsewhere than in the SDK, pass -DCMAKE_PREFIX_PATH=SDK.
find_package(DrivEngine REQUIRED HINTS "${CMAKE_CURRENT_LIST_DIR}/..")

add_executable(example example.c)
set_target_properties(example PROPERTIES C_STANDARD 99)
target_link_libraries(example PRIVATE DrivEngine::drivengine)

if(WIN32) # Windows looks for the library beside the program, and the library for its runtime.
    add_custom_command(TARGET example POST_BUILD
        COMMAND "${CMAKE_COMMAND}" -E copy_if_different
            "$<TARGET_FILE:DrivEngine::drivengine>" "$<TARGET_FILE_DIR:example>"
        COMMAND "${CMAKE_COMMAND}" -E copy_directory
            "${DrivEngine_RUNTIME_DIR}" "$<TARGET_FILE_DIR:example>/runtime")
endif()
