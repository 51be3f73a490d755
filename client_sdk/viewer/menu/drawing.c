// How the menu looks, and where its rows are.
#include "menu/menu.h"

enum {
    NARROW = 480,
    WIDE = 720,
    ROW_HEIGHT = 40,
    HEADER = 104,
    ENDING_HEADER = 176,
    FOOTER = 56,
    PADDING = 24,
    CELL_WIDTH = 170
};

static const char *const titles[] = {
    [RP_PAGE_MAIN] = "Menu",         [RP_PAGE_PAWNS] = "Character",
    [RP_PAGE_TEAMS] = "Team",        [RP_PAGE_LOADOUTS] = "Loadout",
    [RP_PAGE_SETTINGS] = "Settings", [RP_PAGE_CONTROLS] = "Controls",
    [RP_PAGE_ENDED] = "Disconnected"};

static float header_of(const rp_menu *menu) {
    return menu->page == RP_PAGE_ENDED ? ENDING_HEADER : HEADER;
}

static rp_rectangle board_of(const rp_menu *menu) {
    float width = menu->page >= RP_PAGE_SETTINGS ? WIDE : NARROW;
    float rows = (float)rp_at_most(menu->row_count, RP_MENU_SHOWN_ROWS);
    float height = header_of(menu) + ROW_HEIGHT * rows + FOOTER;
    return (rp_rectangle){(menu->canvas_size.x - width) / 2, (menu->canvas_size.y - height) / 2,
                          width, height};
}

rp_rectangle rp_menu_row_box(const rp_menu *menu, size_t row) {
    rp_rectangle board = board_of(menu);
    return (rp_rectangle){board.x + PADDING,
                          board.y + header_of(menu) + ROW_HEIGHT * (float)(row - menu->first_shown),
                          board.width - 2 * PADDING, ROW_HEIGHT};
}

rp_rectangle rp_menu_cell_box(rp_rectangle row, rp_device column) {
    return (rp_rectangle){row.x + row.width - (CELL_WIDTH + 6) * (float)(RP_DEVICES - column),
                          row.y + 5, CELL_WIDTH, row.height - 10};
}

rp_rectangle rp_menu_slider_box(rp_rectangle row) {
    return (rp_rectangle){rp_menu_cell_box(row, RP_DEVICE_DESK).x, row.y, 250, row.height};
}

static void draw_slider(rp_canvas *canvas, rp_rectangle row, const rp_setting_info *info,
                        float value) {
    rp_rectangle track = rp_menu_slider_box(row);
    float filled = track.width * (value - info->least) / (info->most - info->least);
    float middle = row.y + row.height / 2;
    rp_canvas_panel(canvas, (rp_rectangle){track.x, middle - 3, track.width, 6}, 3,
                    rp_faded(RP_INK, 0.18F));
    rp_canvas_panel(canvas, (rp_rectangle){track.x, middle - 3, filled, 6}, 3, RP_INK_GOLD);
    rp_canvas_panel(canvas, (rp_rectangle){track.x + filled - 8, middle - 8, 16, 16}, 8, RP_INK);
}

static void draw_keys(const rp_menu *menu, rp_canvas *canvas, const rp_bindings *bindings,
                      size_t index) {
    for (rp_device column = 0; column < RP_DEVICES; column++) {
        rp_rectangle cell = rp_menu_cell_box(rp_menu_row_box(menu, index), column);
        rp_key key = menu->rows[index].keys[column];
        bool is_marked = index == menu->marked && column == menu->column;
        rp_colour ink = rp_faded(RP_INK, key != RP_KEY_NONE ? 1 : 0.35F);
        rp_canvas_panel(canvas, cell, 6, is_marked ? RP_INK_GOLD : rp_faded(RP_INK, 0.07F));
        rp_canvas_text(canvas, cell.x + cell.width / 2, cell.y + cell.height / 2,
                       (rp_pen){17, is_marked ? RP_INK_DARK : ink, RP_ALIGN_CENTRE, cell.width - 8},
                       "%s",
                       is_marked && menu->is_capturing ? "Press it..."
                                                       : rp_bindings_label(bindings, key).text);
    }
}

static void draw_row(const rp_menu *menu, rp_canvas *canvas, rp_menu_context context,
                     size_t index) {
    const rp_menu_row *row = &menu->rows[index];
    rp_rectangle box = rp_menu_row_box(menu, index);
    float middle = box.y + box.height / 2;
    if (index == menu->marked) {
        rp_canvas_panel(canvas, box, 8, rp_faded(RP_INK, 0.11F));
        rp_canvas_panel(canvas, (rp_rectangle){box.x, box.y + 8, 4, box.height - 16}, 2,
                        RP_INK_GOLD);
    }
    rp_colour ink = rp_faded(row->is_current ? RP_INK_GOLD : RP_INK, row->is_locked ? 0.4F : 1);
    rp_canvas_text(canvas, box.x + 18, middle, (rp_pen){20, ink, RP_ALIGN_LEFT, 0.5F * box.width},
                   "%s", row->title.text);
    rp_canvas_text(canvas, box.x + box.width - 14, middle,
                   (rp_pen){17, RP_INK_DIM, RP_ALIGN_RIGHT, 0.42F * box.width}, "%s",
                   row->note.text);
    if (row->kind == RP_ROW_COMMAND || row->kind == RP_ROW_BUTTON) {
        draw_keys(menu, canvas, context.bindings, index);
    } else if (row->kind == RP_ROW_SETTING &&
               rp_setting_infos[row->subject].kind == RP_SETTING_IS_NUMBER) {
        draw_slider(canvas, box, &rp_setting_infos[row->subject],
                    context.preferences->now.values[row->subject]);
    }
}

static rp_title describe_level(const rp_client *client) {
    rp_profile_info profile = {0};
    rp_client_profile(client, &profile);
    rp_title line;
    snprintf(line.text, sizeof line.text,
             profile.next_level_points > 0 ? "Level %u, with %u of %u points"
                                           : "Level %u, with %u points",
             profile.level, profile.points, profile.next_level_points);
    return line;
}

static rp_title subtitle_of(const rp_menu *menu, const rp_client *client) {
    switch (menu->page) {
    case RP_PAGE_MAIN:
        return (rp_title){"The match goes on"};
    case RP_PAGE_PAWNS:
    case RP_PAGE_TEAMS:
        return rp_title_of(menu->row_count > 0 ? "For your next life"
                                               : "This game gives no choice");
    case RP_PAGE_SETTINGS:
        return (rp_title){"A new quality applies when you leave this page"};
    case RP_PAGE_LOADOUTS:
        return describe_level(client);
    default:
        return (rp_title){""};
    }
}

static void draw_header(const rp_menu *menu, rp_canvas *canvas, rp_menu_context context) {
    rp_rectangle board = board_of(menu);
    float left = board.x + PADDING + 18;
    rp_pen small = {16, RP_INK_DIM, RP_ALIGN_LEFT, board.width - 2 * (PADDING + 18)};
    rp_canvas_text(canvas, left, board.y + 44, (rp_pen){34, RP_INK_GOLD, RP_ALIGN_LEFT, 0}, "%s",
                   titles[menu->page]);
    rp_canvas_text(canvas, left, board.y + 78, small, "%s",
                   subtitle_of(menu, context.scene->client).text);
    if (menu->page == RP_PAGE_ENDED) {
        rp_canvas_paragraph(canvas, left, board.y + 92,
                            (rp_pen){19, RP_INK, RP_ALIGN_LEFT, small.most_width}, menu->ending);
    }
    small.alignment = RP_ALIGN_CENTRE;
    for (rp_device column = 0; column < RP_DEVICES && menu->page == RP_PAGE_CONTROLS; column++) {
        rp_rectangle cell = rp_menu_cell_box(rp_menu_row_box(menu, menu->first_shown), column);
        rp_canvas_text(canvas, cell.x + cell.width / 2, board.y + HEADER - 16, small, "%s",
                       column == RP_DEVICE_PAD ? "Gamepad" : "Keyboard, mouse");
    }
}

static float draw_hint(rp_canvas *canvas, vec2s place, const rp_bindings *bindings,
                       const char *const keys[RP_DEVICES], const char *deed) {
    rp_key_text label = rp_bindings_label(bindings, rp_key_named(keys[bindings->device]));
    return rp_canvas_hint(canvas, place.x, place.y, label.text, deed);
}

static void draw_footer(const rp_menu *menu, rp_canvas *canvas, rp_menu_context context) {
    rp_rectangle board = board_of(menu);
    const rp_bindings *bindings = context.bindings;
    vec2s place = {{board.x + PADDING + 18, board.y + board.height - FOOTER / 2.0F}};
    if (menu->is_capturing) {
        rp_canvas_hint(canvas, place.x, place.y, "Esc", "Cancel, or wait");
        return;
    }
    place.x = draw_hint(canvas, place, bindings, (const char *[]){"Enter", "PadA"}, "Select");
    if (menu->page != RP_PAGE_ENDED) {
        place.x = draw_hint(canvas, place, bindings, (const char *[]){"Esc", "PadB"}, "Back");
    }
    if (menu->page == RP_PAGE_CONTROLS) {
        draw_hint(canvas, place, bindings, (const char *[]){"Delete", "PadX"}, "Clear");
    }
    rp_canvas_text(canvas, canvas->width / 2, board.y + board.height + 20,
                   (rp_pen){16, RP_INK_ALARM, RP_ALIGN_CENTRE, canvas->width}, "%s",
                   context.preferences->trouble);
}

static void draw_scroll_bar(const rp_menu *menu, rp_canvas *canvas) {
    rp_rectangle first = rp_menu_row_box(menu, menu->first_shown);
    float per_row = ROW_HEIGHT * RP_MENU_SHOWN_ROWS / (float)menu->row_count;
    rp_rectangle thumb = {first.x + first.width + 9, first.y + per_row * (float)menu->first_shown,
                          5, per_row * RP_MENU_SHOWN_ROWS};
    rp_canvas_panel(canvas, thumb, 2.5F, rp_faded(RP_INK, 0.35F));
}

void rp_menu_draw(rp_menu *menu, rp_canvas *canvas, rp_menu_context context) {
    menu->canvas_size = (vec2s){{canvas->width, canvas->height}};
    if (menu->page == RP_PAGE_NONE) {
        return;
    }
    rp_canvas_board(canvas, board_of(menu));
    draw_header(menu, canvas, context);
    size_t end = rp_at_most(menu->first_shown + RP_MENU_SHOWN_ROWS, menu->row_count);
    for (size_t index = menu->first_shown; index < end; index++) {
        draw_row(menu, canvas, context, index);
    }
    if (menu->row_count > RP_MENU_SHOWN_ROWS) {
        draw_scroll_bar(menu, canvas);
    }
    draw_footer(menu, canvas, context);
}
