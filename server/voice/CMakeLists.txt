pkg_check_modules(sound REQUIRED IMPORTED_TARGET sndfile soxr kissfft-float stb)
# Debian's file for it names a folder that is not there, which an imported target refuses.
pkg_check_modules(sphinx REQUIRED sphinxbase)
set(RIPOSTE_ACOUSTIC_MODEL /usr/share/pocketsphinx/model/en-us/en-us
    CACHE PATH "Where riposte-voice finds PocketSphinx's English model")

file(GLOB sources CONFIGURE_DEPENDS *.c *.h)
list(FILTER sources EXCLUDE REGEX "/main[.]c$")
add_library(rp_voice STATIC ${sources})
target_link_libraries(rp_voice PUBLIC rp_command rp_face rp_review PkgConfig::sound ${sphinx_LINK_LIBRARIES})
target_include_directories(rp_voice SYSTEM PRIVATE ${sphinx_INCLUDE_DIRS})
set_source_files_properties(alignment.c PROPERTIES
  COMPILE_DEFINITIONS RP_ACOUSTIC_MODEL_FOLDER="${RIPOSTE_ACOUSTIC_MODEL}")
riposte_embed(rp_voice rp_emotion_model_files ${CMAKE_CURRENT_SOURCE_DIR}/emotion *.json)

riposte_embed(rp_voice rp_mouth_table_files ${CMAKE_CURRENT_SOURCE_DIR}/tables)

add_executable(riposte-voice main.c)
target_link_libraries(riposte-voice PRIVATE rp_voice)
