# Each test_NAME.c is a program that links the library. Status 77 skips it, unless DB_REQUIRE_ALL is set.
option(DB_REQUIRE_ALL "Fail a test that lacks GL or a header, instead of skipping it" OFF)

add_library(test_gl MODULE test_gl/test_gl.c)
add_library(test_media MODULE test_gl/test_media.c)
foreach(library test_gl test_media)
    target_include_directories(${library} PRIVATE ../src)
    target_link_libraries(${library} PRIVATE ${CMAKE_DL_LIBS})
endforeach()

file(GLOB DB_TEST_SOURCES CONFIGURE_DEPENDS test_*.c)
foreach(source IN LISTS DB_TEST_SOURCES)
    get_filename_component(name "${source}" NAME_WE)
    add_executable(${name} "${source}")
    target_link_libraries(${name} PRIVATE devbench)
    target_compile_definitions(${name} PRIVATE TEST_GL_LIBRARY="$<TARGET_FILE:test_gl>")
    add_test(NAME ${name} COMMAND ${name})
    # GL drivers keep memory until the process ends.
    set_tests_properties(${name} PROPERTIES TIMEOUT 120 ENVIRONMENT
        "LSAN_OPTIONS=suppressions='${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp';MESA_SHADER_CACHE_DISABLE=true")
    if(NOT DB_REQUIRE_ALL)
        set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
    endif()
endforeach()
target_sources(test_parsers PRIVATE fuzz/parsers.c)
