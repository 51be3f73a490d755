riposte_module(src rp_cutscene rp_face rp_secondary rp_net)
if(RIPOSTE_UDP)
  target_link_libraries(rp_src PUBLIC rp_udp)
  set_source_files_properties(src/dialing_absent.c PROPERTIES HEADER_FILE_ONLY ON)
  set(udp_modules udp token)
  set(udp_libraries PkgConfig::enet PkgConfig::sodium)
  if(WIN32)
    list(APPEND udp_libraries ws2_32 winmm)
  endif()
else()
  set_source_files_properties(src/dialing.c PROPERTIES HEADER_FILE_ONLY ON)
endif()
target_include_directories(rp_src PUBLIC include)
if(NOT MSVC)
  # Or the linker would merge inner functions into those that call setjmp.
  set_property(SOURCE src/entry_list.c APPEND PROPERTY COMPILE_OPTIONS -fno-lto)
endif()

# libriposte holds every module that the SDK uses, so that a frontend links one library.
foreach(module src ${udp_modules} net game pilots destruction ragdoll combat module character cutscene secondary anim ability face content base)
  list(APPEND objects $<TARGET_OBJECTS:rp_${module}>)
endforeach()

# Where the static library is installed, RiposteConfig.cmake finds these anew.
set(sdk_libraries ${udp_libraries} PkgConfig::cjson ZLIB::ZLIB)
add_library(riposte_client STATIC ${objects})
add_library(riposte_client_shared SHARED ${objects})
set_target_properties(riposte_client_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
riposte_export(riposte_client_shared include)
riposte_pack_relocations(riposte_client_shared)
riposte_public(riposte_client_shared client include)
riposte_public(riposte_client client_static include)
foreach(library riposte_client riposte_client_shared)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME riposte LINKER_LANGUAGE C
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  target_link_libraries(${library} PRIVATE "$<BUILD_INTERFACE:${sdk_libraries}>" ${math_library})
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/bindings/cpp/include>)
  add_dependencies(${library} rp_src)
endforeach()

if(WIN32)
  set_target_properties(riposte_client_shared PROPERTIES PREFIX "")
  target_compile_definitions(riposte_client_shared INTERFACE RP_DLL)
endif()
if(MSVC)
  # The DLL has a riposte.lib of its own.
  set_target_properties(riposte_client PROPERTIES OUTPUT_NAME riposte_static)
endif()

if(RIPOSTE_SERVER)
  add_subdirectory(bots)
  add_subdirectory(examples)
endif()

if(RIPOSTE_VIEWER)
  add_subdirectory(viewer)
endif()
