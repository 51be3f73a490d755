# Each module uses only those above it.
riposte_module(base m)
riposte_module(content rp_base PkgConfig::cjson ZLIB::ZLIB)
riposte_module(ability rp_content)
riposte_module(anim rp_ability)
riposte_module(combat rp_anim)
riposte_module(character rp_combat)
riposte_module(net rp_character)
riposte_module(udp rp_base PkgConfig::enet)
