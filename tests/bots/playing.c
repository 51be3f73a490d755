#include "bots/playing.h"

void play_tick(table *self, rp_mind *mind) {
    guest *player = self->guests;
    rp_mind_play(mind, player->client, (double)self->world->stage.tick / self->rate);
    player->events.count = 0;
    table_tick(self);
    for (uint32_t index = 0; index < player->events.count; index++) {
        rp_mind_notice(mind, &player->events.items[index]);
    }
}
