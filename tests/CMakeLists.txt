pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# Line numbers are enough for a failed check, and much quicker to compile and link.
add_compile_options($<$<CONFIG:Release>:-g1>)

# riposte_tests(FOLDER LIBRARY...) makes a test program of each FOLDER/test_*.c. The folder's other
# C files are fixtures, linked into each of them.
function(riposte_tests folder)
  file(GLOB tests CONFIGURE_DEPENDS ${folder}/test_*.c)
  file(GLOB fixtures CONFIGURE_DEPENDS ${folder}/*.c)
  list(FILTER fixtures EXCLUDE REGEX "/test_[^/]*$")
  add_library(${folder}_fixtures STATIC support/check.h ${fixtures})
  set_target_properties(${folder}_fixtures PROPERTIES LINKER_LANGUAGE C)
  target_include_directories(${folder}_fixtures PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${folder}_fixtures PUBLIC ${ARGN} PkgConfig::cmocka)
  target_compile_definitions(${folder}_fixtures PUBLIC
    SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" PROGRAM_FOLDER="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  foreach(source ${tests})
    cmake_path(GET source STEM stem)
    string(REPLACE "test_" "${folder}_" name ${stem})
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE ${folder}_fixtures)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 240 SKIP_RETURN_CODE 77)
  endforeach()
endfunction()

# For a test program that reads link/heap_watch.h.
function(riposte_watch_heap name)
  target_link_options(${name} PRIVATE
    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=rp_session_tick,--wrap=rp_delay_line_put)
endfunction()

riposte_tests(ability rp_rehearsal)
riposte_tests(assets rp_assets cli_fixtures)
riposte_tests(base rp_base)
riposte_tests(combat rp_sim)
riposte_tests(cli rp_scenario)
add_dependencies(cli_fixtures riposte_cli)
target_link_libraries(cli_schemas PRIVATE rp_bots rp_cutscene rp_face rp_secondary)
riposte_tests(content rp_content)
riposte_tests(control rp_game)
riposte_tests(cutscene models_fixtures rp_src)
riposte_tests(cutscene_tool rp_cutscene_tool cli_fixtures)
target_link_options(cutscene_tool_transaction PRIVATE LINKER:--wrap=rename)
riposte_tests(face rp_face)
riposte_tests(host rp_host)
riposte_tests(link rp_rehearsal rp_disk)
riposte_watch_heap(link_allocation)
riposte_tests(models cli_fixtures rp_disk)
target_link_libraries(models_art PRIVATE rp_src)
riposte_tests(movement rp_game)
riposte_tests(poses link_fixtures Threads::Threads)
riposte_watch_heap(poses_cost)
riposte_tests(bots reload_fixtures rp_bots)
riposte_tests(breaking combat_fixtures)
riposte_tests(damage link_fixtures)
riposte_tests(eyes poses_fixtures)
riposte_tests(hit_boxes link_fixtures)
riposte_tests(limbs poses_fixtures)
riposte_tests(minds link_fixtures)
riposte_tests(pawns link_fixtures)
riposte_tests(possession link_fixtures)
riposte_tests(ragdolls link_fixtures)
riposte_tests(reload link_fixtures)
target_link_options(reload_renumbering PRIVATE LINKER:--wrap=rp_reload_switch)
riposte_tests(replay reload_fixtures rp_bots rp_replay)
target_link_options(replay_disk PRIVATE
  LINKER:--wrap=write,--wrap=calloc,--wrap=realloc,--wrap=rp_recorder_tick)
riposte_tests(rubble combat_fixtures link_fixtures Threads::Threads)
riposte_tests(ruin rp_game)
riposte_tests(ruin_link link_fixtures)
riposte_tests(secondary limbs_fixtures)
riposte_watch_heap(secondary_wearing)
riposte_tests(slow_motion replay_fixtures)
riposte_tests(speech replay_fixtures cli_fixtures)
riposte_tests(staging replay_fixtures)
riposte_tests(soak link_fixtures rp_simulation)
riposte_watch_heap(soak_everything)
target_link_options(soak_everything PRIVATE
  LINKER:--wrap=rp_pool_take,--wrap=rp_pool_give_back,--wrap=rp_pool_release)
riposte_tests(strikes link_fixtures)
riposte_tests(structures models_fixtures)
add_dependencies(structures_linking riposte_client riposte_client_shared)
riposte_tests(weapons link_fixtures)
riposte_tests(wrecking ruin_link_fixtures soak_fixtures)
riposte_watch_heap(wrecking_soak)
riposte_tests(hostile reload_fixtures soak_fixtures)
riposte_tests(programs rp_src PkgConfig::cjson PkgConfig::sqlite)
riposte_tests(admin programs_fixtures rp_admin rp_src)
riposte_tests(plans replay_fixtures admin_fixtures)
riposte_tests(load_reports programs_fixtures rp_load_report)
riposte_tests(sessions link_fixtures programs_fixtures udp_fixtures)
riposte_tests(dashboard breaking_fixtures rp_admin)
riposte_tests(store rp_store rp_src admin_fixtures tokens_fixtures)
riposte_tests(udp rp_udp)

# Between them, hill.so and future.so prove that riposte/module.h stands alone in C99 and in C++.
riposte_game_module(future modules/future.cpp)
riposte_tests(modules replay_fixtures cli_fixtures)
riposte_tests(embedding riposte_server riposte_client cli_fixtures)
foreach(name modules_modules embedding_embedding)
  target_sources(${name} PRIVATE ${PROJECT_SOURCE_DIR}/server/games/arena/module/hill.c)
  add_dependencies(${name} riposte_cli riposte_client_shared hill_module future_module solo)
endforeach()
riposte_tests(tokens programs_fixtures udp_fixtures rp_src)
riposte_tests(websocket admin_fixtures tokens_fixtures)

add_test(NAME scenarios COMMAND riposte_cli test ${CMAKE_CURRENT_SOURCE_DIR}/scenarios)
add_test(NAME wrecking_game COMMAND riposte_cli test ${CMAKE_CURRENT_SOURCE_DIR}/wrecking/game)
add_test(NAME sample_game COMMAND riposte_cli test --coverage --module $<TARGET_FILE:hill_module> ${PROJECT_SOURCE_DIR}/server/games/arena)
# The sweep and the duels take seconds, and several times as long under a sanitizer.
set(sample ${PROJECT_SOURCE_DIR}/server/games/arena --module $<TARGET_FILE:hill_module>)
if(RIPOSTE_SANITIZE OR RIPOSTE_SANITIZE_THREADS)
  add_test(NAME sample_sweep COMMAND riposte_cli sweep ${sample} --quick)
else()
  add_test(NAME sample_sweep COMMAND riposte_cli sweep ${sample})
  add_test(NAME sample_duels COMMAND riposte_cli duel ${sample} --rounds 6 --strict
    brawler breaker duelist gunslinger knight lancer mage rogue)
endif()
set_tests_properties(sample_sweep PROPERTIES FAIL_REGULAR_EXPRESSION ": warning: ")
# What is committed of the sample's cutscenes is what a build without a cache makes.
foreach(name bow colossus opening)
  add_test(NAME sample_cutscene_${name} COMMAND riposte_cli cutscene build --dry-run
    ${PROJECT_SOURCE_DIR}/server/games/arena/art/cutscenes/${name})
  set_tests_properties(sample_cutscene_${name} PROPERTIES
    PASS_REGULAR_EXPRESSION ": 0 files would change" FAIL_REGULAR_EXPRESSION ": warning: "
    ENVIRONMENT XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/no_cache)
endforeach()
add_dependencies(programs_fixtures riposte_cli riposte-bots first-client)

if(RIPOSTE_TOOLS)
  riposte_tests(voice rp_voice cli_fixtures)
  add_dependencies(voice_fixtures riposte-voice)
  riposte_tests(fbx cli_fixtures rp_disk rp_src)
  add_dependencies(fbx_fixtures riposte-fbx)
endif()

if(RIPOSTE_VIEWER)
  riposte_tests(viewer rp_viewer programs_fixtures poses_fixtures)
  target_link_libraries(viewer_remote PRIVATE replay_fixtures)
  add_dependencies(viewer_fixtures riposte-view riposte_cli)
  riposte_tests(render rp_viewer)
  target_link_libraries(render_shading PRIVATE models_fixtures)
endif()

# These need nothing beyond Python's own library. tests/deploy/check has the rest.
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
file(GLOB scripts CONFIGURE_DEPENDS deploy/test_*.py)
foreach(script ${scripts})
  cmake_path(GET script STEM stem)
  string(REPLACE "test_" "deploy_" name ${stem})
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${script})
  set_tests_properties(${name} PROPERTIES TIMEOUT 240
    ENVIRONMENT PROGRAM_FOLDER=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()

add_test(NAME layout COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/layout/test_layout.py)

# The page against the script's table. Run by hand, the script also tries each limit.
add_test(NAME limits_page COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/limits/run page)

riposte_tests(abi riposte_server riposte_client m)
target_link_options(abi_memory PRIVATE LINKER:--wrap=malloc,--wrap=calloc)
file(GLOB public_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/*/include/riposte/*.h)
add_custom_command(OUTPUT calls.c DEPENDS abi/write_calls.py abi/public_headers.py ${public_headers}
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/abi/write_calls.py calls.c)
target_sources(abi_mistakes PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/calls.c)
add_dependencies(abi_fixtures riposte_client_shared)
add_test(NAME abi_record COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/abi/record.py)
add_test(NAME abi_headers
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/abi/test_headers.py)
set_tests_properties(abi_headers PROPERTIES ENVIRONMENT LIBRARY_FOLDER=${PROJECT_BINARY_DIR}/lib)

add_subdirectory(bindings)
add_subdirectory(fuzz)

# A plain program cannot link a library that was built with a sanitizer.
if(NOT RIPOSTE_SANITIZE AND NOT RIPOSTE_SANITIZE_THREADS)
  add_test(NAME promises COMMAND Python3::Interpreter -B
           ${CMAKE_CURRENT_SOURCE_DIR}/promises/test_sets.py)
  set_tests_properties(promises PROPERTIES TIMEOUT 240
    ENVIRONMENT PROGRAM_FOLDER=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endif()
if(RIPOSTE_INSTALL AND NOT RIPOSTE_SANITIZE AND NOT RIPOSTE_SANITIZE_THREADS)
  add_test(NAME installing COMMAND Python3::Interpreter -B
           ${CMAKE_CURRENT_SOURCE_DIR}/installing/test_installing.py ${PROJECT_BINARY_DIR})
endif()

# tests/run leaves these to `tests/run --all` and CI. They start first.
set(long_tests cli_bench link_allocation link_determinism link_prediction link_replication poses_cost
  poses_presentation programs_bots programs_matches reload_renumbering sample_sweep soak_determinism
  soak_everything wrecking_soak)
foreach(name ${long_tests} sample_duels viewer_window)
  if(TEST ${name})
    set_tests_properties(${name} PROPERTIES LABELS long COST 100)
  endif()
endforeach()

# The scripts in portability/ and promises/ build these. This only tells linters and editors how.
file(GLOB lockstep_sources CONFIGURE_DEPENDS portability/*.c portability/lockstep/*.c
  promises/*.c)
add_library(lockstep OBJECT EXCLUDE_FROM_ALL ${lockstep_sources})
target_link_libraries(lockstep PRIVATE Riposte::client Riposte::server)
