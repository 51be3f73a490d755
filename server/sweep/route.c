#include "sweep/route.h"

#include "content/text.h"
#include "sweep/yard.h"

void rp_route_add(rp_route *route, rp_deed deed) {
    if (route->deed_count == RP_MAX_DEEDS) {
        return;
    }
    uint32_t place = route->deed_count++;
    for (; place > 0 && route->deeds[place - 1].tick > deed.tick; place--) {
        route->deeds[place] = route->deeds[place - 1];
    }
    route->deeds[place] = deed;
}

rp_route rp_route_before(const rp_route *route, uint32_t tick) {
    rp_route early = *route;
    while (early.deed_count > 0 && early.deeds[early.deed_count - 1].tick >= tick) {
        early.deed_count--;
    }
    return early;
}

rp_route rp_route_unhelped_from(const rp_route *route, uint32_t tick) {
    rp_route unhelped = rp_route_before(route, tick);
    for (uint32_t index = unhelped.deed_count; index < route->deed_count; index++) {
        if (rp_deed_is_input(&route->deeds[index])) {
            rp_route_add(&unhelped, route->deeds[index]);
        }
    }
    return unhelped;
}

static const char *describe_deed(const rp_deed *deed, const rp_rules *rules, rp_arena *arena) {
    uint16_t id = deed->subject;
    double amount = deed->amount;
    switch (deed->kind) {
    case RP_DEED_PRESS:
        return rp_arena_format(arena, "press %s", rules->button_names.list.items[id].text);
    case RP_DEED_RELEASE:
        return rp_arena_format(arena, "release %s", rules->button_names.list.items[id].text);
    case RP_DEED_REQUEST:
        return rp_arena_format(arena, "activate %s", rules->abilities[id].name);
    case RP_DEED_STEER:
        return amount > 0 ? "steer" : "stand";
    case RP_DEED_STRIKE:
        return rp_arena_format(arena, "take a hit of %g with force %g", amount,
                               (double)deed->force);
    case RP_DEED_LIFT:
        return rp_arena_format(arena, "drop from %g m", amount);
    case RP_DEED_SET_BASE:
        return rp_arena_format(arena, "set %s to %g", rules->attributes[id].name, amount);
    case RP_DEED_SEND:
        return rp_arena_format(arena, "send %s", rules->tags[id].name);
    case RP_DEED_GRANT:
        return rp_arena_format(arena, "grant %s", rules->abilities[id].name);
    case RP_DEED_APPLY:
        return rp_arena_format(arena, "apply %s", rules->effects[id].name);
    case RP_DEED_REMOVE:
        return rp_arena_format(arena, "remove %s", rules->effects[id].name);
    case RP_DEED_ADD_TAG:
        return rp_arena_format(arena, "add %s", rules->tags[id].name);
    default:
        return rp_arena_format(arena, "remove %s", rules->tags[id].name);
    }
}

const char *rp_route_describe(const rp_route *route, const rp_game *game, rp_arena *arena) {
    rp_text text = {0};
    rp_text_add(&text, game->pawn_names.list.items[route->pawn].text);
    rp_text_add(&text, rp_yard_describe(route->spot, arena));
    rp_text_add(&text, route->is_partner_riding ? " with a rider" : "");
    for (uint32_t index = 0; index < route->deed_count; index++) {
        const rp_deed *deed = &route->deeds[index];
        rp_text_add(&text, rp_arena_format(arena, "%s %s%s at %u", index == 0 ? ":" : ",",
                                           describe_deed(deed, &game->rules, arena),
                                           deed->is_for_partner ? " (partner)" : "", deed->tick));
    }
    return rp_text_finish(&text, arena);
}
