add_subdirectory(report)

file(GLOB sources CONFIGURE_DEPENDS *.c *.h plan/*.c plan/*.h)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(rp_bots STATIC ${sources})
target_include_directories(rp_bots INTERFACE .. PUBLIC . ${PROJECT_SOURCE_DIR}/shared)
target_link_libraries(rp_bots PUBLIC rp_load_report riposte_client rp_http rp_replay Threads::Threads PkgConfig::cjson m)

add_executable(riposte-bots main.c)
target_link_libraries(riposte-bots PRIVATE rp_bots)
# Reading replays needs none of the physics that their library also brings.
target_link_options(riposte-bots PRIVATE LINKER:--as-needed)
