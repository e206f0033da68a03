# find_package(DrivEngine) gives the target DrivEngine::drivengine, and DrivEngine_RUNTIME_DIR:
# the folder to ship with the library.
get_filename_component(_drivengine_sdk "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(DrivEngine_RUNTIME_DIR "${_drivengine_sdk}/runtime")

if(NOT TARGET DrivEngine::drivengine)
    add_library(DrivEngine::drivengine SHARED IMPORTED)
    set_target_properties(DrivEngine::drivengine PROPERTIES
        INTERFACE_INCLUDE_DIRECTORIES "${_drivengine_sdk}/include")
    if(WIN32)
        set_target_properties(DrivEngine::drivengine PROPERTIES
            IMPORTED_LOCATION "${_drivengine_sdk}/bin/drivengine.dll"
            IMPORTED_IMPLIB "${_drivengine_sdk}/lib/drivengine.lib")
    else()
        set_target_properties(DrivEngine::drivengine PROPERTIES
            IMPORTED_LOCATION "${_drivengine_sdk}/lib/libdrivengine.so"
            IMPORTED_SONAME "libdrivengine.so")
    endif()
endif()
unset(_drivengine_sdk)
