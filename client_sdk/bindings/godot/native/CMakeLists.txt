# Builds the add-on's native library into ../addons/riposte/bin, against an installed Riposte.
cmake_minimum_required(VERSION 3.21)
project(riposte_godot C)

set(GODOT_SOURCE "" CACHE PATH "The source of Godot 3.2 or a later 3; by default it is downloaded")
find_package(Riposte REQUIRED COMPONENTS client_static)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

if(NOT GODOT_SOURCE)
  execute_process(COMMAND apt-get indextargets --format "$(REPO_URI)" "Label: Debian"
                  OUTPUT_VARIABLE mirrors ERROR_QUIET)
  string(REGEX MATCH "^[^\n]+" mirror "${mirrors}")
  if(NOT mirror)
    message(FATAL_ERROR "apt knows no Debian archive here, so name Godot's source with -DGODOT_SOURCE")
  endif()
  set(archive ${PROJECT_BINARY_DIR}/godot.tar.gz)
  set(GODOT_SOURCE ${PROJECT_BINARY_DIR}/godot-3.2.3-stable)
  file(DOWNLOAD ${mirror}pool/main/g/godot/godot_3.2.3-stable.orig.tar.gz
       ${archive} EXPECTED_HASH SHA256=4c2a8e7da1ad05c6223b0ff6cf2be124dad6708b56a8ec9910dc2aaf82a553ae)
  file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${PROJECT_BINARY_DIR}
       PATTERNS */modules/gdnative/* */platform_methods.py)
endif()

# Godot's own script writes the header with its table of functions.
set(gdnative ${GODOT_SOURCE}/modules/gdnative)
set(table ${PROJECT_BINARY_DIR}/gdnative_api_struct.gen)
add_custom_command(OUTPUT ${table}.h WORKING_DIRECTORY ${gdnative} VERBATIM
  COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${GODOT_SOURCE} ${Python3_EXECUTABLE} -B -c
          "import gdnative_builders as b, sys; b.build_gdnative_api_struct(sys.argv[1:], ['gdnative_api.json'], None)"
          ${table}.h ${table}.cpp)

add_library(riposte_godot MODULE calls.c library.c methods.c variants.c ${table}.h)
target_include_directories(riposte_godot SYSTEM PRIVATE ${gdnative}/include ${PROJECT_BINARY_DIR})
target_link_libraries(riposte_godot PRIVATE Riposte::client_static)
set_target_properties(riposte_godot PROPERTIES C_STANDARD 11 C_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY $<1:${PROJECT_SOURCE_DIR}/../addons/riposte/bin>)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_link_options(riposte_godot PRIVATE LINKER:--exclude-libs,ALL,--gc-sections)
endif()
