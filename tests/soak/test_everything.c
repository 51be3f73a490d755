// RIPOSTE_SOAK_SEEDS=100 runs that many seeds at each rate, from RIPOSTE_SOAK_FIRST or else from 1.
// The linker sends the pools through the functions here.
#include "link/heap_watch.h"
#include "sim/damage/fates.h"
#include "sim/strikes/hits.h"
#include "soak/soak.h"
#include "src/client.h"

void *__real_rp_pool_take(rp_pool *pool, size_t size);
void *__wrap_rp_pool_take(rp_pool *pool, size_t size);
void __real_rp_pool_give_back(rp_pool *pool, void *block);
void __wrap_rp_pool_give_back(rp_pool *pool, void *block);
void __real_rp_pool_release(rp_pool *pool);
void __wrap_rp_pool_release(rp_pool *pool);

enum { TICKS_OF_PLAY = 1500, MOST_POOLS = 2 * MAX_GUESTS };

typedef struct {
    const rp_pool *pool;
    int blocks;
} account;

static account accounts[MOST_POOLS];

// How many blocks a pool has given out, and not had back.
static int *blocks_of(const rp_pool *pool) {
    account *found = accounts;
    while (found < accounts + MOST_POOLS && found->pool != pool) {
        found++;
    }
    if (found == accounts + MOST_POOLS) {
        for (found = accounts; found->pool != NULL; found++) {
            assert_true(found + 1 < accounts + MOST_POOLS);
        }
        found->pool = pool;
    }
    return &found->blocks;
}

void *__wrap_rp_pool_take(rp_pool *pool, size_t size) {
    *blocks_of(pool) += 1;
    return __real_rp_pool_take(pool, size);
}

void __wrap_rp_pool_give_back(rp_pool *pool, void *block) {
    *blocks_of(pool) -= block != NULL;
    __real_rp_pool_give_back(pool, block);
}

void __wrap_rp_pool_release(rp_pool *pool) {
    for (account *each = accounts; each < accounts + MOST_POOLS; each++) {
        *each = each->pool == pool ? (account){0} : *each;
    }
    __real_rp_pool_release(pool);
}

// Random play does not always kill a player.
static void kill_a_player(const soak *self) {
    rp_world *world = self->table->world;
    for (uint32_t slot = 0; slot < world->stage.actor_count; slot++) {
        rp_actor *body = &world->stage.actors[slot];
        if (body->state != NULL && world->pilots[slot] != 0) {
            rp_fate_kill(world, body);
            return;
        }
    }
}

static void run(uint32_t seed, uint32_t rate, soak_coverage *coverage) {
    soak *self = soak_open(seed, rate, coverage);
    int slots = (int)self->table->world->slot_count;
    allocations_in_ticks = 0;
    soak_play(self, (double)TICKS_OF_PLAY / rate);
    kill_a_player(self);
    soak_calm_down(self);
    for (const soak_seat *seat = self->seats; seat < self->seats + SOAK_SEATS; seat++) {
        if (seat->player != NULL) {
            soak_check_agreement(self, seat);
            // A client at rest holds a few for each body, and a state for each tick of its lead. A
            // companion has one for each of those ticks too, and one for each snapshot that is
            // kept.
            rp_play *play = rp_inner_client_of(seat->player->client)->play;
            int lead = (int)rate / 2;
            int companion = play->prediction.companion.id != 0 ? lead + RP_SNAPSHOT_RING : 0;
            SOAK_CHECK(self, *blocks_of(&play->pool) <= 4 * slots + lead + companion);
        }
    }
    soak_clear(self);
    // An empty world may keep a block for each slot that it has used.
    SOAK_CHECK(self, *blocks_of(&self->table->world->pool) <= slots);
    SOAK_CHECK(self, *blocks_of(&self->table->world->hits->pool) <= slots);
    SOAK_CHECK(self, allocations_in_ticks == 0);
    soak_close(self);
}

static void assert_all_of(uint32_t seen, uint32_t first, uint32_t last) {
    uint32_t wanted = (2U << last) - (1U << first);
    assert_int_equal(seen & wanted, wanted);
}

TEST(everything_together_keeps_every_rule) {
    static const uint32_t rates[] = {20, 60, 128};
    soak_coverage coverage = {0};
    uint32_t first = soak_setting("RIPOSTE_SOAK_FIRST");
    for (uint32_t seed = first; seed < first + soak_setting("RIPOSTE_SOAK_SEEDS"); seed++) {
        for (size_t index = 0; index < RP_COUNT_OF(rates); index++) {
            run(seed, rates[index], &coverage);
        }
    }
    assert_all_of(coverage.events, RP_EVENT_CONNECTED, RP_EVENT_MESSAGE);
    assert_all_of(coverage.events, RP_EVENT_NOTIFY, RP_EVENT_CONTROL);
    assert_all_of(coverage.movements, RP_MOVEMENT_WALK, RP_MOVEMENT_MECH);
    assert_all_of(coverage.forms, RP_SHOWN_TRACER, RP_SHOWN_ZONE);
    assert_all_of(coverage.flights, RP_FLIGHT_LAUNCHED, RP_FLIGHT_GLANCED);
    assert_all_of(coverage.outcomes, RP_HIT_DOWNED, RP_HIT_DOWNED);
    assert_all_of(coverage.control_events, RP_CONTROL_MOVED, RP_CONTROL_DENIED);
    assert_true(coverage.has_ridden);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everything_together_keeps_every_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
