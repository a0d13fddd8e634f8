# Points CMake at the Arm cross-compiler, and find_package at the keel that this file belongs to.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm)

set(KEEL_CROSS arm-none-eabi- CACHE STRING "What the names of the cross tools start with")
set(KEEL_CLANG "" CACHE STRING "The clang to build with in place of GCC")
set(CMAKE_C_COMPILER "${KEEL_CROSS}gcc")
set(CMAKE_CXX_COMPILER "${KEEL_CROSS}g++")
set(CMAKE_ASM_COMPILER "${KEEL_CROSS}gcc")
foreach(language C CXX ASM)
    if(KEEL_CLANG)
        set(CMAKE_${language}_COMPILER "${KEEL_CLANG}")
        set(CMAKE_${language}_COMPILER_TARGET arm-none-eabi)
    endif()
    set(CMAKE_EXECUTABLE_SUFFIX_${language} .elf)
endforeach()

# Each check, such as check_function_exists, is a project of its own, which reads this file again.
include("${CMAKE_CURRENT_LIST_DIR}/keel-flags.cmake")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES
    KEEL_CLANG KEEL_CROSS KEEL_DEVICE KEEL_OPTIONS KEEL_PROJECT_DIR)
set(CMAKE_PROJECT_CMAKE_TRY_COMPILE_INCLUDE "${CMAKE_CURRENT_LIST_DIR}/keel-probe.cmake")

# The host's libraries and headers are no use to firmware.
set(CMAKE_FIND_USE_CMAKE_SYSTEM_PATH OFF)

set(keel_DIR "${CMAKE_CURRENT_LIST_DIR}" CACHE PATH "The folder of keel's CMake package" FORCE)
