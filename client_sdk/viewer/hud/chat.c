// What players and the server's operator have said, and the line that is being typed.
#include "hud/hud.h"

#include <string.h>

enum {
    ROW_SECONDS = 12,
    ROW_HEIGHT = 21,
    ROW_BYTES = 56,
    WIDTH = 520,
    PADDING = 8,
    MOST_SPECTATORS = 256
};

// Above the vitals.
static const float bottom_share = 0.7F;

static bool is_within_character(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

// Between words where there is room, and never within a character.
static size_t first_row_length(const char *text) {
    size_t length = strnlen(text, ROW_BYTES);
    for (size_t cut = length; text[length] != '\0' && cut > ROW_BYTES / 2; cut--) {
        if (text[cut - 1] == ' ') {
            return cut;
        }
    }
    while (length > 1 && is_within_character(text[length])) {
        length--;
    }
    return length;
}

static void add(rp_chat *chat, const char *text, rp_colour colour, double now) {
    for (size_t length; *text != '\0'; text += length) {
        length = first_row_length(text);
        rp_chat_row *row = &chat->rows[chat->count++ % RP_CHAT_ROWS];
        *row = (rp_chat_row){.colour = colour, .seconds = now};
        memcpy(row->text, text, length);
    }
}

static rp_player_info find_sender(const rp_scene *scene, rp_player_id id) {
    const rp_player_info *player = rp_scene_player(scene, id);
    if (player != NULL) {
        return *player;
    }
    rp_player_info spectators[MOST_SPECTATORS];
    size_t count = rp_client_spectators(scene->client, spectators, MOST_SPECTATORS);
    for (size_t index = 0; index < rp_at_most(count, MOST_SPECTATORS); index++) {
        if (spectators[index].id == id) {
            return spectators[index];
        }
    }
    return (rp_player_info){.name = "someone"};
}

// Only the operator's words are gold, so that no name can pass for them.
void rp_chat_hear(rp_chat *chat, const rp_scene *scene, const rp_event *event) {
    const rp_message_event *message = &event->message;
    if (event->kind == RP_EVENT_ANNOUNCEMENT) {
        add(chat, message->bytes, RP_INK_GOLD, scene->now_seconds);
        return;
    }
    bool is_for_team =
        event->kind == RP_EVENT_MESSAGE && message->message == scene->match.chat_to_team;
    if (!is_for_team &&
        (event->kind != RP_EVENT_MESSAGE || message->message != scene->match.chat_to_all)) {
        return;
    }
    rp_player_info sender = find_sender(scene, message->sender);
    const char *circle = is_for_team ? " (team)" : "";
    char text[2 * RP_CHAT_BYTES];
    snprintf(text, sizeof text, "%s%s: %s", sender.name,
             sender.is_spectator ? " (watching)" : circle, message->bytes);
    add(chat, text, is_for_team ? rp_rgb(0x8fd3ff) : RP_INK, scene->now_seconds);
}

static void draw_row(rp_canvas *canvas, size_t rows_up, const char *text, rp_colour colour,
                     float opacity) {
    rp_pen pen = {14, rp_faded(colour, opacity), RP_ALIGN_LEFT, WIDTH};
    rp_rectangle box = {RP_HUD_MARGIN, bottom_share * canvas->height - ROW_HEIGHT * (float)rows_up,
                        rp_canvas_measure(canvas, pen, text) + 2 * PADDING, ROW_HEIGHT};
    rp_canvas_panel(canvas, box, 0, rp_faded(RP_BACKING, opacity));
    rp_canvas_text(canvas, box.x + PADDING, box.y + ROW_HEIGHT / 2.0F, pen, "%s", text);
}

// Its end, if it is long.
static void draw_typing(rp_canvas *canvas, const rp_scene *scene, const rp_typing *typing) {
    const char *shown = typing->text;
    while (strlen(shown) > ROW_BYTES - 12 || is_within_character(*shown)) {
        shown++;
    }
    char text[RP_CANVAS_TEXT_BYTES];
    snprintf(text, sizeof text, "To %s: %.*s_",
             typing->message == scene->match.chat_to_team ? "team" : "all", ROW_BYTES, shown);
    draw_row(canvas, 0, text, RP_INK, 1);
}

void rp_chat_draw(const rp_chat *chat, rp_canvas *canvas, const rp_scene *scene,
                  const rp_typing *typing) {
    bool is_typing = typing != NULL && typing->message != 0;
    for (size_t age = 1; age <= rp_at_most(chat->count, RP_CHAT_ROWS); age++) {
        const rp_chat_row *row = &chat->rows[(chat->count - age) % RP_CHAT_ROWS];
        float opacity = is_typing ? 1 : (float)(row->seconds + ROW_SECONDS - scene->now_seconds);
        if (opacity > 0) {
            draw_row(canvas, age, row->text, row->colour, fminf(opacity, 1));
        }
    }
    if (is_typing) {
        draw_typing(canvas, scene, typing);
    }
}
