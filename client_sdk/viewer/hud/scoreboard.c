#include "hud/hud.h"

#include "scene/palette.h"

enum { MOST_ROWS = 22, MOST_COLUMNS = 3, ROW_HEIGHT = 20, COLUMN_WIDTH = 350, HEADER_HEIGHT = 92 };

static bool is_before_play(const rp_scene *scene) {
    return scene->match.phase == RP_MATCH_LOBBY || scene->match.phase == RP_MATCH_COUNTDOWN;
}

static rp_title describe_wait(const rp_scene *scene, const rp_bindings *bindings) {
    const rp_match_info *match = &scene->match;
    const rp_player_info *own = rp_scene_player(scene, rp_client_player(scene->client));
    rp_title line = {"Waiting for the others"};
    if (match->phase == RP_MATCH_COUNTDOWN) {
        snprintf(line.text, sizeof line.text, "Starting in %.0f s", ceilf(match->seconds_left));
    } else if (match->needs_ready && own != NULL && !own->is_ready) {
        snprintf(line.text, sizeof line.text, "Press %.30s when you are ready",
                 rp_bindings_command_label(bindings, RP_COMMAND_READY).text);
    } else if (scene->player_count < match->min_players) {
        snprintf(line.text, sizeof line.text, "Waiting for players: %zu of %u", scene->player_count,
                 match->min_players);
    }
    return line;
}

static rp_title name_of_play(const rp_scene *scene) {
    const rp_mode_info *mode = &scene->mode;
    if (mode->title == NULL || mode->title[0] == '\0') {
        return rp_title_of(scene->match.game != NULL ? scene->match.game : "");
    }
    rp_title name;
    snprintf(name.text, sizeof name.text, mode->difficulty[0] != '\0' ? "%s (%s)" : "%s",
             mode->title, mode->difficulty);
    return name;
}

static void draw_header(rp_canvas *canvas, const rp_scene *scene, const rp_bindings *bindings,
                        rp_rectangle board) {
    const rp_match_info *match = &scene->match;
    float x = board.x + board.width / 2;
    rp_pen large = {26, RP_INK_GOLD, RP_ALIGN_CENTRE, board.width - 20};
    rp_pen small = {14, RP_INK_DIM, RP_ALIGN_CENTRE, board.width - 20};
    const rp_player_info *winner = rp_scene_player(scene, match->winner);
    rp_title team = rp_title_of(rp_client_name(scene->client, match->winning_team));
    if (match->phase != RP_MATCH_ENDED) {
        rp_canvas_text(canvas, x, board.y + 28, large, "%s, match %u", name_of_play(scene).text,
                       match->number);
    } else if (scene->mode.outcome != RP_OUTCOME_NONE && winner == NULL) {
        rp_canvas_text(canvas, x, board.y + 28, large, "%s",
                       scene->mode.outcome == RP_OUTCOME_VICTORY ? "Victory" : "Defeat");
    } else if (winner != NULL || match->winning_team != 0) {
        rp_canvas_text(canvas, x, board.y + 28, large, "Won by %s",
                       winner != NULL ? winner->name : team.text);
    } else {
        rp_canvas_text(canvas, x, board.y + 28, large, "Match over");
    }
    if (is_before_play(scene)) {
        rp_canvas_text(canvas, x, board.y + 54, small, "%s", describe_wait(scene, bindings).text);
    } else if (match->phase == RP_MATCH_ENDED) {
        rp_canvas_text(canvas, x, board.y + 54, small, "Next match in %.0f s",
                       ceilf(match->seconds_left));
    } else if (match->score_limit > 0) {
        rp_canvas_text(canvas, x, board.y + 54, small, "First to %u", match->score_limit);
    }
}

static void draw_headings(rp_canvas *canvas, float x, float y) {
    rp_pen pen = {12, RP_INK_DIM, RP_ALIGN_RIGHT, 0};
    rp_canvas_text(canvas, x + 275, y, pen, "Score");
    rp_canvas_text(canvas, x + 335, y, pen, "Deaths");
}

static void draw_row(rp_canvas *canvas, const rp_scene *scene, const rp_player_info *player,
                     float x, float top) {
    float y = top + ROW_HEIGHT / 2.0F;
    if (player->id == rp_client_player(scene->client)) {
        rp_canvas_panel(canvas, (rp_rectangle){x + 4, top, COLUMN_WIDTH - 8, ROW_HEIGHT}, 4,
                        rp_faded(RP_INK_GOLD, 0.25F));
    }
    rp_pen dim = {14, RP_INK_DIM, RP_ALIGN_RIGHT, 0};
    rp_canvas_text(canvas, x + 34, y, dim, "%td", player - scene->players + 1);
    rp_canvas_panel(canvas, (rp_rectangle){x + 42, y - 5, 10, 10}, 5,
                    rp_palette_side(scene->client, player->team, player->id));
    rp_canvas_text(canvas, x + 60, y,
                   (rp_pen){14, player->is_away ? RP_INK_DIM : RP_INK, RP_ALIGN_LEFT, 180}, "%s%s",
                   player->is_away ? "(away) " : "", player->name);
    if (is_before_play(scene)) {
        rp_canvas_text(canvas, x + 335, y, (rp_pen){14, RP_INK_GOLD, RP_ALIGN_RIGHT, 0}, "%s",
                       player->is_ready ? "ready" : "");
        return;
    }
    rp_canvas_text(canvas, x + 275, y, (rp_pen){14, RP_INK, RP_ALIGN_RIGHT, 0}, "%u",
                   player->score);
    rp_canvas_text(canvas, x + 335, y, dim, "%u", player->deaths);
}

// If not everyone fits, the last row is the player's own.
static const rp_player_info *player_in_row(const rp_scene *scene, size_t index, size_t count) {
    const rp_player_info *own = rp_scene_player(scene, rp_client_player(scene->client));
    const rp_player_info *ranked = &scene->players[index];
    return index + 1 == count && own != NULL && own > ranked ? own : ranked;
}

void rp_scoreboard_draw(rp_canvas *canvas, const rp_scene *scene, const rp_bindings *bindings) {
    size_t count = rp_at_most(scene->player_count, MOST_ROWS * MOST_COLUMNS);
    if (count == 0) {
        return;
    }
    size_t columns = (count + MOST_ROWS - 1) / MOST_ROWS;
    size_t rows = (count + columns - 1) / columns;
    rp_rectangle board = {.y = 74,
                          .width = COLUMN_WIDTH * (float)columns + 20,
                          .height = HEADER_HEIGHT + ROW_HEIGHT * (float)rows + 14};
    board.x = (canvas->width - board.width) / 2;
    rp_canvas_board(canvas, board);
    draw_header(canvas, scene, bindings, board);
    for (size_t index = 0; index < count; index++) {
        size_t column = index / rows;
        float x = board.x + 10 + COLUMN_WIDTH * (float)column;
        float top = board.y + HEADER_HEIGHT + ROW_HEIGHT * (float)(index % rows);
        if (index % rows == 0 && !is_before_play(scene)) {
            draw_headings(canvas, x, top - 12);
        }
        draw_row(canvas, scene, player_in_row(scene, index, count), x, top);
    }
}
