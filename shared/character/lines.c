// Compiles the lines/ folder, and the keys by which abilities and effects show in a face.
#include "character/speech.h"

const rp_shape rp_line_shape = {
    "line", RP_WORDS("seconds", "priority", "interruptible", "outlasts_death", "emotion")};
const rp_shape rp_mood_shape = {"mood", RP_WORDS("emotion", "level")};
const rp_shape rp_gaze_shape = {"gaze", RP_WORDS("at_targets", "at_speakers")};

static rp_mood_code compile_mood(rp_report *report, const rp_value *value) {
    if (!rp_expect_shape(report, value, &rp_mood_shape)) {
        return 0;
    }
    uint32_t kind =
        rp_expect_choice(report, rp_expect_member(report, value, "emotion"), rp_emotion_names, 0);
    uint32_t level = rp_expect_whole(report, rp_value_member(value, "level"), 1, RP_EMOTION_LEVELS,
                                     RP_DEFAULT_EMOTION_LEVEL);
    return (rp_mood_code)(kind * RP_EMOTION_LEVELS + level);
}

static rp_line_rule compile_line(rp_report *report, const rp_value *value) {
    rp_line_rule line = {0};
    if (!rp_expect_shape(report, value, &rp_line_shape)) {
        return line;
    }
    const rp_value *seconds = rp_expect_member(report, value, "seconds");
    line.place = (seconds != NULL ? seconds : value)->place;
    line.seconds = rp_expect_number(report, seconds, 0.1F, RP_MAX_LINE_SECONDS, 1);
    line.priority = (uint16_t)rp_expect_whole(report, rp_value_member(value, "priority"), 0,
                                              RP_MAX_LINE_PRIORITY, 0);
    line.is_interruptible = rp_expect_flag(report, rp_value_member(value, "interruptible"), true);
    line.outlasts_death = rp_expect_flag(report, rp_value_member(value, "outlasts_death"), false);
    line.emotion = compile_mood(report, rp_value_member(value, "emotion"));
    return line;
}

void rp_lines_declare(rp_compiler *compiler) {
    rp_game *game = rp_builder_of(compiler)->game;
    rp_assets assets = rp_content_assets(compiler->content, "lines", "line");
    rp_content_declare(compiler->content, &assets, &game->line_names, &rp_line_shape, RP_MAX_LINES);
    game->speech = RP_ARENA_NEW(compiler->arena, rp_speech, 1);
    game->speech->lines = RP_ARENA_NEW(compiler->arena, rp_line_rule, assets.count);
    for (uint32_t number = 0; number < assets.count; number++) {
        game->speech->lines[number] = compile_line(compiler->report, assets.items[number].value);
    }
}

void rp_miens_compile(rp_compiler *compiler) {
    const rp_rules *rules = compiler->rules;
    rp_report *report = compiler->report;
    rp_speech *speech = rp_builder_of(compiler)->game->speech;
    rp_mien *miens = RP_ARENA_NEW(compiler->arena, rp_mien, rules->ability_count);
    for (uint32_t number = 0; number < rules->ability_count; number++) {
        const rp_value *ability = rules->abilities[number].resolved;
        rp_mien *mien = &miens[number];
        mien->mood = compile_mood(report, rp_value_member(ability, "mood"));
        mien->looks_at_target =
            rp_expect_flag(report, rp_value_member(ability, "looks_at_target"), false);
        if (mien->mood != 0 || mien->looks_at_target) {
            speech->miens = miens;
        }
    }
    rp_mood_code *moods = RP_ARENA_NEW(compiler->arena, rp_mood_code, rules->effect_count);
    for (uint32_t number = 0; number < rules->effect_count; number++) {
        const rp_value *mood = rp_value_member(rules->effects[number].resolved, "mood");
        moods[number] = compile_mood(report, mood);
        if (mood == NULL) {
            continue;
        }
        speech->effect_moods = moods;
        if (rules->effects[number].lifetime == RP_EFFECT_INSTANT) {
            rp_report_error(report, mood->key_place,
                            "a \"mood\" needs a \"duration\": it ends with its effect");
        }
    }
}

rp_ids rp_compile_lines(rp_compiler *compiler, const rp_value *names) {
    if (names == NULL) {
        return (rp_ids){0};
    }
    bool is_list = rp_value_is(names, RP_VALUE_LIST);
    uint32_t count = is_list ? rp_value_count(names) : 1;
    if (count == 0 || count > RP_MAX_LINE_CHOICES) {
        rp_report_error(compiler->report, names->place, "a choice needs from 1 to %d lines",
                        RP_MAX_LINE_CHOICES);
        return (rp_ids){0};
    }
    uint16_t *lines = RP_ARENA_NEW(compiler->arena, uint16_t, count);
    const rp_value *name = is_list ? rp_value_first(names) : names;
    for (uint32_t index = 0; index < count; index++, name = name->next) {
        lines[index] = (uint16_t)rp_expect_name(compiler->report, name,
                                                &rp_builder_of(compiler)->game->line_names, "line");
    }
    return (rp_ids){lines, count};
}
