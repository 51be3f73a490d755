// The menus: pages of rows, worked by keyboard, mouse or pad. The match goes on meanwhile.
#ifndef RP_VIEWER_MENU_MENU_H
#define RP_VIEWER_MENU_MENU_H

#include "hud/canvas.h"
#include "input/bindings.h"
#include "menu/choices.h"
#include "menu/preferences.h"

enum { RP_MENU_CHOICES = 1024, RP_MENU_ROWS = RP_MENU_CHOICES + 1, RP_MENU_SHOWN_ROWS = 11 };

typedef enum {
    RP_PAGE_NONE,
    RP_PAGE_MAIN,
    RP_PAGE_PAWNS,
    RP_PAGE_TEAMS,
    RP_PAGE_LOADOUTS,
    RP_PAGE_SETTINGS,
    RP_PAGE_CONTROLS,
    RP_PAGE_ENDED // why the connection ended; nothing closes it but its rows
} rp_menu_page;

// Each comment says what a row's `subject` is.
typedef enum {
    RP_ROW_PAGE,    // an rp_menu_page
    RP_ROW_PAWN,    // its id
    RP_ROW_TEAM,    // its id
    RP_ROW_LOADOUT, // its place in the list from 1, or 0 for none
    RP_ROW_SETTING, // an rp_view_setting
    RP_ROW_COMMAND, // an rp_view_command
    RP_ROW_BUTTON,  // its id
    RP_ROW_READY,
    RP_ROW_RESET_KEYS,
    RP_ROW_RETRY,
    RP_ROW_QUIT
} rp_row_kind;

typedef struct {
    rp_row_kind kind;
    uint32_t subject;
    rp_title title;
    rp_title note;           // on the right
    rp_key keys[RP_DEVICES]; // of a command or a button
    bool is_current;
    bool is_locked;
} rp_menu_row;

typedef struct {
    rp_menu_page page;
    rp_menu_page home; // where it was opened: going back from there closes it
    size_t row_count;
    size_t marked;
    size_t first_shown;
    rp_device column;  // of the keys
    bool is_capturing; // the next key is for the marked row and column
    double capture_until;
    rp_key repeating;
    double repeats_at;
    vec2s canvas_size; // as it was last drawn
    vec2s pointer;     // on the canvas
    bool is_dragging;
    bool can_retry;
    bool wants_retry; // these two are for the viewer to act on
    bool wants_to_quit;
    char ending[RP_CANVAS_TEXT_BYTES];
    rp_menu_row rows[RP_MENU_ROWS];
} rp_menu;

typedef struct {
    const rp_scene *scene;
    rp_preferences *preferences;
    rp_bindings *bindings;
} rp_menu_context;

void rp_menu_open(rp_menu *menu, rp_menu_context context, rp_menu_page page);
void rp_menu_press(rp_menu *menu, rp_menu_context context, rp_key key, bool is_down);

// `place` is from (0, 0) at the window's top left to (1, 1).
void rp_menu_point(rp_menu *menu, rp_menu_context context, vec2s place);

// In each frame: it repeats a held key, and keeps the rows true.
void rp_menu_update(rp_menu *menu, rp_menu_context context);

// In rows.c.
void rp_menu_list_rows(rp_menu *menu, rp_menu_context context);

// In drawing.c. A cell holds a key, and a row's slider spans both.
void rp_menu_draw(rp_menu *menu, rp_canvas *canvas, rp_menu_context context);
rp_rectangle rp_menu_row_box(const rp_menu *menu, size_t row);
rp_rectangle rp_menu_cell_box(rp_rectangle row, rp_device column);
rp_rectangle rp_menu_slider_box(rp_rectangle row);

#endif
