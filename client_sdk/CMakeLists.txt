riposte_module(src rp_net rp_udp)
target_include_directories(rp_src PUBLIC include)

# libriposte holds every module that the SDK uses, so that a frontend links one library.
foreach(module src udp token net game pilots destruction ragdoll combat module character anim ability content base)
  list(APPEND objects $<TARGET_OBJECTS:rp_${module}>)
endforeach()

add_library(riposte_client STATIC ${objects})
add_library(riposte_client_shared SHARED ${objects})
set_target_properties(riposte_client_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
foreach(library riposte_client riposte_client_shared)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME riposte LINKER_LANGUAGE C
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  target_include_directories(${library} PUBLIC include ${PROJECT_SOURCE_DIR}/shared/include)
  target_link_libraries(${library} PRIVATE PkgConfig::enet PkgConfig::sodium PkgConfig::cjson ZLIB::ZLIB m)
  add_dependencies(${library} rp_src)
endforeach()

add_subdirectory(bots)
add_subdirectory(examples)

if(RIPOSTE_VIEWER)
  add_subdirectory(viewer)
endif()
