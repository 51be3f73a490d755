# In the build folder, `cpack` makes a .tar.gz, and `cpack -G DEB` makes Debian's packages. The
# viewer and the tools have packages of their own, so that a host needs no libraries for graphics
# or speech.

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
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "authoritative game server for action games")

set(CPACK_DEBIAN_HEADLESS_PACKAGE_NAME riposte)
set(CPACK_DEBIAN_HEADLESS_PACKAGE_RECOMMENDS ca-certificates)
set(CPACK_DEBIAN_HEADLESS_PACKAGE_SUGGESTS "python3, riposte-tools, riposte-viewer")
set(CPACK_DEBIAN_HEADLESS_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_SOURCE_DIR}/debian/triggers)
set(CPACK_DEBIAN_HEADLESS_DESCRIPTION
"Riposte runs abilities, movement, combat and destruction from a game's data
files, and its client SDK predicts them. This package has the server and its
tools, the bots, the SDK with its bindings, and the sample game.")

set(CPACK_DEBIAN_TOOLS_PACKAGE_NAME riposte-tools)
set(CPACK_DEBIAN_TOOLS_PACKAGE_DEPENDS
    "riposte (= ${PROJECT_VERSION}), pocketsphinx-en-us, espeak-ng, mecab, mecab-ipadic-utf8")
set(CPACK_DEBIAN_TOOLS_DESCRIPTION
"Riposte runs abilities, movement, combat and destruction from a game's data
files. This package has riposte-voice, which finds the mouth shapes, stresses
and emotion in recorded speech, and riposte-fbx, which converts FBX to glTF.")

set(CPACK_DEBIAN_VIEWER_PACKAGE_NAME riposte-viewer)
set(CPACK_DEBIAN_VIEWER_PACKAGE_DEPENDS "libgl1, fonts-dejavu-core")
set(CPACK_DEBIAN_VIEWER_PACKAGE_RECOMMENDS fonts-droid-fallback)
set(CPACK_DEBIAN_VIEWER_PACKAGE_SUGGESTS ffmpeg)
set(CPACK_DEBIAN_VIEWER_PACKAGE_RECOMMENDS "riposte (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_VIEWER_DESCRIPTION
"Riposte runs abilities, movement, combat and destruction from a game's data
files. This package has riposte-view, which plays such a game in a window.")

# For these scripts, which run in cpack.
set(CPACK_RIPOSTE_SOURCE ${PROJECT_SOURCE_DIR})
set(CPACK_RIPOSTE_PHYSICS ${physics_back_end})
set(CPACK_RIPOSTE_WEBSOCKETS ${websockets_name})
set(CPACK_RIPOSTE_STRIP ${CMAKE_STRIP})
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/debian/dependencies.cmake)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/strip_archive.cmake
                            ${CMAKE_CURRENT_SOURCE_DIR}/debian/policy.cmake)

include(CPack)
foreach(component server bots data development systemd)
  cpack_add_component(${component} GROUP headless)
endforeach()
