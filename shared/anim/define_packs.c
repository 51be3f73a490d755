// The clips that a rig plays unasked: those of locomotion, and those at which its layers rest.
#include "anim/library.h"

const rp_shape rp_pack_shape = {"pack",
                                RP_WORDS("tag", "idle", "start", "move", "stop", "turn_left",
                                         "turn_right", "jump", "fall", "land")};
const rp_shape rp_resting_shape = {"resting clip", RP_WORDS("clip", "tag")};

typedef enum { ANY_CLIP, ENDING_CLIP, GAIT_CLIP, TURNING_CLIP } clip_use;

static const char *why_unfit(const rp_clip *clip, const rp_rig *rig, clip_use use) {
    if (clip->rig != rig->number) {
        return "it is for another rig";
    }
    if (use == GAIT_CLIP && !clip->loops) {
        return "it must have \"loop\": true";
    }
    if ((use == ENDING_CLIP || use == TURNING_CLIP) && clip->loops) {
        return "it must not loop";
    }
    if (use == GAIT_CLIP && clip->speed < 0.01F) {
        return "it needs a \"speed\", or root motion that gives one";
    }
    if (use == TURNING_CLIP && fabsf(rp_clip_root(clip, RP_WHOLE_CLIP).yaw) < 0.1F) {
        return "it needs \"root_motion\", in which the role \"root\" turns";
    }
    return NULL;
}

static uint16_t clip_for(const rp_library *library, const rp_rig *rig, const rp_value *name,
                         clip_use use, uint16_t fallback) {
    uint16_t number = rp_library_clip(library, name);
    if (number == RP_NONE || library->clips[number].keys == NULL) {
        return fallback;
    }
    const char *reason = why_unfit(&library->clips[number], rig, use);
    if (reason != NULL) {
        rp_report_error(library->compiler->report, name->place,
                        "the clip \"%s\" cannot be used here: %s", name->text, reason);
    }
    return number;
}

static rp_ids define_gait(const rp_library *library, const rp_rig *rig, const rp_value *value) {
    rp_compiler *compiler = library->compiler;
    const rp_value *names = rp_expect_list(compiler->report, value);
    uint16_t *clips = RP_ARENA_NEW(compiler->arena, uint16_t, rp_value_count(names));
    uint32_t count = 0;
    RP_EACH_VALUE (name, names) {
        clips[count++] = clip_for(library, rig, name, GAIT_CLIP, RP_NONE);
    }
    if (count > RP_MAX_GAIT_CLIPS) {
        rp_report_error(compiler->report, value->key_place, "\"move\" may have at most %d clips",
                        RP_MAX_GAIT_CLIPS);
    }
    return (rp_ids){clips, count};
}

// `pack` comes with what it takes if the file does not say.
static void define_pack(const rp_library *library, const rp_rig *rig, rp_pack *pack,
                        const rp_value *value) {
    static const struct {
        const char *key;
        rp_built_in_state state;
        clip_use use;
    } keys[] = {{"idle", RP_STATE_IDLE, ANY_CLIP},    {"start", RP_STATE_START, ENDING_CLIP},
                {"stop", RP_STATE_STOP, ENDING_CLIP}, {"turn_left", RP_STATE_TURN, TURNING_CLIP},
                {"jump", RP_STATE_JUMP, ANY_CLIP},    {"fall", RP_STATE_FALL, ANY_CLIP},
                {"land", RP_STATE_LAND, ENDING_CLIP}};
    rp_expect_shape(library->compiler->report, value, &rp_pack_shape);
    pack->tag =
        rp_compile_tag(library->compiler, rp_value_member(value, "tag"), RP_MENTION_TAG_REQUIRED);
    for (size_t index = 0; index < RP_COUNT_OF(keys); index++) {
        uint16_t *clip = &pack->clips[keys[index].state];
        *clip =
            clip_for(library, rig, rp_value_member(value, keys[index].key), keys[index].use, *clip);
    }
    pack->turn_right = clip_for(library, rig, rp_value_member(value, "turn_right"), TURNING_CLIP,
                                pack->turn_right);
    if (rp_value_member(value, "move") != NULL) {
        pack->gait = define_gait(library, rig, rp_value_member(value, "move"));
    }
}

static void check_tag(rp_report *report, const rp_value *pack) {
    const rp_value *tag = rp_value_member(pack, "tag");
    if ((tag == NULL) != (pack->next == NULL)) {
        rp_report_error(report, pack->place,
                        "every pack but the last, and no other, has a \"tag\"");
    }
}

static void define_all_packs(const rp_library *library, rp_rig *rig, const rp_value *list) {
    rp_compiler *compiler = library->compiler;
    if (list->count == 0 || list->count > RP_MAX_PACKS) {
        rp_report_error(compiler->report, list->place, "a rig has from 1 to %d packs",
                        RP_MAX_PACKS);
        return;
    }
    rp_pack *packs = RP_ARENA_NEW(compiler->arena, rp_pack, list->count);
    rp_pack last = {.turn_right = RP_NONE};
    memset(last.clips, 0xff, sizeof last.clips);
    rp_expect_member(compiler->report, rp_expect_object(compiler->report, list->last), "idle");
    define_pack(library, rig, &last, list->last);
    RP_EACH_VALUE (pack, list) {
        check_tag(compiler->report, pack);
        packs[rig->pack_count] = last;
        define_pack(library, rig, &packs[rig->pack_count++], pack);
    }
    rig->packs = packs;
}

static void define_resting(const rp_library *library, const rp_rig *rig, rp_layer *layer,
                           const rp_value *value) {
    rp_compiler *compiler = library->compiler;
    const rp_value *list = rp_expect_list(compiler->report, value);
    rp_resting_clip *resting = RP_ARENA_NEW(compiler->arena, rp_resting_clip, rp_value_count(list));
    layer->resting = resting;
    RP_EACH_VALUE (entry, list) {
        if (rp_expect_shape(compiler->report, entry, &rp_resting_shape)) {
            const rp_value *clip = rp_expect_member(compiler->report, entry, "clip");
            resting[layer->resting_count++] = (rp_resting_clip){
                rp_compile_tag(compiler, rp_value_member(entry, "tag"), RP_MENTION_TAG_REQUIRED),
                clip_for(library, rig, clip, ANY_CLIP, RP_NONE)};
        }
    }
}

void rp_define_packs(rp_library *library, rp_rig *rig, const rp_value *value) {
    rp_report *report = library->compiler->report;
    const rp_value *packs = rp_expect_list(report, rp_expect_member(report, value, "packs"));
    if (packs != NULL) {
        define_all_packs(library, rig, packs);
    }
    for (uint32_t layer = 1; layer < rig->layer_count; layer++) {
        const rp_value *given =
            rp_value_member(rp_value_member(value, "layers"), rig->layers[layer].name);
        define_resting(library, rig, (rp_layer *)&rig->layers[layer],
                       rp_value_member(given, "resting"));
    }
}
