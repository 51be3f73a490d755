#include "voice/track_file.h"

#include "content/text.h"
#include "voice/values.h"

#include <math.h>
#include <string.h>

enum { LINE_BYTES = 100 };

static rp_value *phonemes_of(const rp_alignment *alignment, rp_arena *arena) {
    rp_value *list = RP_NEW_LIST(arena, NULL);
    for (uint32_t index = 0; index < alignment->phoneme_count; index++) {
        const rp_phoneme *phoneme = &alignment->phonemes[index];
        rp_value_append(list, RP_NEW_LIST(arena, rp_new_number(arena, phoneme->start_seconds),
                                          rp_new_number(arena, phoneme->end_seconds),
                                          rp_new_text(arena, phoneme->symbol)));
    }
    return list;
}

static rp_value *shapes_of(rp_track_keys shapes, rp_arena *arena) {
    rp_value *list = RP_NEW_LIST(arena, NULL);
    for (uint32_t index = 0; index < shapes.count; index++) {
        const rp_track_key *key = &shapes.items[index];
        rp_value_append(list, RP_NEW_LIST(arena, rp_new_number(arena, key->seconds),
                                          rp_new_text(arena, rp_mouth_shape_names[key->kind])));
    }
    return list;
}

static rp_value *emotions_of(const rp_heard_emotions *emotions, rp_arena *arena) {
    rp_value *list = RP_NEW_LIST(arena, NULL);
    for (uint32_t index = 0; index < emotions->change_count; index++) {
        const rp_heard_emotion *change = &emotions->changes[index];
        rp_value_append(list, RP_NEW_LIST(arena, rp_new_number(arena, change->start_seconds),
                                          rp_new_text(arena, rp_emotion_names[change->emotion]),
                                          rp_new_number(arena, (float)change->level)));
    }
    return list;
}

static rp_value *stresses_of(const rp_prosody *prosody, rp_arena *arena) {
    rp_value *list = RP_NEW_LIST(arena, NULL);
    for (uint32_t index = 0; index < prosody->syllable_count; index++) {
        const rp_syllable *syllable = &prosody->syllables[index];
        float seconds = (float)syllable->frame / RP_PROSODY_RATE;
        if (syllable->stress > 0) {
            rp_value_append(list, RP_NEW_LIST(arena, rp_new_number(arena, seconds),
                                              rp_new_number(arena, syllable->stress)));
        }
    }
    return list;
}

static rp_value *loudness_of(const rp_prosody *prosody, rp_arena *arena) {
    _Static_assert(RP_PROSODY_RATE % RP_TRACK_LOUDNESS_HZ == 0, "entries fall on frames");
    rp_value *list = RP_NEW_LIST(arena, NULL);
    for (uint32_t frame = 0; frame < prosody->frame_count;
         frame += RP_PROSODY_RATE / RP_TRACK_LOUDNESS_HZ) {
        float percent = roundf(100 * fminf(prosody->frames[frame].loudness, 1));
        rp_value_append(list, rp_new_number(arena, percent));
    }
    return list;
}

static rp_value *warnings_of(const rp_report *report, rp_arena *arena) {
    rp_value *list = RP_NEW_LIST(arena, NULL);
    for (uint32_t index = 0; index < report->findings.count; index++) {
        rp_value_append(list, rp_new_text(arena, report->findings.items[index].message));
    }
    return list;
}

const rp_value *rp_track_file_make(const rp_analysis *analysis, const rp_line_request *request,
                                   const char *source, const rp_report *report, rp_arena *arena) {
    rp_value *track = rp_new_object(arena);
    rp_put(track, "version", rp_new_number(arena, RP_TRACK_VERSION));
    rp_put(track, "language", rp_new_text(arena, request->language));
    if (request->text != NULL) {
        rp_put(track, "text", rp_new_text(arena, request->text));
    }
    if (request->trust != NULL) {
        rp_put(track, "trusted", rp_new_text(arena, request->trust));
    }
    const rp_heard_emotion *whole = &analysis->emotions.whole;
    rp_put(track, "text_fits", rp_new_flag(arena, analysis->alignment.misfit_count == 0));
    rp_put(track, "seconds", rp_new_number(arena, rp_recording_seconds(&analysis->recording)));
    rp_put(track, "emotion", rp_new_text(arena, rp_emotion_names[whole->emotion]));
    rp_put(track, "level", rp_new_number(arena, (float)whole->level));
    rp_put(track, "emotions", emotions_of(&analysis->emotions, arena));
    rp_put(track, "phonemes", phonemes_of(&analysis->alignment, arena));
    rp_put(track, "shapes", shapes_of(analysis->shapes, arena));
    rp_put(track, "stresses", stresses_of(&analysis->prosody, arena));
    rp_put(track, "loudness", loudness_of(&analysis->prosody, arena));
    rp_put(track, "warnings", warnings_of(report, arena));
    rp_put(track, "source", rp_new_text(arena, source));
    return track;
}

const rp_value *rp_track_file_read(const char *path, rp_arena *arena, rp_report *report) {
    uint32_t earlier_errors = report->error_count;
    const rp_value *root = rp_json_from_disk(arena, report, path);
    rp_voice_track track;
    if (!rp_voice_track_read(&track, arena, report, root)) {
        return NULL;
    }
    RP_EACH_VALUE (phoneme, rp_expect_list(report, rp_value_member(root, "phonemes"))) {
        if (phoneme->kind != RP_VALUE_LIST || phoneme->count != 3) {
            rp_report_error(report, phoneme->place,
                            "each of \"phonemes\" must be [start, end, symbol]");
        }
    }
    RP_EACH_VALUE (warning, rp_expect_list(report, rp_value_member(root, "warnings"))) {
        rp_expect_kind(report, warning, RP_VALUE_TEXT);
    }
    return report->error_count == earlier_errors ? root : NULL;
}

static void put_copy(rp_value *object, const char *key, const rp_value *member, rp_arena *arena) {
    if (member != NULL) {
        rp_put(object, key, rp_value_share(arena, member));
    }
}

const rp_value *rp_track_file_override(const rp_value *track, const rp_value *override,
                                       const rp_value *old_track, rp_arena *arena) {
    rp_value *copy = rp_new_object(arena);
    put_copy(copy, "$schema", rp_value_member(old_track, "$schema"), arena);
    put_copy(copy, "about", rp_value_member(old_track, "about"), arena);
    for (const char *const *key = rp_track_shape.keys; *key != NULL; key++) {
        if (strcmp(*key, "override") == 0) {
            put_copy(copy, *key, override, arena);
        } else if (rp_value_member(copy, *key) == NULL) {
            put_copy(copy, *key, rp_value_member(track, *key), arena);
        }
    }
    return copy;
}

// With as many entries on a line as fit: one on each would make the file thrice as large.
static void print_list(rp_text *text, const rp_value *list, uint32_t line_start, rp_arena *arena) {
    rp_text_add(text, "[");
    RP_EACH_VALUE (entry, list) {
        const char *printed = rp_value_print(arena, entry);
        if (text->count - line_start + strlen(printed) + strlen(" ],") > LINE_BYTES) {
            line_start = text->count;
            rp_text_add(text, "\n    ");
        } else if (entry != list->first) {
            rp_text_add(text, " ");
        }
        rp_text_add(text, printed);
        rp_text_add(text, entry->next != NULL ? "," : "");
    }
    rp_text_add(text, "]");
}

const char *rp_track_file_print(const rp_value *track, rp_arena *arena) {
    rp_text text = {0};
    rp_text_add(&text, "{\n");
    RP_EACH_VALUE (member, track) {
        uint32_t line_start = text.count;
        rp_text_add(&text, rp_arena_format(arena, "  \"%s\": ", member->key));
        if (member->kind == RP_VALUE_LIST) {
            print_list(&text, member, line_start, arena);
        } else {
            rp_text_add(&text, rp_value_print(arena, member));
        }
        rp_text_add(&text, member->next != NULL ? ",\n" : "\n}\n");
    }
    return rp_text_finish(&text, arena);
}

// From lists to objects with those keys.
static rp_value *spell_out(const rp_value *lists, const char *const *keys, rp_arena *arena) {
    rp_value *objects = RP_NEW_LIST(arena, NULL);
    RP_EACH_VALUE (list, lists) {
        rp_value *object = rp_new_object(arena);
        RP_EACH_VALUE (entry, list) {
            put_copy(object, keys[object->count], entry, arena);
        }
        rp_value_append(objects, object);
    }
    return objects;
}

void rp_track_file_summarise(const rp_value *track, rp_value *summary, rp_arena *arena) {
    for (const char *const *key = RP_WORDS("language", "text", "text_fits", "seconds");
         *key != NULL; key++) {
        put_copy(summary, *key, rp_value_member(track, *key), arena);
    }
    const rp_value *override = rp_value_member(track, "override");
    const rp_value *chosen = override != NULL ? override : track;
    const rp_value *level = rp_value_member(chosen, "level");
    put_copy(summary, "emotion", rp_value_member(chosen, "emotion"), arena);
    put_copy(summary, "level",
             level != NULL ? level : rp_new_number(arena, RP_DEFAULT_EMOTION_LEVEL), arena);
    rp_put(summary, "overridden", rp_new_flag(arena, override != NULL));
    rp_put(summary, "emotions",
           spell_out(rp_value_member(track, "emotions"), RP_WORDS("start", "emotion", "level"),
                     arena));
    rp_put(
        summary, "phonemes",
        spell_out(rp_value_member(track, "phonemes"), RP_WORDS("start", "end", "symbol"), arena));
}
