# riposte_module(FOLDER LIBRARY...) makes the static library rp_FOLDER of the C files in FOLDER.
# Its users include its headers as "FOLDER/name.h".
function(riposte_module folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c ${folder}/*.h)
  add_library(rp_${folder} STATIC ${sources} ${PROJECT_SOURCE_DIR}/shared/base/limits.h)
  set_target_properties(rp_${folder} PROPERTIES LINKER_LANGUAGE C)
  target_include_directories(rp_${folder} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(rp_${folder} PUBLIC ${ARGN})
endfunction()
