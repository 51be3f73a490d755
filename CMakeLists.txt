cmake_minimum_required(VERSION 3.21)
project(riposte VERSION 0.1.0 LANGUAGES C CXX)

option(RIPOSTE_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(RIPOSTE_SANITIZE_THREADS "Build with the thread sanitizer" OFF)
option(RIPOSTE_WARNINGS_AS_ERRORS "Stop at a compiler warning" OFF)
option(RIPOSTE_UDP "Give the SDK its own transport, which needs ENet and libsodium" ON)
option(RIPOSTE_VIEWER "Build riposte-view, which needs SDL2 and OpenGL" ON)
option(RIPOSTE_TESTS "Build the tests, which need cmocka" ON)

include(cmake/settings.cmake)
include(cmake/modules.cmake)
include(cmake/exports.cmake)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(cjson REQUIRED IMPORTED_TARGET libcjson)
pkg_check_modules(curl REQUIRED libcurl)
pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3)
pkg_check_modules(uv REQUIRED IMPORTED_TARGET libuv)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
include(cmake/physics.cmake)

add_subdirectory(shared)
add_subdirectory(client_sdk)
add_subdirectory(server)

include(GNUInstallDirs)
install(TARGETS riposte_cli COMPONENT server)
install(FILES LICENSE TYPE DOC COMPONENT server)
install(TARGETS riposte-bots COMPONENT clients)
install(TARGETS riposte_server riposte_client_shared COMPONENT development)
install(DIRECTORY client_sdk/include/ server/include/ shared/include/ TYPE INCLUDE
        COMPONENT development)
if(RIPOSTE_VIEWER)
  install(TARGETS riposte-view COMPONENT clients)
endif()

# systemd looks in lib, whatever the system's libraries are in.
install(FILES deploy/systemd/riposte.service DESTINATION lib/systemd/system COMPONENT systemd)

if(RIPOSTE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
