# The programs and their data.

find_package(Python3 3.9 QUIET COMPONENTS Interpreter)
if(NOT Python3_FOUND OR CMAKE_CROSSCOMPILING)
  message(STATUS "No manual pages or completion: they take Python, and programs that run here")
endif()

# riposte_install_program(TARGET NAME COMPONENT [SIBLING...]), with a manual page and completion
# from its --help. The siblings are programs that it runs for some of its commands.
function(riposte_install_program target name component)
  install(TARGETS ${target} COMPONENT ${component})
  if(NOT TARGET ${component}_files)
    add_custom_target(${component}_files ALL)
  endif()
  add_dependencies(${component}_files ${target})
  if(NOT Python3_FOUND OR CMAKE_CROSSCOMPILING)
    return()
  endif()
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/${name})
  file(GLOB scripts help/*.py)
  add_custom_command(OUTPUT ${stem}.1.gz ${stem}.bash ${stem}.zsh ${stem}.fish
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/help/generate.py
            $<TARGET_FILE:${target}> ${PROJECT_VERSION} ${CMAKE_CURRENT_BINARY_DIR}
    DEPENDS ${target} ${ARGN} ${scripts} VERBATIM)
  add_custom_target(${name}_help DEPENDS ${stem}.1.gz)
  add_dependencies(${component}_files ${name}_help)

  set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME ${component})
  set(share ${CMAKE_INSTALL_DATAROOTDIR})
  install(FILES ${stem}.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${stem}.bash DESTINATION ${share}/bash-completion/completions RENAME ${name})
  install(FILES ${stem}.zsh DESTINATION ${share}/zsh/site-functions RENAME _${name})
  install(FILES ${stem}.fish DESTINATION ${share}/fish/vendor_completions.d)
endfunction()

if(RIPOSTE_TOOLS)
  set(siblings riposte-voice riposte-fbx)
  riposte_install_program(riposte-voice riposte-voice tools)
  riposte_install_program(riposte-fbx riposte-fbx tools)
  add_dependencies(headless tools_files)
endif()
riposte_install_program(riposte_cli riposte server ${siblings})
riposte_install_program(riposte-bots riposte-bots bots)
if(RIPOSTE_VIEWER)
  riposte_install_program(riposte-view riposte-view viewer)
endif()
add_dependencies(headless server_files bots_files hill_module)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright COMPONENT server)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME data)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/schemas DESTINATION ${data_folder})
# At this depth, their "$schema" stays right.
install(DIRECTORY ${PROJECT_SOURCE_DIR}/deploy/plans DESTINATION ${data_folder}/examples)
install(FILES ${PROJECT_SOURCE_DIR}/server/examples/solo.c DESTINATION ${data_folder}/examples)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/server/games/arena DESTINATION ${data_folder}/games)
install(TARGETS hill_module DESTINATION ${CMAKE_INSTALL_LIBDIR}/riposte)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)

# systemd looks in lib, whatever the system's libraries are in.
install(FILES ${PROJECT_SOURCE_DIR}/deploy/systemd/riposte.service DESTINATION lib/systemd/system
        COMPONENT systemd)
