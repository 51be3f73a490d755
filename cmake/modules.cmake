# riposte_module(FOLDER LIBRARY...) makes the static library rp_FOLDER of the C files in FOLDER.
# Its users include its headers as "FOLDER/name.h".
function(riposte_module folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c ${folder}/*.h)
  add_library(rp_${folder} STATIC ${sources})
  target_include_directories(rp_${folder} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(rp_${folder} PUBLIC ${ARGN})
  riposte_shrink_cold(${sources})
endfunction()

# riposte_public(TARGET NAME FOLDER...) offers a library to other projects as Riposte::NAME, with
# the headers in those folders and in shared/include.
function(riposte_public target name)
  add_library(Riposte::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  get_target_property(type ${target} TYPE)
  foreach(folder ${ARGN} ${PROJECT_SOURCE_DIR}/shared/include)
    cmake_path(ABSOLUTE_PATH folder)
    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${folder}>)
    if(NOT type STREQUAL INTERFACE_LIBRARY)
      target_include_directories(${target} PRIVATE ${folder})
    endif()
  endforeach()
endfunction()

# riposte_embed(TARGET NAME FOLDER [PATTERN...]) compiles the files under FOLDER into the target, as
# an array NAME like those of server/cli/embedded.h. Without patterns, it takes a game's files.
function(riposte_embed target name folder)
  set(patterns ${ARGN})
  if(NOT patterns)
    set(patterns *.json *.csv *.ini models/*.gltf models/*.glb models/*.bin art/*)
  endif()
  list(TRANSFORM patterns PREPEND ${folder}/)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
  list(FILTER files EXCLUDE REGEX "/[.#~][^/]*$")
  set(script ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
  add_custom_command(OUTPUT ${output} DEPENDS ${script} ${files} VERBATIM
    COMMAND ${CMAKE_COMMAND} -Dname=${name} -Dfolder=${folder} "-Dfiles=${files}"
            -Doutput=${output} -P ${script})
  target_sources(${target} PRIVATE ${output})
endfunction()

# riposte_game_module(NAME SOURCE...) makes lib/NAME.so, which sees only riposte/module.h.
function(riposte_game_module name)
  add_library(${name}_module MODULE ${ARGN})
  target_link_libraries(${name}_module PRIVATE Riposte::module)
  set_target_properties(${name}_module PROPERTIES C_STANDARD 99 PREFIX "" OUTPUT_NAME ${name}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
endfunction()
