# The npm package, in BUILD/package. Configure it with emcmake, as the script `build` does.
cmake_minimum_required(VERSION 3.21)
project(riposte_web LANGUAGES C)

set(RIPOSTE_UDP OFF)
add_compile_options(-Os -g0 -fno-pic)
set(root ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
add_subdirectory(${root} sdk EXCLUDE_FROM_ALL)

# CMake makes the shared library a static one here, which must not take the other's name.
set_target_properties(riposte_client_shared PROPERTIES OUTPUT_NAME riposte_unused)

set(library ${CMAKE_BINARY_DIR}/package/lib)
file(GLOB headers CONFIGURE_DEPENDS ${root}/client_sdk/include/riposte/*.h
     ${root}/shared/include/riposte/*.h)
file(GLOB generator CONFIGURE_DEPENDS generator/*.py ../headers/*.py)
add_custom_command(OUTPUT layouts.c exports.json ${library}/api.js
  DEPENDS ${headers} ${generator} VERBATIM
  COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/..
          python3 -m web.generator ${CMAKE_BINARY_DIR})

# layouts.c compiles only if api.js has every struct as this compiler lays it out.
add_executable(emscripten layouts.c)
target_link_libraries(emscripten PRIVATE riposte_client)
set_target_properties(emscripten PROPERTIES LINK_DEPENDS ${CMAKE_BINARY_DIR}/exports.json)
target_link_options(emscripten PRIVATE -Os -g0 --no-entry -sMODULARIZE -sEXPORT_ES6
  -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=web -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
  -sALLOW_MEMORY_GROWTH -sALLOW_TABLE_GROWTH -sTOTAL_STACK=2MB -sINITIAL_MEMORY=16MB
  -sEXPORTED_FUNCTIONS=@${CMAKE_BINARY_DIR}/exports.json -sEXPORTED_RUNTIME_METHODS=addFunction
  -sINCOMING_MODULE_JS_API=wasmBinary)
add_custom_command(TARGET emscripten POST_BUILD VERBATIM
  COMMAND ${CMAKE_COMMAND} -E copy emscripten.js ${library}
  COMMAND ${CMAKE_COMMAND} -E copy emscripten.wasm ${library}/riposte.wasm)
