pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# riposte_tests(FOLDER LIBRARY...) makes a test program of each FOLDER/test_*.c. The folder's other
# C files are fixtures, linked into each of them.
function(riposte_tests folder)
  file(GLOB tests CONFIGURE_DEPENDS ${folder}/test_*.c)
  file(GLOB fixtures CONFIGURE_DEPENDS ${folder}/*.c)
  list(FILTER fixtures EXCLUDE REGEX "/test_[^/]*$")
  add_library(${folder}_fixtures STATIC support/check.h ${fixtures})
  set_target_properties(${folder}_fixtures PROPERTIES LINKER_LANGUAGE C)
  target_include_directories(${folder}_fixtures PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${folder}_fixtures PUBLIC ${ARGN} PkgConfig::cmocka)
  target_compile_definitions(${folder}_fixtures PUBLIC
    SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" PROGRAM_FOLDER="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  foreach(source ${tests})
    cmake_path(GET source STEM stem)
    string(REPLACE "test_" "${folder}_" name ${stem})
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE ${folder}_fixtures)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 240)
  endforeach()
endfunction()

riposte_tests(base rp_base)
riposte_tests(combat rp_sim)
riposte_tests(content rp_content)
riposte_tests(movement rp_character)
riposte_tests(store rp_store)
riposte_tests(udp rp_udp)

add_test(NAME scenarios COMMAND riposte_cli test ${CMAKE_CURRENT_SOURCE_DIR}/scenarios)
add_test(NAME sample_game COMMAND riposte_cli test ${PROJECT_SOURCE_DIR}/server/games/arena)
