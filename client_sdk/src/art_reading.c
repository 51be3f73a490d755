// The public face of content/read.h: a datum is a value.
#include "src/art.h"

static const rp_value *value_of(const rp_datum *datum) {
    return (const rp_value *)datum;
}

static const rp_datum *datum_of(const rp_value *value) {
    return (const rp_datum *)value;
}

// Without a set of files there is nowhere to report to, so every value counts as absent.
static const rp_value *readable(const rp_inner_art *art, const rp_datum *datum) {
    return art != NULL ? value_of(datum) : NULL;
}

static rp_report *report_of(rp_inner_art *art) {
    return art != NULL ? &art->report : NULL;
}

const rp_datum *rp_inner_art_json(rp_inner_art *art, const char *path) {
    const rp_file *file = art != NULL && path != NULL ? rp_files_find(&art->files, path) : NULL;
    if (file == NULL) {
        return NULL;
    }
    rp_content content = {.files = &art->files, .arena = &art->arena, .report = &art->report};
    return datum_of(rp_content_json(&content, file));
}

rp_datum_kind rp_datum_kind_of(const rp_datum *datum) {
    static const rp_datum_kind kinds[] = {
        [RP_VALUE_NULL] = RP_DATUM_NONE,     [RP_VALUE_FLAG] = RP_DATUM_FLAG,
        [RP_VALUE_NUMBER] = RP_DATUM_NUMBER, [RP_VALUE_TEXT] = RP_DATUM_TEXT,
        [RP_VALUE_LIST] = RP_DATUM_LIST,     [RP_VALUE_OBJECT] = RP_DATUM_OBJECT};
    return datum != NULL ? kinds[value_of(datum)->kind] : RP_DATUM_NONE;
}

const rp_datum *rp_datum_member(const rp_datum *object, const char *key) {
    return key != NULL ? datum_of(rp_value_member(value_of(object), key)) : NULL;
}

const rp_datum *rp_datum_first(const rp_datum *container) {
    return datum_of(rp_value_first(value_of(container)));
}

const rp_datum *rp_datum_next(const rp_datum *entry) {
    return entry != NULL ? datum_of(value_of(entry)->next) : NULL;
}

const char *rp_datum_key(const rp_datum *member) {
    return member != NULL && value_of(member)->key != NULL ? value_of(member)->key : "";
}

const rp_datum *rp_inner_art_list(rp_inner_art *art, const rp_datum *datum) {
    return datum_of(rp_expect_list(report_of(art), readable(art, datum)));
}

const rp_datum *rp_inner_art_object(rp_inner_art *art, const rp_datum *datum, const char *noun,
                                    const char *const *keys) {
    const rp_value *object = rp_expect_object(report_of(art), readable(art, datum));
    if (object != NULL && keys != NULL) {
        rp_expect_shape(report_of(art), object, &(rp_shape){noun != NULL ? noun : "object", keys});
    }
    return datum_of(object);
}

const rp_datum *rp_inner_art_require(rp_inner_art *art, const rp_datum *object, const char *key) {
    const rp_value *value = key != NULL ? readable(art, object) : NULL;
    return value != NULL ? datum_of(rp_expect_member(report_of(art), value, key)) : NULL;
}

bool rp_inner_art_flag(rp_inner_art *art, const rp_datum *datum, bool fallback) {
    return rp_expect_flag(report_of(art), readable(art, datum), fallback);
}

const char *rp_inner_art_text(rp_inner_art *art, const rp_datum *datum, const char *fallback) {
    return rp_expect_text(report_of(art), readable(art, datum), fallback);
}

float rp_inner_art_number(rp_inner_art *art, const rp_datum *datum, float minimum, float maximum,
                          float fallback) {
    return rp_expect_number(report_of(art), readable(art, datum), minimum, maximum, fallback);
}

uint32_t rp_inner_art_whole(rp_inner_art *art, const rp_datum *datum, uint32_t minimum,
                            uint32_t maximum, uint32_t fallback) {
    return rp_expect_whole(report_of(art), readable(art, datum), minimum, maximum, fallback);
}

rp_vector rp_inner_art_vector(rp_inner_art *art, const rp_datum *datum, rp_vector fallback) {
    rp_vec3 vector = rp_expect_vector(report_of(art), readable(art, datum),
                                      (rp_vec3){fallback.x, fallback.y, fallback.z});
    return (rp_vector){vector.x, vector.y, vector.z};
}

uint32_t rp_inner_art_colour(rp_inner_art *art, const rp_datum *datum, uint32_t fallback) {
    return rp_expect_colour(report_of(art), readable(art, datum), fallback);
}

uint32_t rp_inner_art_choice(rp_inner_art *art, const rp_datum *datum, const char *const *words,
                             uint32_t fallback) {
    const rp_value *value = words != NULL ? readable(art, datum) : NULL;
    return rp_expect_choice(report_of(art), value, words, fallback);
}

void rp_inner_art_complain(rp_inner_art *art, const rp_datum *datum, const char *cause) {
    const rp_value *value = readable(art, datum);
    if (value != NULL && cause != NULL) {
        rp_report_error(&art->report, value->place, "%s", cause);
    }
}

void rp_inner_art_complain_of_file(rp_inner_art *art, const char *path, const char *cause) {
    if (art != NULL && path != NULL && cause != NULL) {
        rp_report_error(&art->report, (rp_place){path, 1, 1}, "%s", cause);
    }
}
