#include "sweep/match.h"

#include "bots/mind.h"

#include <stdlib.h>

typedef struct {
    const rp_game *game;
    rp_rehearsal *rehearsal;
    rp_lookout lookout;
    rp_mind *minds;
    const bool *wanted;
    uint32_t next_pawn;
    rp_correction_census census;
} contest;

static void hear(void *context, const rp_notice *notice) {
    rp_lookout_hear(context, notice);
}

static void hear_news(void *context, const rp_news *news) {
    rp_lookout_hear_news(context, news);
}

static void choose_pawn(contest *self, rp_client *client) {
    uint32_t count = self->game->pawn_names.list.count;
    rp_match_info match = {0};
    rp_client_match(client, &match);
    for (uint32_t tries = 0; match.choose_pawn != 0 && tries < count; tries++) {
        uint32_t id = self->next_pawn++ % count;
        const rp_pawn *pawn = &self->game->pawns[id];
        if (self->wanted[id] && pawn->is_playable) {
            rp_client_send(client, match.choose_pawn, pawn->name, strlen(pawn->name));
            return;
        }
    }
}

static void play_bot(contest *self, rp_mind *mind, rp_client *client) {
    for (rp_event event; rp_client_poll(client, &event);) {
        rp_mind_notice(mind, &event);
        if (event.kind == RP_EVENT_CONNECTED) {
            choose_pawn(self, client);
        }
        if (event.kind == RP_EVENT_CONNECTED || event.kind == RP_EVENT_MATCH) {
            rp_client_set_ready(client, true);
        }
    }
    if (rp_client_connection(client) == RP_PLAYING) {
        const rp_stage *stage = &self->lookout.world->stage;
        rp_mind_play(mind, client, (double)stage->tick / stage->tick_rate);
    }
}

static void tick(contest *self) {
    rp_lookout *lookout = &self->lookout;
    for (uint32_t bot = 0; bot < lookout->ward_count; bot++) {
        play_bot(self, &self->minds[bot], lookout->wards[bot].client);
    }
    rp_rehearsal_tick_clients(self->rehearsal, 1);
    for (rp_ward *ward = lookout->wards; ward < lookout->wards + lookout->ward_count; ward++) {
        uint64_t earlier_ticks = ward->stats.ticks;
        rp_corrections found = rp_ward_review(ward);
        self->census.ticks += ward->stats.ticks - earlier_ticks;
        self->census.corrections[found.cause] += found.count;
        self->census.metres[found.cause] += found.metres;
    }
    rp_rehearsal_tick_server(self->rehearsal);
    rp_lookout_end_tick(lookout);
}

rp_correction_census rp_bot_match_play(rp_repertoire *repertoire, rp_bot_match terms) {
    const rp_impairment link = {.size = sizeof link,
                                .round_trip_seconds = terms.round_trip_seconds};
    contest self = {.game = repertoire->game,
                    .wanted = terms.wanted,
                    .minds = rp_allocate(terms.bots, sizeof(rp_mind))};
    rp_lore *lore = rp_allocate(1, sizeof *lore);
    self.rehearsal =
        rp_repertoire_rehearse(repertoire, (rp_session_options){.max_players = terms.bots,
                                                                .seed = 1,
                                                                .context = &self.lookout,
                                                                .notice = hear,
                                                                .news = hear_news});
    rp_world *world = rp_session_world(rp_rehearsal_session(self.rehearsal));
    world->stage.is_tracing = true;
    self.lookout = (rp_lookout){world, rp_allocate(terms.bots, sizeof(rp_ward)), terms.bots};
    for (uint32_t bot = 0; bot < terms.bots; bot++) {
        self.lookout.wards[bot].client = rp_rehearsal_join(self.rehearsal, "bot", &link);
        self.minds[bot] = (rp_mind){.dice = {bot}, .hands.lore = lore};
    }
    for (uint32_t left = terms.seconds * world->stage.tick_rate; left > 0; left--) {
        tick(&self);
    }
    self.lookout.ward_count = 0;
    rp_rehearsal_destroy(self.rehearsal);
    free(self.lookout.wards);
    free(self.minds);
    free(lore);
    return self.census;
}
