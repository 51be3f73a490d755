# Run by cpack, whose own stripping passes over static libraries.

file(GLOB_RECURSE archives ${CPACK_TEMPORARY_DIRECTORY}/libriposte.a)
if(archives AND CPACK_STRIP_FILES AND NOT APPLE)
  execute_process(COMMAND ${CPACK_RIPOSTE_STRIP} --strip-debug --remove-section=.comment ${archives}
                  COMMAND_ERROR_IS_FATAL ANY)
endif()
