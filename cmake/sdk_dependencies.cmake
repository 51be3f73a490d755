# What the SDK links.

find_package(PkgConfig REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(cjson REQUIRED IMPORTED_TARGET libcjson)
if(RIPOSTE_UDP)
  pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet)
  pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
endif()
