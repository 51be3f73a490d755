# The quick tests of the Python and C++ bindings. tests/portability has the rest.

# The headers' reader needs pycparser, which Debian installs only for its own Python.
foreach(candidate ${Python3_EXECUTABLE} /usr/bin/python3)
  set(reading_python ${candidate})
  execute_process(COMMAND ${candidate} -c "import pycparser" RESULT_VARIABLE failure ERROR_QUIET)
  if(failure EQUAL 0)
    break()
  endif()
endforeach()

function(binding_test name python)
  add_test(NAME bindings_${name}
    COMMAND ${python} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py ${ARGN})
  set(bindings ${PROJECT_SOURCE_DIR}/client_sdk/bindings)
  set(environment
    PYTHONPATH=${bindings}:${bindings}/python:${PROJECT_SOURCE_DIR}/tests/support
    PROGRAM_FOLDER=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
    RIPOSTE_LIBRARY=$<TARGET_FILE:riposte_client_shared>)
  set_tests_properties(bindings_${name} PROPERTIES TIMEOUT 240 ENVIRONMENT "${environment}")
endfunction()

add_executable(bindings_cpp wrapper.cpp)
target_link_libraries(bindings_cpp PRIVATE riposte_client_shared)
target_compile_options(bindings_cpp PRIVATE -fno-exceptions -fno-rtti)
set_target_properties(bindings_cpp PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(bindings_cpp riposte_cli)
binding_test(cpp ${Python3_EXECUTABLE} $<TARGET_FILE:bindings_cpp>)

# tests/portability/cpp runs it. This target tells clang-tidy how it is compiled.
add_executable(first-client-cpp EXCLUDE_FROM_ALL
  ${PROJECT_SOURCE_DIR}/client_sdk/bindings/cpp/examples/first_client.cpp)
target_link_libraries(first-client-cpp PRIVATE riposte_client_shared)

# Python cannot load a library that has a sanitizer.
if(NOT RIPOSTE_SANITIZE AND NOT RIPOSTE_SANITIZE_THREADS)
  binding_test(generated ${reading_python})
  binding_test(python ${Python3_EXECUTABLE})
endif()
