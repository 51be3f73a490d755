// Goes from the last build's cuts to the list's: first their lengths, and then their order.
#include "cutscene/plan.h"
#include "cutscene/retime.h"

typedef struct {
    const char *name;
    uint32_t listed; // its index in the plan, or RP_NO_NAME
    uint32_t frames;
} built_cut;

typedef struct {
    built_cut *items;
    uint32_t count;
    uint32_t frames;
} built_cuts;

static void add_built(built_cuts *built, built_cut cut) {
    built->items[built->count++] = cut;
    built->frames += cut.frames;
}

static uint32_t find_built(const built_cuts *built, uint32_t listed) {
    for (uint32_t index = 0; index < built->count; index++) {
        if (built->items[index].listed == listed) {
            return index;
        }
    }
    return RP_NO_NAME;
}

// There are none if there has been no build, or if its master is damaged.
static built_cuts read_built_cuts(const rp_build_plan *plan) {
    const rp_value *entries = rp_generated(&plan->master, "cuts");
    built_cuts built = {.items = RP_ARENA_NEW(plan->arena, built_cut, rp_value_count(entries) + 1)};
    RP_EACH_VALUE (entry, entries) {
        const rp_value *name = rp_value_member(entry, "name");
        double frames = rp_member_number(entry, "frames");
        if (!rp_value_is(name, RP_VALUE_TEXT) || frames < 1 ||
            built.frames + frames > RP_MAX_CUTSCENE_FRAMES) {
            return (built_cuts){0};
        }
        add_built(&built, (built_cut){name->text, rp_listed_cut_find(&plan->lists, name->text),
                                      (uint32_t)frames});
    }
    return built;
}

// Where a cut would stand that follows the one before it in the list.
static uint32_t place_for(const built_cuts *built, uint32_t listed) {
    uint32_t before = RP_NO_NAME;
    while (before == RP_NO_NAME && listed > 0) {
        before = find_built(built, --listed);
    }
    return before != RP_NO_NAME ? before + 1 : 0;
}

// The command that sets a length, or adds a cut, has moved things itself.
static void take_in_command(const rp_build_plan *plan, built_cuts *built) {
    const char *resized = plan->options->resized_cut;
    uint32_t listed = resized != NULL ? rp_listed_cut_find(&plan->lists, resized) : RP_NO_NAME;
    if (listed == RP_NO_NAME) {
        return;
    }
    uint32_t index = find_built(built, listed);
    if (index == RP_NO_NAME) {
        index = place_for(built, listed);
        memmove(built->items + index + 1, built->items + index,
                (built->count++ - index) * sizeof *built->items);
        built->items[index] = (built_cut){resized, listed, 0};
    }
    built->frames += plan->cuts[listed].frames - built->items[index].frames;
    built->items[index].frames = plan->cuts[listed].frames;
}

// A new cut in the place of one that has gone counts as that one.
static void match_renamed(const rp_build_plan *plan, built_cuts *built) {
    for (uint32_t listed = 0; listed < plan->lists.cut_count; listed++) {
        uint32_t index =
            find_built(built, listed) == RP_NO_NAME ? place_for(built, listed) : built->count;
        if (index < built->count && built->items[index].listed == RP_NO_NAME) {
            built->items[index].listed = listed;
        }
    }
}

// From the last cut back, so that messages give frames as the files have them.
static void follow_lengths(const rp_build_plan *plan, built_cuts *built) {
    uint32_t end_frame = built->frames;
    for (uint32_t index = built->count; index-- > 0;) {
        built_cut *cut = &built->items[index];
        bool is_gone = cut->listed == RP_NO_NAME;
        uint32_t frames = is_gone ? 0 : plan->cuts[cut->listed].frames;
        if (frames != cut->frames) {
            rp_cutscene_retime(plan->transaction,
                               &(rp_retiming){.end_frame = end_frame,
                                              .change = (int32_t)frames - (int32_t)cut->frames,
                                              .removed_cut = is_gone ? cut->name : NULL});
        }
        end_frame -= cut->frames;
        cut->frames = frames;
    }
}

// Each cut is brought forward past those that have no place yet.
static void follow_order(const rp_build_plan *plan, built_cuts *built) {
    for (uint32_t listed = 0; listed < plan->lists.cut_count; listed++) {
        const rp_planned_cut *cut = &plan->cuts[listed];
        uint32_t index = find_built(built, listed);
        if (index == RP_NO_NAME) {
            rp_cutscene_retime(plan->transaction, &(rp_retiming){.end_frame = cut->first_frame,
                                                                 .change = (int32_t)cut->frames,
                                                                 .is_new_cut = true});
            continue;
        }
        uint32_t middle = cut->first_frame;
        for (const built_cut *passed = built->items; passed < built->items + index; passed++) {
            middle += passed->listed > listed ? passed->frames : 0;
        }
        if (middle > cut->first_frame) {
            rp_cutscene_reorder(plan->transaction,
                                &(rp_reordering){cut->first_frame, middle, middle + cut->frames});
        }
    }
}

static void warn_of_new_rate(const rp_build_plan *plan, double old_rate) {
    const rp_value *tracks = rp_value_member(plan->master.root, "tracks");
    if (rp_value_count(tracks) > 0) {
        rp_report_warning(plan->report, tracks->key_place,
                          "the rate goes from %g to %g, but these tracks keep their frames",
                          old_rate, plan->rate);
    }
}

void rp_plan_follow(rp_build_plan *plan) {
    built_cuts built = read_built_cuts(plan);
    double old_rate = rp_member_number(rp_value_member(plan->master.root, "generated"), "rate");
    if (built.count == 0) {
        return;
    }
    if (old_rate != plan->rate) {
        warn_of_new_rate(plan, old_rate);
        return;
    }
    take_in_command(plan, &built);
    match_renamed(plan, &built);
    follow_lengths(plan, &built);
    if (plan->report->error_count == 0) {
        follow_order(plan, &built);
    }
    rp_document_open(&plan->master, plan->transaction, RP_MASTER_FILE);
}
