// Ticks of the ability system alone, for a crowd whose timers are spread evenly over a second.
#include "cli/bench.h"
#include "game/load.h"

#include <stdlib.h>

enum {
    ACTORS = 10000,
    TICK_RATE = 60,
    MEASURED_SECONDS = 10,
    MEASURED_TICKS = MEASURED_SECONDS * TICK_RATE,
    COPIES = 20,
    ROLLBACK_TICKS = 16,
    ROLLBACKS = 100 * TICK_RATE
};

static const char game_text[] =
    "{`define`: {"
    "`tags`: [`State.Armed`, `State.Blessed`, `State.Hasted`, `State.Hexed`, `State.Warded`,"
    "  `State.Casting`, `State.Stunned`, `Cooldown.Cast`, `Cue.Aura`, `Cue.Cast`, `Cue.Pulse`],"
    "`attributes`: {`MaxHealth`: {`base`: 100}, `Attack`: {`base`: 10}, `Armor`: {`base`: 5},"
    "  `Health`: {`base`: 50, `min`: 0, `max`: `MaxHealth`}, `Speed`: {`base`: 5},"
    "  `Mana`: {`base`: 1000, `min`: 0}, `Focus`: {`base`: 0}},"
    "`effects`: {"
    "  `lasting`: {`abstract`: true, `duration`: 600, `granted_tags`: [`$tag`],"
    "    `cues`: [`Cue.Aura`], `modifiers`: [{`attribute`: `$of`, `op`: `$op`, `value`: 1.5}]},"
    "  `armed`: {`extends`: `lasting`, `params`: {`tag`: `State.Armed`, `of`: `Attack`, `op`: "
    "`add`}},"
    "  `blessed`: {`extends`: `lasting`,"
    "    `params`: {`tag`: `State.Blessed`, `of`: `MaxHealth`, `op`: `multiply`}},"
    "  `hasted`: {`extends`: `lasting`,"
    "    `params`: {`tag`: `State.Hasted`, `of`: `Speed`, `op`: `multiply`}},"
    "  `hexed`: {`extends`: `lasting`,"
    "    `params`: {`tag`: `State.Hexed`, `of`: `Attack`, `op`: `divide`}},"
    "  `warded`: {`extends`: `lasting`,"
    "    `params`: {`tag`: `State.Warded`, `of`: `Armor`, `op`: `add`}},"
    "  `poison`: {`duration`: 600, `period`: 0.5, `cues`: [`Cue.Pulse`],"
    "    `modifiers`: [{`attribute`: `Health`, `value`: `-source.Attack / 10`}]},"
    "  `renewal`: {`duration`: `infinite`, `period`: 0.5, `cues`: [`Cue.Pulse`],"
    "    `modifiers`: [{`attribute`: `Health`, `value`: 1}]},"
    "  `focus`: {`modifiers`: [{`attribute`: `Focus`, `value`: `source.Attack * level`}]}},"
    "`abilities`: {`cast`: {`cost`: {`Mana`: 1},"
    "  `cooldown`: {`seconds`: 0.8, `tags`: [`Cooldown.Cast`]},"
    "  `activation_owned_tags`: [`State.Casting`], `activation_blocked_tags`: [`State.Stunned`],"
    "  `steps`: [{`cue`: `Cue.Cast`}, {`wait`: 0.25}, {`apply`: `focus`}]}}}}";

typedef struct {
    rp_stage stage;
    rp_pool pool;
    uint16_t pulse_cue;
    uint32_t activations;
    uint32_t executions;
} crowd;

static void count_notice(void *context, const rp_notice *notice) {
    crowd *all = context;
    all->activations +=
        notice->kind == RP_NOTICE_ACTIVATION && notice->verdict.answer == RP_ANSWER_ACTIVATED;
    all->executions += notice->kind == RP_NOTICE_CUE_EXECUTED && notice->subject == all->pulse_cue;
}

static void apply(rp_stage *stage, rp_actor *actor, const char *name) {
    rp_application application = {.effect =
                                      (uint16_t)rp_names_find(&stage->rules->effect_names, name),
                                  .source = actor->id,
                                  .level = 1,
                                  .cause = rp_stage_new_cause(stage)};
    rp_effect_apply(stage, actor, &application);
}

static void run_phases(rp_stage *stage) {
    stage->tick++;
    rp_stage_run_effects(stage);
    rp_stage_run_abilities(stage);
    rp_stage_run_triggers(stage);
}

static void tick(rp_stage *stage) {
    run_phases(stage);
    for (uint32_t slot = stage->tick % TICK_RATE; slot < stage->actor_count; slot += TICK_RATE) {
        rp_ability_activate(stage, &stage->actors[slot], 0, 0, stage->tick);
    }
}

static void gather(crowd *all, const rp_rules *rules, uint32_t actor_count) {
    static const char *const lasting[] = {"armed", "blessed", "hasted", "hexed", "warded"};
    rp_stage *stage = &all->stage;
    *all = (crowd){.stage = {.rules = rules,
                             .pool = &all->pool,
                             .tick_rate = TICK_RATE,
                             .is_authority = true,
                             .actors = rp_allocate(actor_count, sizeof(rp_actor)),
                             .actor_count = actor_count,
                             .context = all,
                             .notice = count_notice},
                   .pulse_cue = rp_rules_find_tag(rules, "Cue.Pulse")};
    for (uint32_t slot = 0; slot < actor_count; slot++) {
        rp_actor *actor = &stage->actors[slot];
        rp_actor_create(stage, actor, rp_actor_id_of(slot, 0), 0);
        rp_ability_grant(stage, actor, 0, 1, rp_stage_new_cause(stage));
        for (size_t index = 0; index < RP_COUNT_OF(lasting); index++) {
            apply(stage, actor, lasting[index]);
        }
    }
}

// An actor's two periodic effects fall in different ticks, which is the dearer case.
static void set_going(rp_stage *stage) {
    for (uint32_t turn = 0; turn < 2 * TICK_RATE; turn++) {
        for (uint32_t slot = 0; slot < stage->actor_count; slot++) {
            if ((slot + 7) % TICK_RATE == turn) {
                apply(stage, &stage->actors[slot], "poison");
            } else if ((slot + 20) % TICK_RATE == turn) {
                apply(stage, &stage->actors[slot], "renewal");
            }
        }
        tick(stage);
    }
}

static void disperse(crowd *all) {
    free(all->stage.actors);
    rp_stage_release(&all->stage);
    rp_pool_release(&all->pool);
}

static double time_idling(rp_stage *stage) {
    run_phases(stage);
    double start = rp_bench_seconds();
    for (uint32_t turn = 0; turn < MEASURED_TICKS; turn++) {
        run_phases(stage);
    }
    return (rp_bench_seconds() - start) / MEASURED_TICKS / stage->actor_count;
}

static void time_ticks(crowd *all, rp_crowd_figures *figures) {
    double seconds[MEASURED_TICKS];
    all->activations = 0;
    all->executions = 0;
    for (uint32_t turn = 0; turn < MEASURED_TICKS; turn++) {
        double start = rp_bench_seconds();
        tick(&all->stage);
        seconds[turn] = rp_bench_seconds() - start;
        figures->tick_seconds += seconds[turn] / MEASURED_TICKS;
    }
    figures->slow_tick_seconds = rp_bench_99th_percentile(seconds, MEASURED_TICKS);
    figures->activations = (double)all->activations / ACTORS / MEASURED_SECONDS;
    figures->executions = (double)all->executions / ACTORS / MEASURED_SECONDS;
}

static void copy_states(crowd *all, rp_state **copies) {
    for (uint32_t slot = 0; slot < ACTORS; slot++) {
        rp_state_copy(&all->pool, &copies[slot], all->stage.actors[slot].state);
    }
}

// The first copy finds the room, and is not timed.
static void time_copying(crowd *all, rp_crowd_figures *figures) {
    rp_state **copies = rp_allocate(ACTORS, sizeof(rp_state *));
    copy_states(all, copies);
    double start = rp_bench_seconds();
    for (uint32_t turn = 0; turn < COPIES; turn++) {
        copy_states(all, copies);
    }
    figures->copy_seconds = (rp_bench_seconds() - start) / COPIES;
    for (uint32_t slot = 0; slot < ACTORS; slot++) {
        figures->state_bytes +=
            (double)rp_state_bytes(copies[slot]->starts[RP_SECTION_COUNT]) / ACTORS;
    }
    free((void *)copies);
}

// Each rollback starts one tick after the last, so all parts of the actor's second count alike.
static double time_rollbacks(const rp_rules *rules) {
    crowd one;
    rp_stage *stage = &one.stage;
    rp_state *history[ROLLBACK_TICKS + 1] = {0};
    gather(&one, rules, 1);
    set_going(stage);
    rp_state_copy(&one.pool, &history[stage->tick % RP_COUNT_OF(history)], stage->actors->state);
    uint32_t first_tick = stage->tick;
    double start = rp_bench_seconds();
    for (uint32_t turn = 0; turn < ROLLBACKS; turn++) {
        stage->tick = first_tick + turn;
        rp_actor_restore(stage, stage->actors, history[stage->tick % RP_COUNT_OF(history)]);
        for (uint32_t again = 0; again < ROLLBACK_TICKS; again++) {
            tick(stage);
            rp_state_copy(&one.pool, &history[stage->tick % RP_COUNT_OF(history)],
                          stage->actors->state);
        }
    }
    double seconds = (rp_bench_seconds() - start) / ROLLBACKS;
    disperse(&one);
    return seconds;
}

bool rp_bench_crowd(rp_crowd_figures *figures) {
    rp_files files = {0};
    rp_bench_add_file(&files, RP_SCENARIO_FILE, game_text);
    rp_game *game = rp_bench_load(&files);
    rp_files_release(&files);
    if (game == NULL) {
        return false;
    }
    crowd all;
    gather(&all, &game->rules, ACTORS);
    *figures = (rp_crowd_figures){.actors = ACTORS, .idle_seconds = time_idling(&all.stage)};
    set_going(&all.stage);
    time_ticks(&all, figures);
    time_copying(&all, figures);
    disperse(&all);
    figures->rollback_seconds = time_rollbacks(&game->rules);
    rp_game_destroy(game);
    return true;
}
