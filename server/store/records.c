#include "store/parts.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#define MATCH_COLUMNS \
    "id, uuid, session, game, level, mode, difficulty, ended_at, seconds, is_finished, winner"

static cJSON *player_json(rp_sql *sql, const char *account) {
    return rp_sql_row(sql,
                      "SELECT account, name, points, loadout, matches, wins, score, deaths, "
                      "first_seen_at, last_seen_at FROM players WHERE account = ?",
                      RP_SQL_VALUES(RP_SQL_TEXT(account)));
}

rp_store_answer rp_store_read_player(rp_store *store, const char *account) {
    return rp_desk_close(store, player_json(rp_desk_read(store), account), "player");
}

static void amend(rp_sql *sql, const char *actor, const char *subject,
                  const rp_amendment *amendment) {
    rp_sql_value account = RP_SQL_TEXT(subject);
    rp_sql_change(sql, "INSERT OR IGNORE INTO players (account) VALUES (?)",
                  RP_SQL_VALUES(account));
    if (amendment->sets_points) {
        char points[16];
        snprintf(points, sizeof points, "%u", amendment->points);
        rp_sql_change(sql, "UPDATE players SET points = ? WHERE account = ?",
                      RP_SQL_VALUES(RP_SQL_WHOLE(amendment->points), account));
        rp_deed_write(sql, time(NULL), &(rp_deed_record){actor, "set_points", subject, points});
    }
    if (amendment->loadout != NULL) {
        rp_sql_change(sql, "UPDATE players SET loadout = nullif(?, '') WHERE account = ?",
                      RP_SQL_VALUES(RP_SQL_TEXT(amendment->loadout), account));
        rp_deed_write(sql, time(NULL),
                      &(rp_deed_record){actor, "set_loadout", subject, amendment->loadout});
    }
}

rp_store_answer rp_store_amend_player(rp_store *store, const char *actor, const char *account,
                                      const rp_amendment *amendment) {
    if (!rp_is_account(account)) {
        return rp_refuse_account();
    }
    if (amendment->loadout == NULL && !amendment->sets_points) {
        return rp_store_refusal(RP_STORE_BAD_REQUEST, "give points, a loadout or both");
    }
    if (amendment->loadout != NULL && strlen(amendment->loadout) > RP_MAX_LOADOUT_NAME_BYTES) {
        return rp_store_refusal(RP_STORE_BAD_REQUEST, "a loadout's name has at most %d bytes",
                                RP_MAX_LOADOUT_NAME_BYTES);
    }
    if (amendment->sets_points && amendment->points > RP_MAX_POINTS) {
        return rp_store_refusal(RP_STORE_BAD_REQUEST, "a player has at most %d points",
                                RP_MAX_POINTS);
    }
    rp_sql *sql = rp_desk_write(store);
    amend(sql, actor, account, amendment);
    return rp_desk_close(store, player_json(sql, account), "player");
}

rp_store_answer rp_store_list_matches(rp_store *store, const char *session, const char *account,
                                      rp_page page) {
    // Each filter is only there if it is given, so that its index is used.
    char text[512];
    snprintf(text, sizeof text,
             "SELECT " MATCH_COLUMNS " FROM matches WHERE id < ?1 %s %s ORDER BY id DESC LIMIT ?4",
             session != NULL ? "AND session = ?2" : "",
             account != NULL ? "AND id IN (SELECT match_id FROM standings WHERE account = ?3)"
                             : "");
    cJSON *rows =
        rp_sql_rows(rp_desk_read(store), text,
                    RP_SQL_VALUES(RP_SQL_WHOLE(rp_page_start(page)), RP_SQL_TEXT(session),
                                  RP_SQL_TEXT(account), RP_SQL_WHOLE(rp_page_rows(page))));
    return rp_desk_close(store, rows, "match");
}

cJSON *rp_match_json(rp_sql *sql, int64_t id) {
    cJSON *match = rp_sql_row(sql, "SELECT " MATCH_COLUMNS " FROM matches WHERE id = ?",
                              RP_SQL_VALUES(RP_SQL_WHOLE(id)));
    if (match != NULL) {
        cJSON *standings =
            rp_sql_rows(sql,
                        "SELECT place, account, name, team, score, deaths, points, has_won, "
                        "has_left FROM standings WHERE match_id = ? ORDER BY place",
                        RP_SQL_VALUES(RP_SQL_WHOLE(id)));
        cJSON_AddItemToObject(match, "standings", standings);
    }
    return match;
}

rp_store_answer rp_store_read_match(rp_store *store, const char *id) {
    rp_sql *sql = rp_desk_read(store);
    int64_t number = rp_sql_whole(sql, "SELECT id FROM matches WHERE id = ?1 OR uuid = ?1",
                                  RP_SQL_VALUES(RP_SQL_TEXT(id)));
    return rp_desk_close(store, rp_match_json(sql, number), "match");
}

rp_store_answer rp_store_list_audit(rp_store *store, rp_page page) {
    cJSON *rows = rp_sql_rows(
        rp_desk_read(store),
        "SELECT id, at, actor, action, subject, detail FROM audit WHERE id < ? "
        "ORDER BY id DESC LIMIT ?",
        RP_SQL_VALUES(RP_SQL_WHOLE(rp_page_start(page)), RP_SQL_WHOLE(rp_page_rows(page))));
    return rp_desk_close(store, rows, "entry");
}
