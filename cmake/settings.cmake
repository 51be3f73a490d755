# Compiler settings for every target. None reaches a project that has this one as a folder.

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
if(NOT MSVC)
  set(CMAKE_C_FLAGS_RELEASE "-O2 -g -DNDEBUG")
endif()
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE ${CMAKE_C_FLAGS_RELEASE})
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
if(PROJECT_IS_TOP_LEVEL OR NOT CMAKE_RUNTIME_OUTPUT_DIRECTORY)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

add_compile_definitions(_DEFAULT_SOURCE RP_VERSION="${PROJECT_VERSION}")
if(RIPOSTE_PLAIN_C)
  add_compile_definitions(RP_PLAIN_C)
endif()

if(NOT RIPOSTE_DISPLAY)
  add_compile_definitions(RP_WITHOUT_DISPLAY)
endif()

if(MSVC)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
  add_compile_options(/W3 /utf-8 /fp:precise /Gy /Gw)
  if(CMAKE_C_COMPILER_ID STREQUAL Clang)
    add_compile_options(/clang:-ffp-contract=off /clang:-fno-strict-aliasing)
  elseif(MSVC_VERSION LESS 1935)
    # Before that it lacks <stdatomic.h>, and before 17.0 /fp:precise may fuse operations.
    message(FATAL_ERROR "Riposte needs Visual Studio 2022 17.5 or later")
  else()
    add_compile_options(/experimental:c11atomics)
  endif()
else()
  set(math_library m)
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wvla
                      "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")

  # Server and client must compute the same bits, so no fused multiply-add.
  add_compile_options(-ffp-contract=off -fno-math-errno)

  # An actor's state is a block of words that is also read as records.
  add_compile_options(-fno-strict-aliasing)

  # So that a library keeps only what its exports reach.
  add_compile_options(-ffunction-sections -fdata-sections)
endif()

if(MINGW)
  # C99's printf and strtod, and no DLL of the compiler's to ship.
  add_compile_definitions(__USE_MINGW_ANSI_STDIO=1)
  add_link_options(-static-libgcc)
  # Its isnan narrows a double, in a branch that is not taken.
  add_compile_options(-Wno-float-conversion)
endif()

# The tests are some hundreds of programs, which LLVM's linker makes several times faster.
if(RIPOSTE_TESTS)
  find_program(LLD_PROGRAM ld.lld)
  if(LLD_PROGRAM)
    add_link_options(-fuse-ld=lld)
  endif()
endif()

if(RIPOSTE_WARNINGS_AS_ERRORS)
  add_compile_options($<IF:$<BOOL:${MSVC}>,/WX,-Werror>)
endif()

if(RIPOSTE_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -O1 -g1 -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
endif()

if(RIPOSTE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

if(RIPOSTE_SANITIZE_THREADS)
  add_compile_options(-fsanitize=thread -O1 -g1)
  add_link_options(-fsanitize=thread)
endif()
