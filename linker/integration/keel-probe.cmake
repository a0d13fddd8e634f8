# Read by the project that try_compile makes for a check. The check is linked as the firmware will
# be, since one that is only compiled finds every function, real or not.
cmake_policy(VERSION 3.19...3.25)

# CMake's tests of the compiler itself must not link: it would add the library folders that it saw
# there, which may be another core's, to later links.
foreach(language C CXX)
    if(CMAKE_${language}_COMPILER_LOADED AND NOT CMAKE_${language}_COMPILER_WORKS)
        set(CMAKE_${language}_LINK_EXECUTABLE "<CMAKE_AR> qc <TARGET> <OBJECTS>")
        return()
    endif()
endforeach()

# A check has none of the project's start-up code, which the project's linker script would need.
macro(_keel_drop_script)
    string(REGEX REPLACE "(^| )(-Wl,)?(-T|--script)[ ,=]?(\"[^\"]*\"|[^ ]+)" ""
        CMAKE_EXE_LINKER_FLAGS "${CMAKE_EXE_LINKER_FLAGS}")
endmacro()
cmake_language(DEFER CALL _keel_drop_script)

if(KEEL_DEVICE)
    _keel_config(c_flags --cflags)
    _keel_config(cxx_flags --cxxflags)
    add_compile_options("$<IF:$<COMPILE_LANGUAGE:CXX>,${cxx_flags},${c_flags}>")
endif()

if(KEEL_DEVICE AND NOT "--heap-only" IN_LIST KEEL_OPTIONS)
    list(FILTER KEEL_OPTIONS EXCLUDE REGEX "^--(no-startup|use-script|check)(=|$)")
    _keel_config(link_flags --libs)
    add_link_options(${link_flags})
else()
    # The C library is the toolchain's, or there is no device yet to say otherwise.
    add_link_options(${c_flags} -nostartfiles -Wl,--entry=main,--gc-sections)
    link_libraries(-Wl,--start-group c nosys -Wl,--end-group)
endif()
