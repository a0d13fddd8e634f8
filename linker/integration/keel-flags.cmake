# How the package and the checks ask keel-config for flags.
get_filename_component(_keel_above "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(_keel_root "${_keel_above}" CACHE INTERNAL "")

# Paths among the options start here. A check inherits it from the project that made the check.
if(NOT KEEL_PROJECT_DIR)
    set(KEEL_PROJECT_DIR "${CMAKE_SOURCE_DIR}" CACHE INTERNAL "")
endif()

# Sets `result` to the list of flags that keel-config prints for the other arguments.
function(_keel_config result)
    if(KEEL_CLANG)
        list(APPEND KEEL_OPTIONS --compiler=clang)
    endif()
    execute_process(COMMAND "${_keel_root}/bin/keel-config" "${KEEL_DEVICE}" ${KEEL_OPTIONS} ${ARGN}
        WORKING_DIRECTORY "${KEEL_PROJECT_DIR}"
        RESULT_VARIABLE status OUTPUT_VARIABLE flags ERROR_VARIABLE cause)
    if(NOT status EQUAL 0)
        message(FATAL_ERROR "keel-config failed (${status}):\n ${cause}")
    endif()
    separate_arguments(flags UNIX_COMMAND "${flags}")
    set(${result} "${flags}" PARENT_SCOPE)
endfunction()
