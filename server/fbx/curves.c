#include "fbx/curves.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Of "KeyAttrFlags".
enum {
    IS_CONSTANT = 0x2,
    IS_CUBIC = 0x8,
    TAKES_NEXT = 0x100,
    IS_TCB = 0x200,
    HAS_SLOPES = 0x400,
    IS_BROKEN = 0x800,
    IS_CLAMPED = 0x1000,
    IS_MAYA_AUTO = 0x6100,
    HAS_FIRST_WEIGHT = 0x1000000,
    HAS_SECOND_WEIGHT = 0x2000000,
};

enum { FIRST_VERSION_WITH_BITS = 7200, MOST_FRAMES = 1000000 };

static const double step_seconds = 0.001;
static const double same_time_seconds = 0.0001;

// A text file spells each float of "KeyAttrDataFloat" as the integer that has its bits.
static uint32_t bits_of(const rp_fbx *fbx, double number) {
    if (!fbx->source.is_binary && fbx->version >= FIRST_VERSION_WITH_BITS) {
        return fabs(number) <= UINT32_MAX ? (uint32_t)(int64_t)number : 0;
    }
    uint32_t bits = 0;
    memcpy(&bits, &(float){(float)number}, sizeof bits);
    return bits;
}

static void read_way(const rp_fbx *fbx, rp_fbx_key *key, uint32_t flags, const double *data) {
    if ((flags & IS_CONSTANT) != 0) {
        key->way = (flags & TAKES_NEXT) != 0 ? RP_FBX_JUMP : RP_FBX_HOLD;
    } else if ((flags & IS_CUBIC) != 0) {
        key->way = RP_FBX_CUBIC;
    }
    uint32_t weights = bits_of(fbx, data[2]);
    key->weights[0] = (flags & HAS_FIRST_WEIGHT) != 0 ? (weights & 0xffff) / 1e4 : 1.0 / 3;
    key->weights[1] = (flags & HAS_SECOND_WEIGHT) != 0 ? (weights >> 16) / 1e4 : 1.0 / 3;
    for (int end = 0; end < 2; end++) {
        float slope = 0;
        memcpy(&slope, &(uint32_t){bits_of(fbx, data[end])}, sizeof slope);
        key->slopes[end] = (double)slope;
    }
}

// Runs of keys share their attributes. Gives each key's flags.
static uint32_t *read_ways(rp_fbx *fbx, const rp_fbx_record *record, rp_fbx_curve *curve) {
    rp_fbx_array flags = rp_fbx_child_array(&fbx->source, record, "KeyAttrFlags");
    rp_fbx_array data = rp_fbx_child_array(&fbx->source, record, "KeyAttrDataFloat");
    rp_fbx_array runs = rp_fbx_child_array(&fbx->source, record, "KeyAttrRefCount");
    uint32_t *key_flags = RP_ARENA_NEW(&fbx->source.arena, uint32_t, curve->count);
    uint32_t key = 0;
    for (size_t run = 0; run < runs.count && run < flags.count && run < data.count / 4; run++) {
        for (uint32_t done = 0; done < runs.items[run] && key < curve->count; done++, key++) {
            key_flags[key] = (uint32_t)(int64_t)fmax(INT32_MIN, fmin(flags.items[run], UINT32_MAX));
            read_way(fbx, &curve->keys[key], key_flags[key], data.items + 4 * run);
        }
    }
    if (key < curve->count) {
        rp_fbx_refuse_damage(&fbx->source, "a curve has keys without attributes");
    }
    return key_flags;
}

static bool lacks_slopes(uint32_t flags) {
    return (flags & IS_CUBIC) != 0 && ((flags & HAS_SLOPES) == 0 || (flags & IS_TCB) != 0);
}

// Maya's automatic tangent is level at the ends and at a peak. Elsewhere it is parallel to the line
// between the neighbours, but no steeper than would overshoot one.
static double automatic_slope(const rp_fbx_curve *curve, uint32_t index) {
    if (index == 0 || index + 1 == curve->count) {
        return 0;
    }
    const rp_fbx_key *key = &curve->keys[index];
    double before = (key->value - key[-1].value) / (key->seconds - key[-1].seconds);
    double after = (key[1].value - key->value) / (key[1].seconds - key->seconds);
    double across = (key[1].value - key[-1].value) / (key[1].seconds - key[-1].seconds);
    return before * after > 0
               ? copysign(fmin(fabs(across), 3 * fmin(fabs(before), fabs(after))), across)
               : 0;
}

// Where the file has no slopes, it keeps a bias in their place.
static bool has_bias(const rp_fbx_curve *curve, uint32_t index) {
    return curve->keys[index].slopes[0] != 0 ||
           (index > 0 && curve->keys[index - 1].slopes[1] != 0);
}

static void find_automatic_slopes(rp_fbx_curve *curve, uint32_t *flags) {
    for (uint32_t index = 0; index < curve->count; index++) {
        uint32_t weighted = (flags[index] & HAS_FIRST_WEIGHT) |
                            (index > 0 ? flags[index - 1] & HAS_SECOND_WEIGHT : 0);
        bool is_plain =
            (flags[index] & (IS_MAYA_AUTO | IS_BROKEN | IS_CLAMPED | IS_TCB)) == IS_MAYA_AUTO;
        if (lacks_slopes(flags[index]) && is_plain && weighted == 0 && !has_bias(curve, index)) {
            curve->keys[index].slopes[0] = automatic_slope(curve, index);
            if (index > 0) {
                curve->keys[index - 1].slopes[1] = curve->keys[index].slopes[0];
            }
            flags[index] |= HAS_SLOPES;
        }
    }
}

// Other tangents that are not in the file do not matter where no frame lies between two keys. False
// if they do.
static bool settle_slopes(const rp_fbx *fbx, rp_fbx_curve *curve, uint32_t *flags) {
    bool is_still = !rp_fbx_curve_varies(curve);
    find_automatic_slopes(curve, flags);
    for (uint32_t index = 0; index + 1 < curve->count; index++) {
        rp_fbx_key *key = &curve->keys[index];
        if (key->way == RP_FBX_CUBIC &&
            (lacks_slopes(flags[index]) || lacks_slopes(flags[index + 1]))) {
            if (!is_still && key[1].seconds - key->seconds > 1 / fbx->rate + same_time_seconds) {
                return false;
            }
            key->way = RP_FBX_LINEAR;
        }
    }
    return true;
}

static bool goes_on(const rp_fbx_record *curve, const char *side) {
    rp_fbx_field type = rp_fbx_field_at(rp_fbx_child(rp_fbx_child(curve, side), "Type"), 0);
    return rp_fbx_child(curve, side) != NULL && type.whole != 'C' && strcmp(type.text, "C") != 0;
}

static void read_keys(rp_fbx *fbx, const rp_fbx_record *record, const char *subject,
                      rp_fbx_curve *curve) {
    rp_fbx_array times = rp_fbx_child_array(&fbx->source, record, "KeyTime");
    rp_fbx_array values = rp_fbx_child_array(&fbx->source, record, "KeyValueFloat");
    if (times.count != values.count) {
        rp_fbx_refuse_damage(&fbx->source, "a curve has not as many values as times");
    }
    curve->count = times.count;
    curve->keys = RP_ARENA_NEW(&fbx->source.arena, rp_fbx_key, times.count);
    for (uint32_t index = 0; index < times.count; index++) {
        if (!isfinite(times.items[index]) ||
            (index > 0 && times.items[index] < times.items[index - 1])) {
            rp_fbx_refuse_damage(&fbx->source, "a curve's keys are out of order");
        }
        curve->keys[index].seconds = times.items[index] / fbx->ticks_per_second;
        curve->keys[index].value = values.items[index];
    }
    if (!settle_slopes(fbx, curve, read_ways(fbx, record, curve))) {
        rp_fbx_refuse(&fbx->source,
                      "%s has tangents that only its exporter can work out; " RP_FBX_BAKE, subject);
    }
    if (rp_fbx_curve_varies(curve) &&
        (goes_on(record, "Pre-Extrapolation") || goes_on(record, "Post-Extrapolation"))) {
        rp_fbx_refuse(
            &fbx->source,
            "%s repeats or goes on beyond its keys; set its infinity to constant, and " RP_FBX_BAKE,
            subject);
    }
}

static const rp_fbx_object *find_driver(rp_fbx *fbx, const rp_fbx_object *take,
                                        const rp_fbx_object *object, const char *property) {
    const rp_fbx_object *found = NULL;
    RP_EACH_LINK (link, &object->inputs, "AnimationCurveNode", NULL) {
        const rp_fbx_object *layer = rp_fbx_linked(&link->object->outputs, "AnimationLayer", NULL);
        if (layer == NULL || strcmp(link->property, property) != 0 ||
            rp_fbx_linked(&layer->outputs, "AnimationStack", NULL) != take) {
            continue;
        }
        if (layer != rp_fbx_linked(&take->inputs, "AnimationLayer", NULL) ||
            rp_fbx_number(layer, "Mute", 0, 0) != 0) {
            rp_fbx_refuse(
                &fbx->source,
                "\"%s\" is animated on the layer \"%s\"; merge the layers, or " RP_FBX_BAKE,
                object->name, layer->name);
        }
        found = link->object;
    }
    return found;
}

rp_fbx_curve rp_fbx_curve_of(rp_fbx *fbx, const rp_fbx_object *take, const rp_fbx_object *object,
                             const char *property, uint32_t component, double otherwise) {
    rp_fbx_curve curve = {.constant = rp_fbx_number(object, property, component, otherwise)};
    const rp_fbx_object *driver = take != NULL ? find_driver(fbx, take, object, property) : NULL;
    if (driver == NULL) {
        return curve;
    }
    rp_arena *arena = &fbx->source.arena;
    const char *of_vector = rp_arena_format(arena, "d|%c", "XYZ"[component]);
    const char *of_number = rp_arena_format(arena, "d|%s", property);
    curve.constant =
        rp_fbx_number(driver, of_vector, 0, rp_fbx_number(driver, of_number, 0, curve.constant));
    RP_EACH_LINK (link, &driver->inputs, "AnimationCurve", NULL) {
        if (strcmp(link->property, of_vector) == 0 || strcmp(link->property, of_number) == 0) {
            read_keys(fbx, link->object->record,
                      rp_arena_format(arena, "\"%s\" of \"%s\"", property, object->name), &curve);
        }
    }
    return curve;
}

static double bezier(double start, double first, double second, double end, double along) {
    double rest = 1 - along;
    return rest * rest * (rest * start + 3 * along * first) +
           along * along * (3 * rest * second + along * end);
}

static double cubic_at(const rp_fbx_key *key, double fraction) {
    double along = 0.5;
    for (int halving = 2; halving < 40; halving++) {
        bool is_early = bezier(0, key->weights[0], 1 - key->weights[1], 1, along) < fraction;
        along += ldexp(is_early ? 1 : -1, -halving);
    }
    double span = key[1].seconds - key->seconds;
    return bezier(key->value, key->value + key->slopes[0] * key->weights[0] * span,
                  key[1].value - key->slopes[1] * key->weights[1] * span, key[1].value, along);
}

double rp_fbx_curve_at(const rp_fbx_curve *curve, double seconds) {
    if (curve->count == 0) {
        return curve->constant;
    }
    const rp_fbx_key *key = curve->keys;
    for (uint32_t left = curve->count; left > 1; left -= left / 2) {
        key += key[left / 2].seconds <= seconds + same_time_seconds ? left / 2 : 0;
    }
    if (key == curve->keys + curve->count - 1 || seconds <= key->seconds + same_time_seconds ||
        key->way == RP_FBX_HOLD) {
        return key->value;
    }
    double fraction =
        key->way == RP_FBX_JUMP ? 1 : (seconds - key->seconds) / (key[1].seconds - key->seconds);
    return key->way == RP_FBX_CUBIC ? cubic_at(key, fraction)
                                    : key->value + (key[1].value - key->value) * fraction;
}

bool rp_fbx_curve_varies(const rp_fbx_curve *curve) {
    for (uint32_t index = 0; index + 1 < curve->count; index++) {
        const rp_fbx_key *key = &curve->keys[index];
        if (key->value != key[1].value ||
            (key->way == RP_FBX_CUBIC && (key->slopes[0] != 0 || key->slopes[1] != 0))) {
            return true;
        }
    }
    return false;
}

void rp_fbx_add_times(rp_fbx_times *times, const rp_fbx_curve *curve) {
    for (uint32_t index = 0; index < curve->count; index++) {
        const rp_fbx_key *key = &curve->keys[index];
        *RP_LIST_PUSH(*times) = key->seconds;
        bool has_room = index + 1 < curve->count && key[1].seconds - key->seconds > step_seconds;
        if (has_room && key->way == RP_FBX_HOLD) {
            *RP_LIST_PUSH(*times) = key[1].seconds - step_seconds;
        } else if (has_room && key->way == RP_FBX_JUMP) {
            *RP_LIST_PUSH(*times) = key->seconds + step_seconds;
        }
    }
}

static int compare_times(const void *first, const void *second) {
    return (*(const double *)first > *(const double *)second) -
           (*(const double *)first < *(const double *)second);
}

void rp_fbx_fill_times(rp_fbx *fbx, rp_fbx_times *times) {
    double first = INFINITY;
    double last = 0;
    for (uint32_t index = 0; index < times->count; index++) {
        times->items[index] = fmax(times->items[index], 0);
        first = fmin(first, times->items[index]);
        last = fmax(last, times->items[index]);
    }
    if (times->count == 0) {
        return;
    }
    if (last * fbx->rate > MOST_FRAMES) {
        rp_fbx_refuse(&fbx->source, "it has a key after frame %d; move the keys to earlier frames",
                      MOST_FRAMES);
    }
    for (int frame = (int)ceil(first * fbx->rate); frame < last * fbx->rate; frame++) {
        *RP_LIST_PUSH(*times) = frame / fbx->rate;
    }
    qsort(times->items, times->count, sizeof *times->items, compare_times);
    uint32_t kept = 1;
    for (uint32_t index = 1; index < times->count; index++) {
        double before = times->items[kept - 1];
        if (times->items[index] > before + same_time_seconds &&
            (float)times->items[index] > (float)before) {
            times->items[kept++] = times->items[index];
        }
    }
    times->count = kept;
}
