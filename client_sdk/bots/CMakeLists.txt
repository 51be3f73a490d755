file(GLOB sources CONFIGURE_DEPENDS *.c *.h)
add_executable(riposte-bots ${sources})
target_link_libraries(riposte-bots PRIVATE riposte_client PkgConfig::cjson m)
