// An actor's line, mood and gaze, as the server has them or as a client shows them.
#include "game/manner.h"
#include "scenario/run.h"
#include "src/client.h"

typedef struct {
    uint16_t line;
    rp_mood mood;
    rp_actor_id looks_at;
} causes;

static causes causes_on_server(const rp_run *run, const rp_state *state) {
    rp_mood_code mood = rp_mood_of(run->game, state);
    return (causes){rp_spoken_line(&run->world->stage, state),
                    {rp_mood_code_kind(mood), rp_mood_code_level(mood)},
                    rp_gaze_of(run->game, state)};
}

// RP_NONE for nobody, and the count of roles for one who has none.
static uint32_t role_of(const rp_run *run, rp_actor_id actor) {
    uint16_t role = 0;
    while (role < run->plan->role_count && rp_run_id(run, role) != actor) {
        role++;
    }
    return actor != 0 ? role : RP_NONE;
}

void rp_speech_look(rp_run *run, const rp_plan_step *step, const rp_check *check, rp_sight *sight) {
    const rp_actor *actor = rp_run_actor(run, step->actor);
    causes seen = causes_on_server(run, actor->state);
    if (step->other != RP_NONE) {
        const rp_client *client = run->cast[step->other].client;
        rp_speech_info info;
        if (rp_client_speech(client, NULL, actor->id, &info) != RP_OK) {
            sight->obstacle = RP_OUT_OF_VIEW;
            return;
        }
        seen = (causes){rp_id_number(rp_inner_client_of(client)->play, info.line), info.mood,
                        info.looks_at};
    }
    if (check->kind == RP_CHECK_LINE) {
        sight->number = seen.line;
    } else if (check->kind == RP_CHECK_GAZE) {
        sight->number = role_of(run, seen.looks_at);
    } else {
        sight->number = check->kind == RP_CHECK_MOOD ? seen.mood.kind : seen.mood.level;
    }
}

const char *rp_speech_spell(const rp_run *run, rp_check_kind kind, uint32_t number) {
    if (kind == RP_CHECK_MOOD) {
        return number != 0 ? rp_emotion_names[number - 1] : "none";
    }
    if (number == RP_NONE) {
        return "none";
    }
    if (kind == RP_CHECK_LINE) {
        return run->game->line_names.list.items[number].text;
    }
    return number < run->plan->role_count ? run->plan->roles[number].name : "another actor";
}
