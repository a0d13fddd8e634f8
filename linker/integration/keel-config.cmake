# keel's CMake package. docs/build-systems.md describes it.
if(CMAKE_VERSION VERSION_LESS 3.19)
    message(FATAL_ERROR "keel needs CMake 3.19 or later")
endif()
if(TARGET keel::keel)
    return()
endif()
cmake_policy(VERSION 3.19...3.25)

if(NOT KEEL_DEVICE)
    message(FATAL_ERROR "Set KEEL_DEVICE to a board or a part; keel-config --list shows them")
endif()

include("${CMAKE_CURRENT_LIST_DIR}/keel-flags.cmake")

# Test frameworks put their own arguments straight after the image. Their discovery functions read
# this from an executable at once, so it cannot wait for the end of the project.
set(_keel_emulator "${_keel_root}/bin/keel-run;--pass-unknown" CACHE INTERNAL "")
if(NOT DEFINED CMAKE_CROSSCOMPILING_EMULATOR)
    set(CMAKE_CROSSCOMPILING_EMULATOR "${_keel_emulator}" CACHE STRING "What runs an image")
endif()

# Sets `result` to the files that the other arguments, which are options, name.
function(_keel_option_files result)
    set(files "")
    foreach(option IN LISTS ARGN)
        if(option MATCHES "^--(rules|cmsis-header|use-script|check)=(.+)")
            get_filename_component(file "${CMAKE_MATCH_2}" ABSOLUTE BASE_DIR "${KEEL_PROJECT_DIR}")
            list(APPEND files "${file}")
        endif()
    endforeach()
    set(${result} "${files}" PARENT_SCOPE)
endfunction()

# keel_add_runtime(NAME [OPTION...]): a target to link in place of keel::keel, with more options
# for keel-config.
function(keel_add_runtime name)
    _keel_config(c_flags --cflags ${ARGN})
    _keel_config(cxx_flags --cxxflags ${ARGN})
    _keel_config(link_flags --libs ${ARGN})
    list(REMOVE_ITEM cxx_flags ${c_flags})
    _keel_option_files(files ${KEEL_OPTIONS} ${ARGN})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
    file(GLOB libraries "${_keel_root}/lib/keel/*/libkeel.a")

    add_library(${name} INTERFACE IMPORTED GLOBAL)
    target_compile_options(${name} INTERFACE ${c_flags} "$<$<COMPILE_LANGUAGE:CXX>:${cxx_flags}>")
    target_link_options(${name} INTERFACE ${link_flags})
    set_property(TARGET ${name} PROPERTY INTERFACE_LINK_DEPENDS ${files} ${libraries})
endfunction()

# A vendor's library knows nothing of keel, yet must be built for the same core and float ABI.
function(_keel_adopt_targets directory)
    get_directory_property(targets DIRECTORY "${directory}" BUILDSYSTEM_TARGETS)
    get_target_property(flags keel::keel INTERFACE_COMPILE_OPTIONS)
    foreach(target IN LISTS targets)
        get_target_property(type ${target} TYPE)
        if(type MATCHES "^(EXECUTABLE|STATIC_LIBRARY|OBJECT_LIBRARY)$")
            target_compile_options(${target} BEFORE PRIVATE ${flags})
        endif()
        get_target_property(emulator ${target} CROSSCOMPILING_EMULATOR)
        if(type STREQUAL "EXECUTABLE" AND NOT emulator)
            set_property(TARGET ${target} PROPERTY CROSSCOMPILING_EMULATOR ${_keel_emulator})
        endif()
    endforeach()
    get_directory_property(children DIRECTORY "${directory}" SUBDIRECTORIES)
    foreach(child IN LISTS children)
        _keel_adopt_targets("${child}")
    endforeach()
endfunction()

function(_keel_finish)
    if(NOT CMAKE_CROSSCOMPILING)
        message(FATAL_ERROR "This build uses the host's compiler. Configure a fresh folder with\n"
            " --toolchain \"${_keel_root}/lib/cmake/keel/toolchain.cmake\"")
    endif()
    _keel_adopt_targets("${CMAKE_SOURCE_DIR}")
endfunction()

keel_add_runtime(keel::keel)
include("${CMAKE_CURRENT_LIST_DIR}/keel-modules.cmake")
cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _keel_finish)
