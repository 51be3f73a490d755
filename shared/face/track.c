#include "face/track.h"

#include "base/scalar.h"

enum { PERCENT = 100 };

typedef struct {
    rp_arena *arena;
    rp_report *report;
    const rp_value *root;
} track_reader;

// A key is [seconds, name, strength], without those that its list has no use for.
typedef struct {
    const char *list;
    const char *form;
    const char *const *names;
    float greatest_strength;
} key_format;

static rp_track_key read_key(rp_report *report, const rp_value *entry, const key_format *format,
                             float earliest) {
    rp_track_key key = {.seconds = earliest};
    uint32_t count = 1U + (format->names != NULL) + (format->greatest_strength > 0);
    if (entry->kind != RP_VALUE_LIST || entry->count != count) {
        rp_report_error(report, entry->place, "each of \"%s\" must be %s", format->list,
                        format->form);
        return key;
    }
    key.seconds = rp_expect_number(report, entry->first, earliest, RP_MAX_TRACK_SECONDS, earliest);
    if (format->names != NULL) {
        key.kind = rp_expect_choice(report, entry->first->next, format->names, 0);
    }
    if (format->greatest_strength > 0) {
        key.strength = rp_expect_number(report, entry->last, 0, format->greatest_strength, 0);
    }
    return key;
}

static rp_track_keys read_keys(const track_reader *reader, key_format format) {
    const rp_value *list =
        rp_expect_list(reader->report, rp_value_member(reader->root, format.list));
    rp_track_key *keys = RP_ARENA_NEW(reader->arena, rp_track_key, rp_value_count(list));
    uint32_t count = 0;
    float earliest = 0;
    RP_EACH_VALUE (entry, list) {
        keys[count] = read_key(reader->report, entry, &format, earliest);
        earliest = keys[count++].seconds;
    }
    return (rp_track_keys){keys, count};
}

static void read_loudness(const track_reader *reader, rp_voice_track *track) {
    const rp_value *list =
        rp_expect_list(reader->report, rp_value_member(reader->root, "loudness"));
    float *loudness = RP_ARENA_NEW(reader->arena, float, rp_value_count(list));
    RP_EACH_VALUE (entry, list) {
        loudness[track->loudness_count++] =
            rp_expect_number(reader->report, entry, 0, PERCENT, 0) / PERCENT;
    }
    track->loudness = loudness;
}

const rp_shape rp_track_override_shape = {"voice override", RP_WORDS("emotion", "level")};

static void read_override(const track_reader *reader, rp_voice_track *track) {
    rp_report *report = reader->report;
    const rp_value *override = rp_value_member(reader->root, "override");
    if (!rp_expect_shape(report, override, &rp_track_override_shape)) {
        return;
    }
    rp_track_key *key = RP_ARENA_NEW(reader->arena, rp_track_key, 1);
    key->kind = rp_expect_choice(report, rp_expect_member(report, override, "emotion"),
                                 rp_emotion_names, 0);
    key->strength = (float)rp_expect_whole(report, rp_value_member(override, "level"), 1,
                                           RP_EMOTION_LEVELS, RP_DEFAULT_EMOTION_LEVEL);
    track->emotions = (rp_track_keys){key, 1};
}

const rp_shape rp_track_shape = {
    "voice track", RP_WORDS("$schema", "version", "language", "text", "text_fits", "trusted",
                            "seconds", "emotion", "level", "override", "emotions", "phonemes",
                            "shapes", "stresses", "loudness", "warnings", "source")};

static bool has_known_version(rp_report *report, const rp_value *root) {
    const rp_value *version = rp_expect_member(report, root, "version");
    if (version != NULL && version->number != RP_TRACK_VERSION) {
        rp_report_error(report, version->place, "only version %d of a voice track can be read",
                        RP_TRACK_VERSION);
        return false;
    }
    return version != NULL;
}

bool rp_voice_track_read(rp_voice_track *track, rp_arena *arena, rp_report *report,
                         const rp_value *root) {
    *track = (rp_voice_track){.text = ""};
    uint32_t earlier_errors = report->error_count;
    if (rp_expect_object(report, root) == NULL || !has_known_version(report, root)) {
        return false;
    }
    rp_expect_shape(report, root, &rp_track_shape);
    const track_reader reader = {arena, report, root};
    const char *text = rp_expect_text(report, rp_value_member(root, "text"), "");
    track->text = rp_arena_copy(arena, text, strlen(text));
    track->seconds = rp_expect_number(report, rp_expect_member(report, root, "seconds"), 0,
                                      RP_MAX_TRACK_SECONDS, 0);
    track->shapes =
        read_keys(&reader, (key_format){"shapes", "[seconds, shape]", rp_mouth_shape_names, 0});
    track->stresses = read_keys(&reader, (key_format){"stresses", "[seconds, strength]", NULL, 1});
    track->emotions = read_keys(&reader, (key_format){"emotions", "[seconds, emotion, level]",
                                                      rp_emotion_names, RP_EMOTION_LEVELS});
    read_loudness(&reader, track);
    read_override(&reader, track);
    return report->error_count == earlier_errors;
}

uint32_t rp_track_keys_until(rp_track_keys keys, float seconds) {
    uint32_t low = 0;
    uint32_t high = keys.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (keys.items[middle].seconds <= seconds) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

float rp_voice_track_loudness(const rp_voice_track *track, float seconds, float reach_seconds) {
    float middle = seconds * RP_TRACK_LOUDNESS_HZ;
    float reach = reach_seconds * RP_TRACK_LOUDNESS_HZ;
    if (!(middle > -reach && middle < (float)track->loudness_count + reach)) {
        return 0;
    }
    float step = 1 / reach;
    float sum = 0;
    float total = 0;
    for (int32_t index = (int32_t)(middle - reach); index <= (int32_t)(middle + reach); index++) {
        float distance = ((float)index - middle) * step;
        float nearness = rp_max(1 - distance * distance, 0);
        total += nearness * nearness;
        if ((uint32_t)index < track->loudness_count) {
            sum += nearness * nearness * track->loudness[index];
        }
    }
    return sum / total;
}
