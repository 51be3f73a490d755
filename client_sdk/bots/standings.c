#include "standings.h"

#include <string.h>

enum { NAME_WIDTH = 12, COLUMN_WIDTH = 6, LINE_WIDTH = 100 };

static cJSON *member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

// Members stay in order of name.
static cJSON *insert(cJSON *object, const char *key, cJSON *item) {
    int place = 0;
    for (const cJSON *other = object->child; other != NULL && strcmp(other->string, key) < 0;
         other = other->next) {
        place++;
    }
    cJSON_AddItemToObject(object, key, item);
    for (int later = cJSON_GetArraySize(object) - 1 - place; later > 0; later--) {
        cJSON_AddItemToArray(object, cJSON_DetachItemFromArray(object, place));
    }
    return item;
}

static void count(cJSON *object, const char *key) {
    cJSON *number = member(object, key);
    number = number != NULL ? number : insert(object, key, cJSON_CreateNumber(0));
    cJSON_SetNumberValue(number, cJSON_GetNumberValue(number) + 1);
}

static double count_of(const cJSON *object, const char *key) {
    const cJSON *number = member(object, key);
    return number != NULL ? number->valuedouble : 0;
}

static cJSON *record_of(rp_standings *standings, const char *pawn) {
    standings->pawns = standings->pawns != NULL ? standings->pawns : cJSON_CreateObject();
    cJSON *record = member(standings->pawns, pawn);
    if (record == NULL) {
        record = insert(standings->pawns, pawn, cJSON_CreateObject());
        cJSON_AddNumberToObject(record, "wins", 0);
        cJSON_AddNumberToObject(record, "losses", 0);
        cJSON_AddObjectToObject(record, "beat");
        cJSON_AddObjectToObject(record, "abilities");
    }
    return record;
}

void rp_standings_release(rp_standings *standings) {
    cJSON_Delete(standings->pawns);
    standings->pawns = NULL;
}

// Or NULL.
static const char *pawn_of(const rp_client *client, rp_actor_id actor) {
    rp_actor_info info;
    return rp_client_actor(client, actor, &info) == RP_OK ? rp_client_name(client, info.pawn)
                                                          : NULL;
}

void rp_standings_note_use(rp_standings *standings, const rp_client *client,
                           const rp_event *event) {
    bool has_started =
        event->kind == RP_EVENT_ACTIVATION && (event->activation.phase == RP_ACTIVATION_CONFIRMED ||
                                               event->activation.phase == RP_ACTIVATION_STARTED);
    const char *pawn = has_started ? pawn_of(client, rp_client_body(client)) : NULL;
    if (pawn != NULL) {
        count(member(record_of(standings, pawn), "abilities"),
              rp_client_name(client, event->activation.ability));
    }
}

void rp_standings_note_kill(rp_standings *standings, const rp_client *client,
                            const rp_event *event) {
    const rp_kill_event *kill = &event->kill;
    if (event->kind != RP_EVENT_KILL || kill->killer_player != rp_client_player(client) ||
        kill->victim_player == 0 || kill->victim_player == kill->killer_player) {
        return;
    }
    const char *winner = pawn_of(client, kill->killer);
    const char *loser = pawn_of(client, kill->victim);
    if (winner != NULL && loser != NULL) {
        rp_standings_add_win(standings, winner, loser);
    }
}

void rp_standings_add_win(rp_standings *standings, const char *winner, const char *loser) {
    count(record_of(standings, winner), "wins");
    count(member(record_of(standings, winner), "beat"), loser);
    count(record_of(standings, loser), "losses");
}

double rp_standings_share(const rp_standings *standings, const char *pawn) {
    const cJSON *record = member(standings->pawns, pawn);
    double mirrored = count_of(member(record, "beat"), pawn);
    double wins = count_of(record, "wins") - mirrored;
    double fights = wins + count_of(record, "losses") - mirrored;
    return fights > 0 ? wins / fights : 0.5;
}

// Names come from the server, and are bound for a terminal.
static int print_name(FILE *out, const char *name, int width, int most) {
    int length = 0;
    for (; name[length] != '\0' && length < most; length++) {
        fputc(name[length] < ' ' || name[length] > '~' ? '?' : name[length], out);
    }
    return length + fprintf(out, "%*s", width > length ? width - length : 0, "");
}

static void print_wins(const rp_standings *standings, FILE *out) {
    fprintf(out, "%-*s  won  lost share   over: ", NAME_WIDTH, "Hero");
    for (const cJSON *pawn = standings->pawns->child; pawn != NULL; pawn = pawn->next) {
        print_name(out, pawn->string, pawn->next != NULL ? COLUMN_WIDTH : 0, COLUMN_WIDTH - 1);
    }
    for (const cJSON *pawn = standings->pawns->child; pawn != NULL; pawn = pawn->next) {
        fputc('\n', out);
        print_name(out, pawn->string, NAME_WIDTH, NAME_WIDTH);
        fprintf(out, "%5.0f %5.0f %4.0f%%        ", count_of(pawn, "wins"),
                count_of(pawn, "losses"), 100 * rp_standings_share(standings, pawn->string));
        for (const cJSON *other = standings->pawns->child; other != NULL; other = other->next) {
            fprintf(out, "%*.0f", COLUMN_WIDTH, count_of(member(pawn, "beat"), other->string));
        }
    }
    fputc('\n', out);
}

static void print_uses(const cJSON *pawn, FILE *out) {
    int column = print_name(out, pawn->string, 0, LINE_WIDTH) + fprintf(out, " used");
    for (const cJSON *use = member(pawn, "abilities")->child; use != NULL; use = use->next) {
        if (column + (int)strlen(use->string) + COLUMN_WIDTH + 2 > LINE_WIDTH) {
            column = fprintf(out, "\n ") - 1;
        }
        column += fprintf(out, " ");
        column += print_name(out, use->string, 0, LINE_WIDTH);
        column += fprintf(out, " %.0f%s", use->valuedouble, use->next != NULL ? "," : "");
    }
    fputc('\n', out);
}

void rp_standings_print(const rp_standings *standings, FILE *out) {
    if (standings->pawns == NULL) {
        return;
    }
    for (const cJSON *pawn = standings->pawns->child; pawn != NULL; pawn = pawn->next) {
        print_uses(pawn, out);
    }
    print_wins(standings, out);
}

cJSON *rp_standings_json(const rp_standings *standings) {
    return standings->pawns != NULL ? cJSON_Duplicate(standings->pawns, true)
                                    : cJSON_CreateObject();
}
