riposte_module(physics rp_game)
riposte_back_end()
target_link_libraries(rp_physics PRIVATE rp_${physics_back_end})
riposte_module(sim rp_physics rp_net)
file(GLOB sim_sources CONFIGURE_DEPENDS sim/*/*.c sim/*/*.h)
target_sources(rp_sim PRIVATE ${sim_sources})
riposte_module(http rp_udp ${CMAKE_DL_LIBS})
target_include_directories(rp_http SYSTEM PRIVATE ${curl_INCLUDE_DIRS})
riposte_module(store rp_http PkgConfig::cjson PkgConfig::sodium PkgConfig::sqlite PkgConfig::uv)
riposte_module(replay rp_sim PkgConfig::zstd PkgConfig::cjson Threads::Threads)
riposte_module(websocket rp_http Threads::Threads)
target_include_directories(rp_websocket SYSTEM PRIVATE ${websockets_INCLUDE_DIRS})
target_compile_definitions(rp_websocket PRIVATE RP_WEBSOCKETS_FILE="${websockets_name}")
riposte_module(host rp_websocket rp_replay rp_disk rp_store rp_udp PkgConfig::uv PkgConfig::cjson
               ${CMAKE_DL_LIBS})
# Only its header is needed to build: see admin/microhttpd.h.
find_path(MICROHTTPD_INCLUDE_DIR microhttpd.h REQUIRED)
riposte_module(admin rp_host PkgConfig::sodium ${CMAKE_DL_LIBS})
target_include_directories(rp_admin SYSTEM PUBLIC ${MICROHTTPD_INCLUDE_DIR})
riposte_embed(rp_admin rp_openapi_files ${CMAKE_CURRENT_SOURCE_DIR}/admin/openapi)
riposte_embed(rp_admin rp_dashboard_files ${CMAKE_CURRENT_SOURCE_DIR}/admin/dashboard
              *.html *.css *.js *.svg)
riposte_module(agones rp_host rp_http)
riposte_module(draft rp_content)
riposte_module(disk rp_game)
riposte_module(rehearsal rp_sim rp_src)
riposte_module(scenario rp_rehearsal)
riposte_module(sweep rp_rehearsal rp_bots)
riposte_module(simulation rp_rehearsal rp_replay rp_disk)
riposte_module(duel rp_rehearsal rp_bots)
riposte_module(review rp_game)
riposte_module(glb rp_content PkgConfig::cjson)
# Linked statically, GLU's tessellator brings in no OpenGL.
find_library(GLU_ARCHIVE libGLU.a REQUIRED)
riposte_module(fracture rp_game ${GLU_ARCHIVE})

# What `riposte` has in common with the commands that are programs of their own.
riposte_module(command rp_disk rp_draft)
file(GLOB cutscene_sources CONFIGURE_DEPENDS cutscene/*.c cutscene/*.h)
add_library(rp_cutscene_tool STATIC ${cutscene_sources})
target_link_libraries(rp_cutscene_tool PUBLIC rp_command rp_src)
# Linked statically, stb is nothing that a server must have installed.
find_library(STB_ARCHIVE libstb.a REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
riposte_module(assets rp_cutscene_tool rp_glb ${STB_ARCHIVE})
target_include_directories(rp_assets SYSTEM PUBLIC ${STB_INCLUDE_DIR})
if(RIPOSTE_TOOLS)
  add_subdirectory(voice)
  add_subdirectory(fbx)
endif()

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c cli/*.h)
add_executable(riposte_cli ${cli_sources})
set_target_properties(riposte_cli PROPERTIES OUTPUT_NAME riposte)
target_link_libraries(riposte_cli PRIVATE rp_assets rp_admin rp_agones rp_scenario rp_sweep rp_simulation rp_duel rp_disk rp_review rp_fracture rp_bots ${CMAKE_DL_LIBS})
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR}
           OUTPUT_VARIABLE path_to_libraries)
set_source_files_properties(cli/libraries.c PROPERTIES
  COMPILE_DEFINITIONS RP_INSTALLED_MODULES="${path_to_libraries}/riposte")
if(physics_back_end STREQUAL jolt)
  target_sources(riposte_cli PRIVATE physics/jolt/processor.c)
endif()
riposte_embed(riposte_cli rp_sample_files ${CMAKE_CURRENT_SOURCE_DIR}/games/arena)
riposte_embed(riposte_cli rp_starter_files ${CMAKE_CURRENT_SOURCE_DIR}/games/starter)
riposte_embed(riposte_cli rp_schema_files ${PROJECT_SOURCE_DIR}/schemas)

# libriposte-server exports only riposte/server.h, so it can stand beside libriposte. It does
# not link rp_host, whose batching.c takes over functions of ENet's.
file(GLOB embed_sources CONFIGURE_DEPENDS embed/*.c embed/*.h)
add_library(riposte_server SHARED ${embed_sources} host/courier.c host/edition.c host/schedule.c)
set_target_properties(riposte_server PROPERTIES OUTPUT_NAME riposte-server
  VERSION ${PROJECT_VERSION} SOVERSION 0
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
riposte_public(riposte_server server include)
target_link_libraries(riposte_server PRIVATE rp_sim rp_disk rp_udp Threads::Threads)
riposte_export(riposte_server include)

add_executable(solo examples/solo.c)
target_link_libraries(solo PRIVATE riposte_server riposte_client_shared)

riposte_game_module(hill games/arena/module/hill.c)
