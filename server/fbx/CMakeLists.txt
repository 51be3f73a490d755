find_path(ASSIMP_INCLUDE_DIR assimp/cimport.h REQUIRED)
find_library(ASSIMP_LIBRARY assimp REQUIRED)
find_package(ZLIB REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c *.h)
add_executable(riposte-fbx ${sources})
target_include_directories(riposte-fbx SYSTEM PRIVATE ${ASSIMP_INCLUDE_DIR})
target_link_libraries(riposte-fbx PRIVATE rp_command rp_glb ${ASSIMP_LIBRARY} ZLIB::ZLIB)
