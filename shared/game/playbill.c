// A game's cutscenes, and the modes, levels and steps that start them.
#include "game/cutscene_rules.h"
#include "game/mode.h"
#include "pilots/mind.h"

typedef struct {
    rp_compiler *compiler;
    rp_report *report;
    rp_playbill *playbill;
    rp_names names;
} linking;

static const rp_cutscene_rules *read_name(const linking *links, const rp_value *name) {
    uint32_t number = rp_expect_name(links->report, name, &links->names, "cutscene");
    if (number == RP_NO_NAME) {
        return NULL;
    }
    links->playbill->items[number].is_asked_for = true;
    return &links->playbill->items[number];
}

static rp_trigger_volume read_trigger(const linking *links, const rp_value *value) {
    rp_report *report = links->report;
    const rp_value *size = rp_expect_member(report, value, "size");
    rp_trigger_volume volume = {0};
    volume.cutscene = read_name(links, rp_expect_member(report, value, "cutscene"));
    volume.base = rp_stage_mark_read(report, value);
    volume.size = rp_expect_vector(report, size, (rp_vec3){1, 1, 1});
    if (volume.size.x <= 0 || volume.size.y <= 0 || volume.size.z <= 0) {
        rp_report_error(report, size->place, "each number of \"size\" must be above 0");
    }
    return volume;
}

static rp_trigger_volumes read_triggers(const linking *links, const rp_value *value) {
    const rp_value *list = rp_expect_list(links->report, value);
    rp_trigger_volume *items =
        RP_ARENA_NEW(links->compiler->arena, rp_trigger_volume, rp_value_count(list));
    uint32_t count = 0;
    RP_EACH_VALUE (trigger, list) {
        if (count == RP_MAX_CUTSCENE_TRIGGERS) {
            rp_report_error(links->report, trigger->place,
                            "one trigger too many: a level may have at most %d",
                            RP_MAX_CUTSCENE_TRIGGERS);
        } else if (rp_expect_shape(links->report, trigger, &rp_trigger_volume_shape)) {
            items[count++] = read_trigger(links, trigger);
        }
    }
    return (rp_trigger_volumes){items, count};
}

static void link_levels(const linking *links, const rp_game *game) {
    uint32_t count = game->level_names.list.count;
    links->playbill->triggers = RP_ARENA_NEW(links->compiler->arena, rp_trigger_volumes, count);
    for (uint32_t level = 0; level < count; level++) {
        if (game->levels[level] != NULL) {
            links->playbill->triggers[level] = read_triggers(links, game->levels[level]->triggers);
        }
    }
}

static rp_mode_cutscenes read_mode(const linking *links, const rp_mode *mode,
                                   const rp_value *value) {
    const rp_value *names = rp_value_member(value, "cutscenes");
    const rp_value *wave = rp_value_first(rp_value_member(value, "waves"));
    rp_mode_cutscenes cutscenes = {0};
    rp_expect_shape(links->report, names, &rp_mode_cutscenes_shape);
    cutscenes.start = read_name(links, rp_value_member(names, "start"));
    cutscenes.victory = read_name(links, rp_value_member(names, "victory"));
    cutscenes.defeat = read_name(links, rp_value_member(names, "defeat"));
    cutscenes.end = read_name(links, rp_value_member(names, "end"));
    cutscenes.waves =
        RP_ARENA_NEW(links->compiler->arena, const rp_cutscene_rules *, mode->wave_count);
    for (uint32_t index = 0; index < mode->wave_count; index++, wave = wave->next) {
        cutscenes.waves[index] = read_name(links, rp_value_member(wave, "cutscene"));
    }
    return cutscenes;
}

static void link_modes(const linking *links, const rp_modes *modes) {
    uint32_t count = modes != NULL ? modes->assets.count : 0;
    links->playbill->modes = RP_ARENA_NEW(links->compiler->arena, rp_mode_cutscenes, count);
    for (uint32_t number = 0; number < count; number++) {
        links->playbill->modes[number] =
            read_mode(links, &modes->items[number], modes->assets.items[number].value);
    }
}

static void check_steps(const linking *links, const rp_rules *rules) {
    for (uint32_t number = 0; number < rules->ability_count; number++) {
        const rp_ability *ability = &rules->abilities[number];
        for (uint32_t place = 0; place < ability->instruction_count; place++) {
            if (ability->instructions[place].action == rp_cutscene_step.run) {
                read_name(links, ability->instructions[place].details);
            }
        }
    }
}

void rp_playbill_link(rp_compiler *compiler) {
    rp_game *game = rp_builder_of(compiler)->game;
    rp_playbill *playbill = RP_ARENA_NEW(compiler->arena, rp_playbill, 1);
    linking links = {.compiler = compiler, .report = compiler->report, .playbill = playbill};
    rp_assets assets = rp_content_assets(compiler->content, "cutscenes", "cutscene");
    rp_content_declare(compiler->content, &assets, &links.names, rp_cutscene_rules_shapes[0],
                       RP_MAX_CUTSCENES);
    playbill->items = RP_ARENA_NEW(compiler->arena, rp_cutscene_rules, assets.count);
    playbill->count = assets.count;
    for (uint32_t number = 0; number < assets.count; number++) {
        playbill->items[number] = rp_cutscene_rules_compile(compiler, &assets.items[number]);
        playbill->max_bodies += playbill->items[number].max_bodies;
    }
    link_levels(&links, game);
    link_modes(&links, game->modes);
    check_steps(&links, &game->rules);
    rp_names_release(&links.names);
    if (playbill->max_bodies > 0) {
        rp_minds_of(compiler);
    }
    game->playbill = assets.count > 0 ? playbill : NULL;
}

const rp_cutscene_rules *rp_cutscene_rules_find(const rp_game *game, const char *name) {
    const rp_playbill *playbill = game->playbill;
    for (uint32_t number = 0; playbill != NULL && number < playbill->count; number++) {
        if (rp_name_compare(playbill->items[number].name, name) == 0) {
            return &playbill->items[number];
        }
    }
    return NULL;
}

static const rp_breed *breed_of_pawn(const rp_game *game, const rp_cutscene_rules *cutscene,
                                     const char *pawn) {
    for (uint32_t index = 0; cutscene != NULL && index < cutscene->breed_count; index++) {
        if (cutscene->breeds[index].pawn == rp_names_find(&game->pawn_names, pawn)) {
            return &cutscene->breeds[index];
        }
    }
    return NULL;
}

const rp_breed *rp_cutscene_breed_in(const rp_game *from, const rp_game *to,
                                     const rp_breed *breed) {
    const rp_playbill *playbill = from->playbill;
    for (uint32_t number = 0; playbill != NULL && number < playbill->count; number++) {
        const rp_cutscene_rules *cutscene = &playbill->items[number];
        if (rp_cutscene_brings(cutscene, breed)) {
            return breed_of_pawn(to, rp_cutscene_rules_find(to, cutscene->name),
                                 from->pawns[breed->pawn].name);
        }
    }
    return NULL;
}
