# What the server and the bots need beyond the SDK's libraries.

find_package(Threads REQUIRED)
pkg_check_modules(curl REQUIRED libcurl)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3)
pkg_check_modules(uv REQUIRED IMPORTED_TARGET libuv)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
# It is loaded at run time, by the name that goes with its headers: see server/websocket/library.h.
pkg_check_modules(websockets REQUIRED libwebsockets)
list(GET websockets_LINK_LIBRARIES 0 websockets_file)
file(REAL_PATH ${websockets_file} websockets_file)
string(REGEX MATCH "libwebsockets[.]so[.][0-9]+" websockets_name ${websockets_file})
include(${CMAKE_CURRENT_LIST_DIR}/physics.cmake)
