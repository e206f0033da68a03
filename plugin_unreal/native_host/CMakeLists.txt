# Bullet in doubles, like Unreal: floats are too coarse for a city in centimetres.
find_path(BULLET_HEADERS btBulletDynamicsCommon.h PATH_SUFFIXES bullet)
find_library(BULLET_DYNAMICS BulletDynamics-float64)
find_library(BULLET_COLLISION BulletCollision-float64)
find_library(BULLET_MATH LinearMath-float64)
if(NOT (BULLET_HEADERS AND BULLET_DYNAMICS AND BULLET_COLLISION AND BULLET_MATH))
    message(FATAL_ERROR "The native host needs Bullet in double precision: Debian's libbullet-dev")
endif()

add_library(bullet_host STATIC bullet_host.cpp vehicle.cpp)
target_include_directories(bullet_host PUBLIC .)
target_include_directories(bullet_host SYSTEM PUBLIC ${BULLET_HEADERS})
target_compile_definitions(bullet_host PUBLIC BT_USE_DOUBLE_PRECISION)
target_compile_options(bullet_host PUBLIC -Wall -Wextra -Wshadow -fno-exceptions -fno-rtti)
target_link_libraries(bullet_host
    PUBLIC DrivEngine::host ${BULLET_DYNAMICS} ${BULLET_COLLISION} ${BULLET_MATH})

add_executable(native_host main.cpp)
target_link_libraries(native_host PRIVATE bullet_host)
