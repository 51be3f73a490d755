file(GLOB sources CONFIGURE_DEPENDS *.c *.h)
add_library(rp_load_report STATIC ${sources})
target_include_directories(rp_load_report PUBLIC .. ${PROJECT_SOURCE_DIR}/shared)
target_link_libraries(rp_load_report PUBLIC riposte_client PkgConfig::cjson m)
