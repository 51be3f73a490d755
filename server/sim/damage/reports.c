#include "sim/damage/reports.h"

_Static_assert(RP_MAX_ASSISTS == RP_COUNT_OF(((rp_kill *)NULL)->assists),
               "a letter holds them all");

static uint16_t tag_for(const rp_game *game, uint16_t tag, rp_visibility audience) {
    return tag != RP_NONE && game->rules.tags[tag].visibility >= audience ? tag : RP_NONE;
}

static bool shows(const rp_game *game, uint16_t attribute, rp_visibility audience) {
    return game->damage->shows_amounts || audience == RP_SEEN_BY_OWNER ||
           (attribute != RP_NONE && game->rules.attributes[attribute].visibility >= audience);
}

static bool shows_shields(const rp_game *game, rp_visibility audience) {
    for (uint32_t index = 0; index < game->damage->gauge_count; index++) {
        const rp_damage_gauge *gauge = &game->damage->gauges[index];
        if (gauge->refills && !shows(game, gauge->attribute, audience)) {
            return false;
        }
    }
    return true;
}

static uint8_t coarse_angle(float radians) {
    return (uint8_t)((rp_angle_of(radians) + 128U) >> 8);
}

// `audience` is what the reader is to the victim.
static rp_news news_of(const rp_game *game, const rp_notice *notice, const rp_state *victim,
                       rp_visibility audience) {
    const rp_hit_details *hit = notice->details;
    rp_vec3 way = hit->direction;
    return (rp_news){
        .kind = RP_NEWS_DAMAGE,
        .actor = notice->actor,
        .other = notice->source,
        .has_place = hit->has_place,
        .place = rp_spot_of(hit->place),
        .damage = {.ending = (uint8_t)hit->ending,
                   .reaction = (uint8_t)hit->reaction,
                   .has_amount = shows(game, rp_pawn_of(game, victim)->health, audience),
                   .has_absorbed = hit->absorbed > 0 && shows_shields(game, audience),
                   .has_direction = rp_vec3_dot(way, way) > 0,
                   .yaw = coarse_angle(rp_atan2(way.x, way.z)),
                   .pitch =
                       (int8_t)coarse_angle(rp_atan2(way.y, sqrtf(way.x * way.x + way.z * way.z))),
                   .zone = tag_for(game, hit->zone, audience),
                   .element = tag_for(game, hit->element, audience),
                   .amount = hit->amount,
                   .absorbed = hit->absorbed}};
}

static void tell_of_hit(rp_session *session, rp_player *player, const rp_notice *notice,
                        rp_stream stream, uint32_t most_waiting) {
    rp_news_queue *queue = &player->feed.news[stream];
    if (queue->count >= most_waiting) {
        return;
    }
    const rp_state *victim = rp_stage_find(&session->world->stage, notice->actor)->state;
    rp_visibility audience = rp_are_allies(player->entry.team, rp_body_of(victim)->team)
                                 ? RP_SEEN_BY_TEAM
                                 : RP_SEEN_BY_ALL;
    rp_news news = news_of(session->wire.game, notice, victim,
                           player->body == notice->actor ? RP_SEEN_BY_OWNER : audience);
    rp_encoded_news encoded =
        rp_news_encode(&session->wire, stream, &news, rp_session_now(session));
    rp_news_queue_push(queue, &session->world->pool, &encoded);
}

static uint32_t team_of(const rp_session *session, rp_actor_id body) {
    const rp_actor *actor = rp_stage_find(&session->world->stage, body);
    return actor != NULL ? rp_body_of(actor->state)->team : 0;
}

static bool is_onlooker(const rp_session *session, const rp_player *player, rp_visibility audience,
                        rp_actor_id victim, rp_actor_id attacker) {
    uint32_t team = player->entry.team;
    return audience == RP_SEEN_BY_ALL ||
           (audience == RP_SEEN_BY_TEAM && (rp_are_allies(team, team_of(session, victim)) ||
                                            rp_are_allies(team, team_of(session, attacker))));
}

// The two whom it concerns hear at once, and onlookers when they are shown that moment.
void rp_report_hit(rp_session *session, const rp_notice *notice) {
    rp_visibility audience = session->wire.game->damage->hit_audience;
    uint32_t pilot = rp_fate_culprit(session->world, notice->actor, notice->source).pilot;
    rp_player *victim = rp_player_of(session, notice->actor);
    rp_player *attacker = pilot != 0 ? rp_player_find(session, pilot) : NULL;
    if (victim != NULL) {
        tell_of_hit(session, victim, notice, RP_STREAM_OWN, RP_MAX_WAITING_HITS_TAKEN);
    }
    if (attacker != NULL && attacker != victim) {
        tell_of_hit(session, attacker, notice, RP_STREAM_OWN, RP_MAX_WAITING_HITS_DEALT);
    }
    if (audience == RP_SEEN_BY_ALL) {
        const rp_state *state = rp_stage_find(&session->world->stage, notice->actor)->state;
        rp_news news = news_of(session->wire.game, notice, state, audience);
        rp_session_tap_news(session, &news);
    }
    for (uint32_t index = 0; audience != RP_SEEN_BY_OWNER && index < session->players.count;
         index++) {
        rp_player *player = session->players.items[index];
        if (player != victim && player != attacker &&
            rp_interest_sees(&player->feed.interest, notice->actor) &&
            is_onlooker(session, player, audience, notice->actor, notice->source)) {
            tell_of_hit(session, player, notice, RP_STREAM_OTHERS, RP_MAX_WAITING_HITS_SEEN);
        }
    }
}

static bool has_part_in(const rp_credit *credit, uint32_t player) {
    bool has_part = credit->killer.pilot == player;
    for (uint32_t index = 0; index < RP_MAX_ASSISTS; index++) {
        has_part |= credit->assists[index] == player;
    }
    return has_part;
}

void rp_report_kill(const rp_session *session, const rp_demise *demise) {
    const rp_game *game = session->wire.game;
    const rp_credit *credit = &demise->credit;
    rp_letter letter = {
        .kind = RP_LETTER_KILL,
        .kill = {.victim = demise->victim,
                 .killer = credit->killer.body,
                 .victim_player = demise->pilot,
                 .killer_player = credit->killer.pilot,
                 .zone = (uint16_t)(tag_for(game, demise->zone, RP_SEEN_BY_ALL) + 1),
                 .element = (uint16_t)(tag_for(game, demise->element, RP_SEEN_BY_ALL) + 1)}};
    memcpy(letter.kill.assists, credit->assists, sizeof credit->assists);
    if (demise->pilot != 0) {
        rp_players_tell(session, 0, &letter);
        return;
    }
    if (game->damage->kill_audience == RP_SEEN_BY_ALL) {
        rp_session_tap_letter(session, &letter);
    }
    for (uint32_t index = 0; index < session->players.count; index++) {
        const rp_player *player = session->players.items[index];
        if (has_part_in(credit, player->entry.id) ||
            (rp_interest_sees(&player->feed.interest, demise->victim) &&
             is_onlooker(session, player, game->damage->kill_audience, demise->victim,
                         credit->killer.body))) {
            rp_seat_send(session, player->connection, &letter);
        }
    }
}
