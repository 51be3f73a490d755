# In the build folder, `cpack` makes a .tar.gz, and `cpack -G DEB` makes Debian's packages. The
# viewer has a package of its own, so that a host needs no graphics libraries.

set(RIPOSTE_MAINTAINER "The Riposte authors <riposte@example.org>" CACHE STRING
    "Whom the .deb names as its maintainer")

set(CPACK_GENERATOR TGZ)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_VENDOR "The Riposte authors")
set(CPACK_PACKAGE_CONTACT ${RIPOSTE_MAINTAINER})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
string(TOLOWER riposte-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}
       CPACK_PACKAGE_FILE_NAME)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_HEADLESS_PACKAGE_NAME riposte)
set(CPACK_DEBIAN_VIEWER_PACKAGE_NAME riposte-viewer)

include(CPack)
foreach(component server bots data development systemd)
  cpack_add_component(${component} GROUP headless)
endforeach()
