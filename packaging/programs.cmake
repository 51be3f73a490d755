# The programs and their data.

set(sample ${PROJECT_SOURCE_DIR}/server/games/arena)

add_dependencies(headless riposte_cli riposte-bots hill_module)
install(TARGETS riposte_cli COMPONENT server)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright COMPONENT server)
install(TARGETS riposte-bots COMPONENT bots)
if(RIPOSTE_VIEWER)
  install(TARGETS riposte-view COMPONENT viewer)
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME data)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/schemas DESTINATION ${data_folder})
# At this depth, their "$schema" stays right.
install(DIRECTORY ${PROJECT_SOURCE_DIR}/deploy/plans DESTINATION ${data_folder}/examples)
install(FILES ${PROJECT_SOURCE_DIR}/server/examples/solo.c DESTINATION ${data_folder}/examples)
install(DIRECTORY ${sample} DESTINATION ${data_folder}/games)
install(TARGETS hill_module DESTINATION ${CMAKE_INSTALL_LIBDIR}/riposte)

# systemd looks in lib, whatever the system's libraries are in.
install(FILES ${PROJECT_SOURCE_DIR}/deploy/systemd/riposte.service DESTINATION lib/systemd/system
        COMPONENT systemd)
