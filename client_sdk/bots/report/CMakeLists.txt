file(GLOB sources CONFIGURE_DEPENDS *.c *.h)
add_library(rp_load_report STATIC ${sources})
target_include_directories(rp_load_report PUBLIC .. ${PROJECT_SOURCE_DIR}/shared)
target_link_libraries(rp_load_report PUBLIC riposte_client rp_draft PkgConfig::cjson m)

# The page's style, as a list of bytes for page.c.
file(READ style.css style HEX)
string(REGEX REPLACE "(..)" "0x\\1," style ${style})
file(CONFIGURE OUTPUT style.css.inc CONTENT "${style}\n")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS style.css)
target_include_directories(rp_load_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
