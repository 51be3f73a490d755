# With RIPOSTE_FUZZ each targets/NAME.c is the program fuzz_NAME. Any other build only compiles them.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
file(GLOB targets CONFIGURE_DEPENDS targets/*.c)
set(viewer ${PROJECT_SOURCE_DIR}/client_sdk/viewer)

add_library(fuzz_support STATIC ends.c fuzz.c mutation.c playing.c)
target_compile_definitions(fuzz_support PUBLIC _GNU_SOURCE)
target_include_directories(fuzz_support PUBLIC ${viewer})
target_link_libraries(fuzz_support PUBLIC
  hostile_fixtures replay_fixtures rp_admin rp_cutscene_tool rp_review)

if(NOT RIPOSTE_FUZZ)
  add_library(fuzz_targets OBJECT record.c ${targets})
  target_link_libraries(fuzz_targets PRIVATE fuzz_support)
  return()
endif()

add_executable(fuzz_record record.c)
target_link_libraries(fuzz_record PRIVATE fuzz_support)
foreach(source ${targets})
  cmake_path(GET source STEM name)
  add_executable(fuzz_${name} ${source})
  target_link_libraries(fuzz_${name} PRIVATE fuzz_support)
  target_link_options(fuzz_${name} PRIVATE
    -fsanitize=fuzzer LINKER:--undefined=LLVMFuzzerCustomMutator)
endforeach()

target_sources(fuzz_sound PRIVATE ${viewer}/sound/wave.c)
foreach(name curves objects records records_binary records_text)
  target_sources(fuzz_fbx PRIVATE ${PROJECT_SOURCE_DIR}/server/fbx/${name}.c)
endforeach()
target_link_options(fuzz_fbx PRIVATE LINKER:--wrap=_exit)
