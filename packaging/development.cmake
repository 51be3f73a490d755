# The libraries, their headers, and the files by which CMake and pkg-config find them. Every path in
# those is relative, so the installed tree may be moved.

include(CMakePackageConfigHelpers)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME development)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Riposte)

set(libraries riposte_client_shared riposte_module_headers)
set(header_folders client_sdk/include/ client_sdk/bindings/cpp/include/ shared/include/)
set(pkg_config_names riposte)
set(static_requirements libcjson zlib)
# Not as Requires.private, for which pkg-config would ask users of the shared library too.
set(static_flags "-lcjson -lz -lm")
if(RIPOSTE_UDP)
  list(APPEND static_requirements libenet libsodium)
  string(PREPEND static_flags "-lenet -lsodium ")
endif()
if(RIPOSTE_SERVER)
  list(APPEND libraries riposte_server)
  list(APPEND header_folders server/include/)
  list(APPEND pkg_config_names riposte-server)
endif()
list(JOIN static_requirements " " static_requirements)
list(TRANSFORM header_folders PREPEND ${PROJECT_SOURCE_DIR}/)

add_dependencies(headless ${libraries} riposte_client)
install(TARGETS ${libraries} EXPORT shared INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS riposte_client EXPORT static INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${header_folders} TYPE INCLUDE)
install(EXPORT shared FILE RiposteTargets.cmake NAMESPACE Riposte:: DESTINATION ${package_folder})
install(EXPORT static FILE RiposteStatic.cmake NAMESPACE Riposte:: DESTINATION ${package_folder})

configure_package_config_file(RiposteConfig.cmake.in RiposteConfig.cmake
  INSTALL_DESTINATION ${package_folder} PATH_VARS data_folder NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(RiposteConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/RiposteConfig.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/RiposteConfigVersion.cmake DESTINATION ${package_folder})

set(pkg_config_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY ${pkg_config_folder}
           OUTPUT_VARIABLE path_to_prefix)
foreach(kind LIBDIR INCLUDEDIR DATADIR)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_${kind} BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}
             OUTPUT_VARIABLE relative_${kind})
endforeach()
foreach(name ${pkg_config_names})
  configure_file(${name}.pc.in ${name}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/client_sdk/examples DESTINATION ${data_folder}
        PATTERN CMakeLists.txt EXCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/client_sdk/bindings DESTINATION ${data_folder} OPTIONAL
        USE_SOURCE_PERMISSIONS
        REGEX "/bindings/(generate\\.py|generators|headers|web)$" EXCLUDE
        REGEX "/(__pycache__|node_modules|[^/]*\\.egg-info|\\.(git|mypy|import|godot)[^/]*)$" EXCLUDE)
