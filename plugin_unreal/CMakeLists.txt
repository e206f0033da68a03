# The engine-free C++ and the native host that runs it. Unreal builds the plugin by itself.
cmake_minimum_required(VERSION 3.16)
project(DrivEngineHost CXX)

option(DRIVENGINE_NATIVE_HOST "Build the host that runs on Bullet" ON)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release)
endif()

# The library is loaded at run time, so nothing links against it.
add_library(drivengine_host INTERFACE)
add_library(DrivEngine::host ALIAS drivengine_host)
target_include_directories(drivengine_host INTERFACE
    DrivEngine/Source/DrivEngineHost/Public ../bridge/drivengine/abi)
target_compile_features(drivengine_host INTERFACE cxx_std_17)
target_link_libraries(drivengine_host INTERFACE ${CMAKE_DL_LIBS})

if(DRIVENGINE_NATIVE_HOST)
    add_subdirectory(native_host)
endif()
