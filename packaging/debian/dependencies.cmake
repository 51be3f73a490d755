# Run by cpack. dpkg-shlibdeps finds the libraries that are linked; this adds those that are opened
# at run time, which the sources name in full. Their packages differ between distributions.

cmake_policy(VERSION 3.21)
if(NOT CPACK_GENERATOR STREQUAL DEB)
  return()
endif()
if(CPACK_RIPOSTE_PHYSICS STREQUAL jolt)
  message(FATAL_ERROR "Debian has no Jolt to depend on: configure with -DRIPOSTE_PHYSICS=bullet")
endif()

# riposte_add_opened_libraries(VARIABLE FOLDER [LIBRARY...]) adds to a Depends field those named
# in FOLDER, and any whose name the build decides.
function(riposte_add_opened_libraries variable folder)
  file(GLOB_RECURSE sources ${CPACK_RIPOSTE_SOURCE}/${folder}/*.c)
  set(packages ${${variable}})
  set(libraries ${ARGN})
  foreach(source ${sources})
    file(READ ${source} text)
    string(REGEX MATCHALL "\"lib[A-Za-z0-9_-]+\\.so\\.[0-9]+\"" named "${text}")
    list(APPEND libraries ${named})
  endforeach()
  list(TRANSFORM libraries REPLACE "\"" "")
  foreach(library ${libraries})
    execute_process(COMMAND dpkg-query --search */${library} OUTPUT_VARIABLE owners
                    COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCH "^[^:,]+" package "${owners}")
    list(APPEND packages ${package})
  endforeach()
  list(REMOVE_DUPLICATES packages)
  list(JOIN packages ", " field)
  set(${variable} "${field}" PARENT_SCOPE)
endfunction()

if(server IN_LIST CPACK_COMPONENTS_ALL)
  riposte_add_opened_libraries(CPACK_DEBIAN_HEADLESS_PACKAGE_DEPENDS server
                               ${CPACK_RIPOSTE_WEBSOCKETS})
endif()
if(viewer IN_LIST CPACK_COMPONENTS_ALL)
  riposte_add_opened_libraries(CPACK_DEBIAN_VIEWER_PACKAGE_DEPENDS client_sdk/viewer)
endif()
