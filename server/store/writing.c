// The rows that jobs become.
#include "store/parts.h"

#include <stdio.h>
#include <string.h>

static void meet_player(rp_sql *sql, const char *account, int64_t at) {
    rp_sql_change(
        sql,
        "INSERT INTO players (account, first_seen_at, last_seen_at) "
        "VALUES (?1, " RP_SQL_DATE("?2") ", " RP_SQL_DATE(
            "?2") ") "
                  "ON CONFLICT (account) DO UPDATE SET last_seen_at = excluded.last_seen_at, "
                  "first_seen_at = coalesce(first_seen_at, excluded.first_seen_at)",
        RP_SQL_VALUES(RP_SQL_TEXT(account), RP_SQL_WHOLE(at)));
}

static void credit_player(rp_sql *sql, const rp_job *job, const rp_standing *standing) {
    meet_player(sql, standing->account, job->posted_at);
    rp_sql_change(
        sql,
        "UPDATE players SET name = ?, points = min(points + ?, ?), matches = matches + ?, "
        "wins = wins + ?, score = score + ?, deaths = deaths + ? WHERE account = ?",
        RP_SQL_VALUES(RP_SQL_TEXT(standing->name), RP_SQL_WHOLE(standing->points),
                      RP_SQL_WHOLE(RP_MAX_POINTS),
                      RP_SQL_WHOLE(job->result.is_finished && !standing->has_left),
                      RP_SQL_WHOLE(standing->has_won), RP_SQL_WHOLE(standing->score),
                      RP_SQL_WHOLE(standing->deaths), RP_SQL_TEXT(standing->account)));
}

static void write_standing(rp_sql *sql, const rp_job *job, uint32_t index) {
    const rp_standing *standing = &job->standings[index];
    rp_sql_change(sql,
                  "INSERT INTO standings (match_id, place, account, name, team, score, deaths, "
                  "points, has_won, has_left) "
                  "VALUES (?, ?, nullif(?, ''), ?, nullif(?, 0), ?, ?, ?, ?, ?)",
                  RP_SQL_VALUES(RP_SQL_WHOLE(job->match_id), RP_SQL_WHOLE(index + 1),
                                RP_SQL_TEXT(standing->account), RP_SQL_TEXT(standing->name),
                                RP_SQL_WHOLE(standing->team), RP_SQL_WHOLE(standing->score),
                                RP_SQL_WHOLE(standing->deaths), RP_SQL_WHOLE(standing->points),
                                RP_SQL_WHOLE(standing->has_won), RP_SQL_WHOLE(standing->has_left)));
    if (standing->account[0] != '\0') {
        credit_player(sql, job, standing);
    }
}

static void leave_out_erased(rp_store *store, rp_job *job) {
    for (uint32_t index = 0; index < job->result.standing_count; index++) {
        rp_standing *standing = &job->standings[index];
        if (rp_store_has_erased(store, standing->account, job->began_at)) {
            standing->account[0] = '\0';
            strcpy(standing->name, RP_ERASED);
            job->result.winner =
                standing->has_won && standing->team == 0 ? RP_ERASED : job->result.winner;
        }
    }
}

static void write_result(rp_store *store, rp_sql *sql, rp_job *job) {
    const rp_match_result *result = &job->result;
    // A commit that was reported to have failed may yet have reached the disk.
    job->match_id = rp_sql_whole(sql, "SELECT id FROM matches WHERE uuid = ?",
                                 RP_SQL_VALUES(RP_SQL_TEXT(job->uuid)));
    if (job->match_id != 0) {
        return;
    }
    leave_out_erased(store, job);
    rp_sql_change(sql,
                  "INSERT INTO matches (uuid, session, game, level, mode, difficulty, seconds, "
                  "is_finished, winner, ended_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, nullif(?, "
                  "''), " RP_SQL_DATE("?") ")",
                  RP_SQL_VALUES(RP_SQL_TEXT(job->uuid), RP_SQL_TEXT(job->session),
                                RP_SQL_TEXT(result->game), RP_SQL_TEXT(result->level),
                                RP_SQL_TEXT(result->mode), RP_SQL_TEXT(result->difficulty),
                                RP_SQL_REAL(result->seconds), RP_SQL_WHOLE(result->is_finished),
                                RP_SQL_TEXT(result->winner), RP_SQL_WHOLE(job->posted_at)));
    job->match_id = sqlite3_last_insert_rowid(sql->database);
    for (uint32_t index = 0; index < result->standing_count; index++) {
        write_standing(sql, job, index);
    }
    if (store->webhook != NULL) {
        rp_sql_change(sql, "INSERT INTO outbox (match_id) VALUES (?)",
                      RP_SQL_VALUES(RP_SQL_WHOLE(job->match_id)));
    }
}

static void write_loadout(rp_store *store, rp_sql *sql, const rp_job *job) {
    const rp_profile *profile = &job->profile;
    if (!rp_store_has_erased(store, profile->account, job->began_at)) {
        meet_player(sql, profile->account, job->posted_at);
        rp_sql_change(sql, "UPDATE players SET loadout = nullif(?, '') WHERE account = ?",
                      RP_SQL_VALUES(RP_SQL_TEXT(profile->loadout), RP_SQL_TEXT(profile->account)));
    }
}

void rp_deed_write(rp_sql *sql, int64_t at, const rp_deed_record *deed) {
    rp_sql_change(sql,
                  "INSERT INTO audit (actor, action, subject, detail, at) "
                  "VALUES (coalesce(?, ''), coalesce(?, ''), ?, ?, " RP_SQL_DATE("?") ")",
                  RP_SQL_VALUES(RP_SQL_TEXT(deed->actor), RP_SQL_TEXT(deed->action),
                                RP_SQL_TEXT(deed->subject), RP_SQL_TEXT(deed->detail),
                                RP_SQL_WHOLE(at)));
}

void rp_job_write(rp_store *store, rp_sql *sql, rp_job *job) {
    if (job->kind == RP_JOB_RESULT) {
        write_result(store, sql, job);
    } else if (job->kind == RP_JOB_LOADOUT) {
        write_loadout(store, sql, job);
    } else {
        rp_deed_write(sql, job->posted_at, &job->deed);
    }
}

static void take_profile(void *context, sqlite3_stmt *row) {
    rp_profile *profile = context;
    int64_t points = sqlite3_column_int64(row, 0);
    profile->points = rp_points_sum(points > 0 ? (uint64_t)points : 0, 0);
    snprintf(profile->loadout, sizeof profile->loadout, "%s", rp_sql_text_of(row, 1));
}

static void anticipate(rp_profile *profile, const rp_job *job) {
    if (job->kind == RP_JOB_LOADOUT && strcmp(job->profile.account, profile->account) == 0) {
        memcpy(profile->loadout, job->profile.loadout, sizeof profile->loadout);
    }
    for (uint32_t index = 0; job->kind == RP_JOB_RESULT && index < job->result.standing_count;
         index++) {
        if (strcmp(job->standings[index].account, profile->account) == 0) {
            profile->points = rp_points_sum(profile->points, job->standings[index].points);
        }
    }
}

void rp_profile_read(rp_sql *sql, rp_profile *profile, const rp_job *waiting) {
    rp_sql_each(sql, "SELECT points, loadout FROM players WHERE account = ?",
                RP_SQL_VALUES(RP_SQL_TEXT(profile->account)), take_profile, profile);
    for (; waiting != NULL; waiting = waiting->next) {
        anticipate(profile, waiting);
    }
}
