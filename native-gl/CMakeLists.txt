cmake_minimum_required(VERSION 3.16)
project(devbench-gl C)

option(DB_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(DB_TESTS "Build the tests and the test GL library" ON)
option(DB_WERROR "Treat warnings as errors" ON)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# The runner compiles src/ without CMake where it has to (AgentBuild.java), so the sources need no generated file and
# no definition but _GNU_SOURCE and DB_VERSION.
add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes)
if(DB_WERROR)
    add_compile_options(-Werror)
endif()
if(ANDROID)
    # Before r28 the NDK aligns for pages of 4 KB, which a device with pages of 16 KB cannot load.
    add_link_options("LINKER:-z,max-page-size=16384")
endif()
if(DB_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=address,undefined)
endif()

file(GLOB_RECURSE DB_SOURCES CONFIGURE_DEPENDS src/*.c)
list(FILTER DB_SOURCES EXCLUDE REGEX "/src/main\\.c$")

find_package(Threads REQUIRED)
add_library(devbench STATIC ${DB_SOURCES})
target_include_directories(devbench PUBLIC src include)
target_link_libraries(devbench PUBLIC Threads::Threads ${CMAKE_DL_LIBS} m)

include(cmake/version.cmake)
add_executable(devbench-gl src/main.c)
target_compile_definitions(devbench-gl PRIVATE DB_VERSION="${DB_VERSION}")
target_link_libraries(devbench-gl PRIVATE devbench)
install(TARGETS devbench-gl)

if(DB_TESTS AND EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/tests")
    enable_testing()
    add_subdirectory(tests)
endif()
