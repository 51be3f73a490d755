// What a client shows, read through the SDK's public functions.
#include "scenario/run.h"
#include "src/ids.h"

static void look_at_attribute(const rp_client *client, rp_actor_id actor, const char *name,
                              rp_check_kind kind, rp_sight *sight) {
    rp_attribute_info info = {0};
    rp_id attribute = rp_client_find(client, RP_KIND_ATTRIBUTE, name);
    bool is_hidden = rp_client_attribute(client, actor, attribute, &info) == RP_ERROR_HIDDEN;
    if (kind == RP_CHECK_HIDDEN) {
        sight->number = is_hidden;
    } else if (is_hidden) {
        sight->obstacle = "nothing: its visibility hides it from this player";
    } else {
        sight->number = kind == RP_CHECK_BASE ? info.base : info.current;
    }
}

static uint32_t count_stacks(const rp_client *client, rp_actor_id actor, const char *name) {
    rp_id effect = rp_client_find(client, RP_KIND_EFFECT, name);
    rp_effect_info effects[RP_MAX_ACTIVE_EFFECTS];
    size_t count = rp_client_effects(client, actor, effects, RP_COUNT_OF(effects));
    uint32_t stacks = 0;
    for (size_t index = 0; index < count; index++) {
        stacks += effects[index].effect == effect ? effects[index].stacks : 0;
    }
    return stacks;
}

static void add_ability(const rp_rules *rules, const char *name, rp_sight *sight) {
    sight->abilities[sight->ability_count++] = (uint16_t)rp_names_find(&rules->ability_names, name);
}

static void list_running(const rp_client *client, rp_actor_id actor, const rp_rules *rules,
                         rp_sight *sight) {
    rp_id running[RP_MAX_RUNNING];
    size_t count = rp_client_running(client, actor, running, RP_COUNT_OF(running));
    for (size_t index = 0; index < count; index++) {
        add_ability(rules, rp_client_name(client, running[index]), sight);
    }
}

// A client is told of no grants but its own.
static void list_granted(const rp_client *client, rp_actor_id actor, const rp_rules *rules,
                         rp_sight *sight) {
    rp_ability_info granted[RP_MAX_GRANTED];
    size_t count = rp_client_abilities(client, granted, RP_COUNT_OF(granted));
    for (size_t index = 0; index < count && actor == rp_client_body(client); index++) {
        add_ability(rules, rp_client_name(client, granted[index].ability), sight);
    }
}

static void look_at_actor(const rp_client *client, const rp_actor_info *actor,
                          const rp_rules *rules, const rp_check *check, rp_sight *sight) {
    switch (check->kind) {
    case RP_CHECK_TAG:
        sight->number = rp_client_has_tag(
            client, actor->id,
            rp_client_find(client, RP_KIND_TAG, rules->tags[check->subject].name));
        break;
    case RP_CHECK_STACKS:
        sight->number = count_stacks(client, actor->id, rules->effects[check->subject].name);
        break;
    case RP_CHECK_ACTIVE:
        list_running(client, actor->id, rules, sight);
        break;
    case RP_CHECK_GRANTED:
        list_granted(client, actor->id, rules, sight);
        break;
    case RP_CHECK_DEAD:
        sight->number = actor->is_dead;
        break;
    case RP_CHECK_PAWN:
        sight->number = rp_id_place(actor->pawn);
        break;
    case RP_CHECK_POSITION:
        sight->position = (rp_vec3){actor->position.x, actor->position.y, actor->position.z};
        break;
    default:
        look_at_attribute(client, actor->id, rules->attributes[check->subject].name, check->kind,
                          sight);
        break;
    }
}

void rp_link_look(const rp_run *run, const rp_plan_step *step, const rp_check *check,
                  rp_sight *sight) {
    const rp_cast_member *viewer = &run->cast[step->other];
    rp_actor_id actor = rp_run_id(run, step->actor);
    rp_actor_info info;
    if (rp_client_actor(viewer->client, actor, &info) == RP_OK) {
        look_at_actor(viewer->client, &info, &run->game->rules, check, sight);
    } else {
        sight->obstacle = RP_OUT_OF_VIEW;
    }
}
