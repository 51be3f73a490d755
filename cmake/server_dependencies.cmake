# What the server and the bots need beyond the SDK's libraries.

find_package(Threads REQUIRED)
pkg_check_modules(curl REQUIRED libcurl)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3)
pkg_check_modules(uv REQUIRED IMPORTED_TARGET libuv)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
include(${CMAKE_CURRENT_LIST_DIR}/physics.cmake)
