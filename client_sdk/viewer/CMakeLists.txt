pkg_check_modules(cglm REQUIRED IMPORTED_TARGET cglm)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
pkg_check_modules(sdl REQUIRED IMPORTED_TARGET sdl2)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(vorbisfile REQUIRED IMPORTED_TARGET vorbisfile)
find_package(meshoptimizer CONFIG REQUIRED)

file(GLOB shaders CONFIGURE_DEPENDS shaders/*)
add_custom_command(OUTPUT shaders.c
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/shaders -DOUTPUT=shaders.c
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_shaders.cmake
  DEPENDS ${shaders} embed_shaders.cmake
  VERBATIM)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS cues/built_in.json)
file(READ cues/built_in.json digits HEX)
string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${digits}")
file(CONFIGURE OUTPUT built_in_cues.c
  CONTENT "#include \"cues/book.h\"\n\nconst char rp_built_in_cues[] = {${bytes}0};\n")

file(GLOB sources CONFIGURE_DEPENDS
  app/*.c cues/*.c cutscene/*.c debug/*.c hud/*.c input/*.c menu/*.c movie/*.c
  render/*.c scene/*.c sound/*.c stage/*.c trace/*.c)
list(FILTER sources EXCLUDE REGEX "/level_file[.]c$")
add_library(rp_viewer STATIC ${sources} shaders.c built_in_cues.c)
target_include_directories(rp_viewer PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
# Without that header, which nothing here uses, a file compiles in half the time.
target_compile_definitions(rp_viewer PUBLIC SDL_DISABLE_IMMINTRIN_H)
target_link_libraries(rp_viewer PUBLIC
  riposte_client PkgConfig::cglm PkgConfig::epoxy PkgConfig::sdl PkgConfig::stb
  PkgConfig::vorbisfile meshoptimizer::meshoptimizer m)

# It reads a level with no server, and is kept apart so that all else sees only the public SDK.
add_library(rp_viewer_level STATIC cutscene/level_file.c)
target_include_directories(rp_viewer_level PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(rp_viewer_level PRIVATE rp_disk rp_src)
target_link_libraries(rp_viewer PRIVATE rp_viewer_level)

add_executable(riposte-view main.c)
target_link_libraries(riposte-view PRIVATE rp_viewer)
