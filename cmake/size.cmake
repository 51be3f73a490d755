# What keeps the SDK small. See docs/sdk-size.md.

# The SDK's files that run when a game is loaded, when a client joins, or seldom.
set(cold_files
  "shared/ability/(declare_.*|define_.*|parse_.*|references)"
  "shared/anim/(control_compile|control_read|define_.*|library|matching)"
  "shared/anim/gltf(_animations|_nodes|_tree)?"
  "shared/character/(level_model|level_placement|lines|movement_model)"
  "shared/combat/(.*_compile|.*_define_.*|strike_forms|strike_link)"
  "shared/content/(assets|attributes|csv|folder|ini|layers|merge|parameters|print|report|tags)"
  "shared/cutscene/(cutscene|reader)"
  "shared/destruction/define_(anchors|model|sites|splits|structure)"
  "shared/cutscene/.*"
  "shared/face/(description|poses)"
  "shared/game/(load|mode_load|playbill|settings)"
  "shared/module/(links|modules)"
  "shared/net/(box|bubble|control|voice)_news"
  "shared/pilots/(mind|mind_system)"
  "shared/ragdoll/(model|rules)"
  "shared/secondary/outfit(_.*)?"
  "client_sdk/src/art(_download|_materials|_model|_morphs|_reading)?"
  "client_sdk/src/(changeover|client_life|context|control_reload|dialing|director.*|entry_list)"
  "client_sdk/src/cutscene_.*"
  "client_sdk/src/cutscene_(loading|opening)"
  "client_sdk/src/(face_loading|following|joining|modes|playback|profiles|resuming|roster)"
  "client_sdk/src/(secondary_outfits|sessions|staging|traits)")

# riposte_shrink_cold(SOURCE...) has a release build compile the cold ones among them for size.
function(riposte_shrink_cold)
  if(MSVC OR RIPOSTE_SANITIZE OR RIPOSTE_SANITIZE_THREADS)
    return()
  endif()
  foreach(pattern ${cold_files})
    set(sources ${ARGN})
    list(FILTER sources INCLUDE REGEX "/${pattern}[.]c$")
    set_property(SOURCE ${sources} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)
  endforeach()
endfunction()

# Together these take about 7% off what -Os gives on x86-64. None changes the result of a calculation.
if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
  set(smallest -Oz -ftree-slp-vectorize -fno-caller-saves -fno-move-loop-invariants
      -fno-tree-loop-im -fno-gcse -fconserve-stack --param=max-inline-functions-called-once-insns=40)
  if(CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    list(APPEND smallest -malign-data=abi -fno-plt)
  endif()
  add_compile_options("$<$<CONFIG:MinSizeRel>:${smallest}>")
  add_link_options("$<$<CONFIG:MinSizeRel>:${smallest}>")
endif()

# riposte_pack_relocations(TARGET) has each pointer in a shared library's tables cost a bit to
# relocate, and not 24 bytes. That takes glibc 2.36 and GNU's linker, whichever the tests use.
function(riposte_pack_relocations target)
  include(CheckCSourceCompiles)
  set(CMAKE_REQUIRED_LINK_OPTIONS -fuse-ld=bfd -Wl,-z,pack-relative-relocs)
  set(options ${CMAKE_REQUIRED_LINK_OPTIONS})
  list(APPEND CMAKE_REQUIRED_LINK_OPTIONS -Wl,--fatal-warnings)
  check_c_source_compiles([[
    #include <features.h>
    int main(void) { return sizeof(char[__GLIBC_PREREQ(2, 36) ? 1 : -1]); }]] RIPOSTE_PACKS_RELOCATIONS)
  if(RIPOSTE_PACKS_RELOCATIONS)
    target_link_options(${target} PRIVATE ${options})
  endif()
endfunction()
