# What `cmake --install` and CPack deliver. See docs/installing.md.

set(data_folder ${CMAKE_INSTALL_DATADIR}/riposte)

# Builds all that is installed, except the viewer.
add_custom_target(headless)

include(development.cmake)
if(RIPOSTE_SERVER)
  include(programs.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(archives.cmake)
endif()
