# Each module uses only those above it.
riposte_module(base m)
riposte_module(content rp_base PkgConfig::cjson ZLIB::ZLIB)
riposte_module(ability rp_content)
riposte_module(anim rp_ability)
set_source_files_properties(anim/kernels_scalar.c PROPERTIES
  COMPILE_OPTIONS "-fno-tree-vectorize;-fno-tree-slp-vectorize")
riposte_module(character rp_anim)
riposte_module(module rp_character)
target_include_directories(rp_module PUBLIC include)
riposte_module(combat rp_module)
riposte_module(ragdoll rp_combat)
riposte_module(destruction rp_ragdoll)
riposte_module(pilots rp_destruction)
riposte_module(game rp_pilots)
riposte_module(net rp_game)
if(RIPOSTE_UDP)
  riposte_module(token rp_net PkgConfig::sodium)
  riposte_module(udp rp_token PkgConfig::enet)
endif()

# A game's module links nothing, and needs only the headers.
add_library(riposte_module_headers INTERFACE)
riposte_public(riposte_module_headers module)
