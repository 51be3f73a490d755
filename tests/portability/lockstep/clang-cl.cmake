# Clang as MSVC, with MinGW's headers since Microsoft's are not to be had on Linux. It only compiles.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(ENV{PKG_CONFIG_LIBDIR} /usr/x86_64-w64-mingw32/lib/pkgconfig)

# Debian has these by their plain names only beside the real clang.
find_program(clang clang REQUIRED)
file(REAL_PATH ${clang} clang_folder)
cmake_path(GET clang_folder PARENT_PATH clang_folder)
set(CMAKE_C_COMPILER ${clang_folder}/clang-cl)
set(CMAKE_AR ${clang_folder}/llvm-lib)

set(CMAKE_C_FLAGS_INIT "/imsvc /usr/x86_64-w64-mingw32/include /D__USE_MINGW_ANSI_STDIO \
/FI${CMAKE_CURRENT_LIST_DIR}/mingw_for_msvc.h /GS- /Zl -Wpedantic -Wgnu")
