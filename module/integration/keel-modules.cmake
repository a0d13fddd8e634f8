# The part of keel's CMake package that builds modules and layouts. docs/modules.md describes it.

# keel_add_module(NAME SOURCE... [OPTIONS OPTION...]): builds NAME.kmod.
function(keel_add_module name)
    cmake_parse_arguments(PARSE_ARGV 1 module "" "" OPTIONS)
    keel_add_runtime(keel::${name}_runtime --module ${module_OPTIONS})
    add_executable(${name} ${module_UNPARSED_ARGUMENTS})
    target_link_libraries(${name} PRIVATE keel::${name}_runtime)
    set_target_properties(${name} PROPERTIES SUFFIX .kmod
        ADDITIONAL_CLEAN_FILES "$<TARGET_FILE:${name}>.elf")
endfunction()

# Sets `result` to the extension of a language that the project has enabled, C if it can.
function(_keel_extension result)
    get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
    if(C IN_LIST languages)
        set(${result} c PARENT_SCOPE)
    else()
        set(${result} cpp PARENT_SCOPE)
    endif()
endfunction()

# keel_embed_module(TARGET MODULE): gives TARGET the image, as MODULE_image.
function(keel_embed_module target module)
    _keel_extension(extension)
    string(MAKE_C_IDENTIFIER "${module}_image" symbol)
    set(source "${CMAKE_CURRENT_BINARY_DIR}/${target}.keel/${symbol}.${extension}")
    file(GENERATE OUTPUT "${source}.in" CONTENT
        "#include <keel/module.h>\nKEEL_MODULE_EMBED(${symbol}, \"$<TARGET_FILE:${module}>\");\n")
    # The compiler does not list the image as a dependency, so a new image renews the source.
    add_custom_command(OUTPUT "${source}" DEPENDS ${module} "${source}.in" VERBATIM
        COMMAND "${CMAKE_COMMAND}" -E copy "${source}.in" "${source}"
        COMMAND "${CMAKE_COMMAND}" -E touch "${source}")
    target_sources(${target} PRIVATE "${source}")
    set_source_files_properties("${source}" PROPERTIES COMPILE_OPTIONS -fno-lto)
endfunction()

# keel_add_layout(TARGET HEADER [TYPE...]): lets TARGET's assembler sources include NAME.inc.
# CMake compiles the header itself, so that it gets the same flags as the target's own sources.
function(keel_add_layout target header)
    get_filename_component(header "${header}" ABSOLUTE)
    get_filename_component(name "${header}" NAME_WLE)
    _keel_extension(extension)
    if(NOT header MATCHES "\\.h$")
        set(extension cpp)
    endif()
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.keel")
    set(probe ${target}_${name}_layout)
    file(GENERATE OUTPUT "${folder}/${name}.${extension}" CONTENT "#include \"${header}\"\n")
    add_library(${probe} OBJECT "${folder}/${name}.${extension}")
    foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS COMPILE_FEATURES)
        set_property(TARGET ${probe} PROPERTY ${property} "$<TARGET_PROPERTY:${target},${property}>")
    endforeach()
    execute_process(COMMAND "${_keel_root}/bin/keel-layout" --cflags OUTPUT_VARIABLE flags
        COMMAND_ERROR_IS_FATAL ANY)
    separate_arguments(flags UNIX_COMMAND "${flags}")
    set_source_files_properties("${folder}/${name}.${extension}" PROPERTIES COMPILE_OPTIONS "${flags}")

    add_custom_command(OUTPUT "${folder}/${name}.inc" DEPENDS ${probe} "$<TARGET_OBJECTS:${probe}>"
        COMMAND "${_keel_root}/bin/keel-layout" "${header}" ${ARGN} -o "${folder}/${name}.inc"
            "--object=$<TARGET_OBJECTS:${probe}>" VERBATIM)
    target_sources(${target} PRIVATE "${folder}/${name}.inc")
    target_include_directories(${target} PRIVATE "${folder}")
    cmake_language(EVAL CODE "cmake_language(DEFER CALL _keel_depend_on_layout
        [[${target}]] [[${folder}/${name}.inc]])")
endfunction()

# Deferred, so that it also covers sources that are added later.
function(_keel_depend_on_layout target layout)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.([sS]|asm)$")
    set_property(SOURCE ${sources} TARGET_DIRECTORY ${target} APPEND PROPERTY OBJECT_DEPENDS "${layout}")
endfunction()

# For a static library that goes into a module, whose own options decide the link.
if(NOT KEEL_CLANG)
    keel_add_runtime(keel::module --module)
    set_target_properties(keel::module PROPERTIES INTERFACE_LINK_OPTIONS "")
endif()
