# Each module uses only those above it.
riposte_module(base m)
riposte_module(content rp_base PkgConfig::cjson ZLIB::ZLIB)
riposte_module(ability rp_content)
riposte_module(anim rp_ability)
set_source_files_properties(anim/kernels_scalar.c PROPERTIES
  COMPILE_OPTIONS "-fno-tree-vectorize;-fno-tree-slp-vectorize")
riposte_module(character rp_anim)
riposte_module(combat rp_character)
riposte_module(destruction rp_combat)
riposte_module(pilots rp_destruction)
riposte_module(game rp_pilots)
riposte_module(net rp_game)
riposte_module(udp rp_base PkgConfig::enet)
