#include "admin/dashboard_json.h"

#include "game/manner.h"

static const char *team_name(const rp_game *game, uint32_t team) {
    return team != 0 && team <= game->team_names.list.count
               ? game->team_names.list.items[team - 1].text
               : NULL;
}

static void add_id_or_null(cJSON *object, const char *key, uint32_t id) {
    cJSON_AddItemToObject(object, key, id != 0 ? cJSON_CreateNumber(id) : cJSON_CreateNull());
}

cJSON *rp_json_sketched_actor(const rp_game *game, const rp_sketched_actor *actor) {
    const rp_pawn *pawn = &game->pawns[actor->pawn];
    cJSON *json = cJSON_CreateObject();
    rp_json_add_count(json, "id", actor->id);
    rp_json_add_text(json, "pawn", pawn->name);
    rp_json_add_count(json, "team", actor->team);
    rp_json_add_text(json, "team_name", team_name(game, actor->team));
    add_id_or_null(json, "player", actor->player);
    rp_json_add_rounded(json, "x", actor->position.x);
    rp_json_add_rounded(json, "y", actor->position.y);
    rp_json_add_rounded(json, "z", actor->position.z);
    rp_json_add_rounded(json, "yaw", actor->yaw);
    rp_json_add_rounded(json, "radius", pawn->walker.radius);
    cJSON_AddBoolToObject(json, "is_dead", actor->is_dead);
    cJSON_AddBoolToObject(json, "is_stowed", actor->is_stowed);
    return json;
}

static uint32_t own_time(const rp_portrait *portrait) {
    return rp_clock_time(&rp_header_of(portrait->state)->clock, portrait->tick);
}

// An end that never comes gives null.
static void add_span(cJSON *object, const char *key, const rp_portrait *portrait, uint32_t start,
                     uint32_t end) {
    double seconds = (double)(end - rp_min_u32(start, end)) / portrait->tick_rate;
    rp_json_add_rounded(object, key, end != RP_NEVER ? seconds : NAN);
}

static void add_tags(cJSON *list, const rp_portrait *portrait) {
    RP_EACH_RECORD (rp_owned_tag, owned, portrait->state, RP_SECTION_TAGS) {
        cJSON *json = rp_json_append_object(list);
        rp_json_add_text(json, "name", portrait->game->rules.tags[owned->tag].name);
        rp_json_add_count(json, "count", owned->count);
    }
}

static double maximum_of(const rp_portrait *portrait, rp_limit limit) {
    if (limit.attribute != RP_NONE) {
        return rp_state_attribute(portrait->state, &portrait->game->rules, limit.attribute)
            ->current;
    }
    return limit.number < FLT_MAX ? limit.number : NAN;
}

static void add_attributes(cJSON *list, const rp_portrait *portrait) {
    const rp_rules *rules = &portrait->game->rules;
    for (uint32_t number = 0; number < rules->attribute_count; number++) {
        const rp_attribute *attribute = &rules->attributes[number];
        if (attribute->is_meta) {
            continue;
        }
        const rp_attribute_value *value =
            rp_state_attribute(portrait->state, rules, (uint16_t)number);
        cJSON *json = rp_json_append_object(list);
        rp_json_add_text(json, "name", attribute->name);
        rp_json_add_rounded(json, "base", value->base);
        rp_json_add_rounded(json, "current", value->current);
        rp_json_add_rounded(json, "maximum", maximum_of(portrait, attribute->maximum));
    }
}

static void add_effects(cJSON *list, const rp_portrait *portrait) {
    RP_EACH_EFFECT (active, portrait->state) {
        cJSON *json = rp_json_append_object(list);
        rp_json_add_text(json, "name", portrait->game->rules.effects[active->effect].name);
        rp_json_add_count(json, "stacks", active->stacks);
        rp_json_add_rounded(json, "level", active->level);
        cJSON_AddBoolToObject(json, "is_paused", !active->is_on);
        add_span(json, "seconds_left", portrait, own_time(portrait), active->expires);
        add_id_or_null(json, "source", active->source);
    }
}

static void add_runs_of(cJSON *list, const rp_portrait *portrait, rp_section section) {
    RP_EACH_SIZED (rp_frame, frame, portrait->state, section) {
        cJSON *json = rp_json_append_object(list);
        rp_json_add_text(json, "name", portrait->game->rules.abilities[frame->ability].name);
        rp_json_add_rounded(json, "level", frame->level);
        add_span(json, "seconds", portrait, frame->started, own_time(portrait));
        add_id_or_null(json, "target", frame->occasion.target);
    }
}

static void add_running(cJSON *list, const rp_portrait *portrait) {
    add_runs_of(list, portrait, RP_SECTION_FRAMES);
    add_runs_of(list, portrait, RP_SECTION_SERVER_FRAMES);
}

static void add_cooldowns(cJSON *list, const rp_portrait *portrait) {
    RP_EACH_RECORD (rp_cooldown, cooldown, portrait->state, RP_SECTION_COOLDOWNS) {
        const rp_ability *ability = &portrait->game->rules.abilities[cooldown->ability];
        cJSON *json = rp_json_append_object(list);
        rp_json_add_text(json, "name", ability->name);
        rp_json_add_count(json, "charges", ability->charges);
        rp_json_add_count(json, "charges_left",
                          ability->charges - rp_min_u32(cooldown->spent, ability->charges));
        add_span(json, "seconds_left", portrait, own_time(portrait), cooldown->next_return);
    }
}

static const char *culprit_of(const rp_rules *rules, const rp_refusal_record *record) {
    switch (record->blame) {
    case RP_BLAME_TAG:
        return rules->tags[record->culprit].name;
    case RP_BLAME_ABILITY:
        return rules->abilities[record->culprit].name;
    case RP_BLAME_EFFECT:
        return rules->effects[record->culprit].name;
    case RP_BLAME_ATTRIBUTE:
        return rules->attributes[record->culprit].name;
    case RP_BLAME_CONDITION:
        return "activate_if";
    default:
        return NULL;
    }
}

static void add_refusals(cJSON *list, const rp_portrait *portrait) {
    static const char *const blames[RP_BLAME_COUNT] = {[RP_BLAME_TAG] = "tag",
                                                       [RP_BLAME_ABILITY] = "ability",
                                                       [RP_BLAME_EFFECT] = "effect",
                                                       [RP_BLAME_ATTRIBUTE] = "attribute",
                                                       [RP_BLAME_CONDITION] = "condition"};
    const rp_rules *rules = &portrait->game->rules;
    for (uint32_t index = 0; index < portrait->refusals.count; index++) {
        const rp_refusal_record *record = &portrait->refusals.records[index];
        cJSON *json = rp_json_append_object(list);
        rp_json_add_text(json, "ability", rules->abilities[record->ability].name);
        rp_json_add_text(json, "reason", rp_answer_name(record->answer));
        rp_json_add_text(json, "culprit_kind", blames[record->blame]);
        rp_json_add_text(json, "culprit", culprit_of(rules, record));
        rp_json_add_count(json, "count", record->count);
        add_span(json, "seconds_ago", portrait, record->tick, portrait->tick);
    }
}

static void add_speech(cJSON *json, const rp_portrait *portrait) {
    const rp_game *game = portrait->game;
    bool is_speaking = portrait->line != RP_NONE;
    rp_json_add_text(json, "line",
                     is_speaking ? game->line_names.list.items[portrait->line].text : NULL);
    add_span(json, "seconds", portrait, is_speaking ? rp_voice_of(game, portrait->state)->began : 0,
             is_speaking ? portrait->tick : RP_NEVER);
    rp_mood_code mood = rp_mood_of(game, portrait->state);
    rp_json_add_text(json, "mood",
                     mood != 0 ? rp_emotion_names[rp_mood_code_kind(mood) - 1] : NULL);
    rp_json_add_count(json, "mood_level", rp_mood_code_level(mood));
    add_id_or_null(json, "looks_at", rp_gaze_of(game, portrait->state));
}

cJSON *rp_json_portrait(const rp_portrait *portrait) {
    cJSON *json = rp_json_wrap("actor", rp_json_sketched_actor(portrait->game, &portrait->actor));
    rp_json_add_count(json, "tick", portrait->tick);
    rp_json_add_rounded(json, "time_scale", rp_state_time_scale(portrait->state));
    add_tags(cJSON_AddArrayToObject(json, "tags"), portrait);
    add_attributes(cJSON_AddArrayToObject(json, "attributes"), portrait);
    add_effects(cJSON_AddArrayToObject(json, "effects"), portrait);
    add_running(cJSON_AddArrayToObject(json, "running"), portrait);
    add_cooldowns(cJSON_AddArrayToObject(json, "cooldowns"), portrait);
    add_speech(cJSON_AddObjectToObject(json, "speech"), portrait);
    add_refusals(cJSON_AddArrayToObject(json, "refusals"), portrait);
    return json;
}
