cmake_minimum_required(VERSION 3.21)
project(riposte VERSION 0.1.0 LANGUAGES C DESCRIPTION "Authoritative game server and client SDK")

# Inside another project, as FetchContent has it, the default is the SDK alone.
include(CMakeDependentOption)
option(RIPOSTE_SERVER "Build the server and the programs, and not the SDK alone"
       ${PROJECT_IS_TOP_LEVEL})
option(RIPOSTE_INSTALL "Give the rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(RIPOSTE_UDP "Give the SDK its own transport, which needs ENet and libsodium"
                       ON "NOT RIPOSTE_SERVER" ON)
cmake_dependent_option(RIPOSTE_DISPLAY "Give the SDK its display extras: see docs/sdk-size.md"
                       ON "NOT RIPOSTE_SERVER" ON)
cmake_dependent_option(RIPOSTE_VIEWER "Build riposte-view, which needs SDL2 and OpenGL"
                       ON "RIPOSTE_SERVER;PROJECT_IS_TOP_LEVEL" OFF)
cmake_dependent_option(RIPOSTE_TOOLS "Build riposte-voice and riposte-fbx, which need further libraries"
                       ON "RIPOSTE_SERVER;PROJECT_IS_TOP_LEVEL" OFF)
cmake_dependent_option(RIPOSTE_TESTS "Build the tests, which need cmocka"
                       ON "RIPOSTE_SERVER;PROJECT_IS_TOP_LEVEL" OFF)
option(RIPOSTE_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(RIPOSTE_SANITIZE_THREADS "Build with the thread sanitizer" OFF)
cmake_dependent_option(RIPOSTE_FUZZ "Build for libFuzzer, which needs Clang" OFF "RIPOSTE_SANITIZE" OFF)
option(RIPOSTE_PLAIN_C "Do without the extensions of GCC and Clang, as MSVC must" OFF)
option(RIPOSTE_WARNINGS_AS_ERRORS "Stop at a compiler warning" OFF)

if(RIPOSTE_SERVER)
  enable_language(CXX)
endif()

include(cmake/settings.cmake)
include(cmake/size.cmake)
include(cmake/modules.cmake)
include(cmake/exports.cmake)
include(cmake/sdk_dependencies.cmake)
if(RIPOSTE_SERVER)
  include(cmake/server_dependencies.cmake)
endif()
if(RIPOSTE_SERVER OR RIPOSTE_INSTALL)
  include(GNUInstallDirs)
endif()

add_subdirectory(shared)
add_subdirectory(client_sdk)
if(RIPOSTE_SERVER)
  add_subdirectory(server)
endif()

if(RIPOSTE_INSTALL)
  add_subdirectory(packaging)
endif()

if(RIPOSTE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
