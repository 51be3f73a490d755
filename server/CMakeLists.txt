riposte_module(sim rp_net)
riposte_module(store rp_base PkgConfig::sqlite PkgConfig::uv)
riposte_module(host rp_sim rp_store rp_udp PkgConfig::uv)
