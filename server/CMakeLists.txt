riposte_module(sim rp_net)
riposte_module(store rp_base PkgConfig::sqlite PkgConfig::uv)
riposte_module(host rp_sim rp_store rp_udp PkgConfig::uv)
riposte_module(disk rp_character)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c cli/*.h)
add_executable(riposte_cli ${cli_sources})
set_target_properties(riposte_cli PROPERTIES OUTPUT_NAME riposte)
target_link_libraries(riposte_cli PRIVATE rp_disk)
