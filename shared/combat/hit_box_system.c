// Reads a pawn's "hit_boxes".
#include "character/system.h"
#include "combat/hit_box_figure.h"

static const float smallest_metres = 0.001F;
static const float largest_metres = 100;

static const rp_shape sphere_shape = {
    "hit sphere", RP_WORDS("shape", "zone", "bone", "follows", "pivot", "at", "radius")};
static const rp_shape capsule_shape = {
    "hit capsule",
    RP_WORDS("shape", "zone", "bone", "follows", "pivot", "from", "to", "to_bone", "radius")};
static const rp_shape box_shape = {"hit box", RP_WORDS("shape", "zone", "bone", "follows", "pivot",
                                                       "at", "size", "yaw", "pitch", "roll")};

// By rp_form.
static const rp_shape *const shapes[] = {&sphere_shape, &capsule_shape, &box_shape, NULL};

static rp_vec3 compile_measures(rp_report *report, const rp_value *value, float least) {
    rp_vec3 fallback = {smallest_metres, smallest_metres, smallest_metres};
    rp_vec3 vector = rp_expect_vector(report, value, least > 0 ? fallback : (rp_vec3){0});
    if (value != NULL && (rp_min(vector.x, rp_min(vector.y, vector.z)) < least ||
                          rp_max(vector.x, rp_max(vector.y, vector.z)) > largest_metres)) {
        rp_report_error(report, value->place, "each number of \"%s\" must be from %g to %g",
                        value->key, least, largest_metres);
    }
    return vector;
}

static rp_vec3 compile_offset(rp_report *report, const rp_value *object, const char *key) {
    return compile_measures(report, rp_value_member(object, key), -largest_metres);
}

static uint16_t compile_bone(rp_report *report, const rp_pawn *pawn, const rp_value *name) {
    if (name != NULL && pawn->rig == NULL) {
        rp_report_error(report, name->key_place, "\"%s\" needs a pawn with a \"rig\"", name->key);
    }
    bool has_bones = pawn->rig != NULL && pawn->rig->model != NULL;
    return has_bones ? rp_rig_bone(pawn->rig, name, report) : RP_NO_BONE;
}

static void compile_mount(rp_report *report, const rp_pawn *pawn, const rp_value *value,
                          rp_hit_box *box) {
    const rp_value *bone = rp_value_member(value, "bone");
    const rp_value *end_bone = rp_value_member(value, "to_bone");
    const rp_value *follows = rp_value_member(value, "follows");
    const rp_value *pivot = rp_value_member(value, "pivot");
    box->mount = rp_expect_choice(report, follows, RP_WORDS("body", "yaw", "aim"), RP_MOUNT_BODY);
    box->pivot = compile_offset(report, value, "pivot");
    box->bone = compile_bone(report, pawn, bone);
    box->end_bone = end_bone != NULL ? compile_bone(report, pawn, end_bone) : box->bone;
    if (bone != NULL && follows != NULL) {
        rp_report_error(report, follows->key_place,
                        "a hit box on a \"bone\" follows that, and cannot have \"follows\"");
    } else if (end_bone != NULL && bone == NULL) {
        rp_report_error(report, end_bone->key_place, "\"to_bone\" needs a \"bone\" to start from");
    } else if (pivot != NULL && box->mount == RP_MOUNT_BODY) {
        rp_report_error(report, pivot->key_place,
                        "\"pivot\" is for a hit box that follows \"yaw\" or \"aim\"");
    }
    box->mount = bone != NULL ? RP_MOUNT_BONE : box->mount;
}

static rp_quat compile_turn(rp_report *report, const rp_value *object, const char *key,
                            rp_vec3 axis) {
    float degrees = rp_expect_number(report, rp_value_member(object, key), -360, 360, 0);
    return rp_quat_about(axis, degrees * RP_RADIANS_PER_DEGREE);
}

static void compile_form(rp_report *report, const rp_value *value, rp_hit_box *box) {
    bool is_capsule = box->form == RP_FORM_CAPSULE;
    rp_transform place = {
        compile_offset(report, value, is_capsule ? "from" : "at"), RP_NO_ROTATION, {1, 1, 1}};
    box->end = is_capsule ? compile_offset(report, value, "to") : place.translation;
    if (box->form == RP_FORM_BOX) {
        const rp_value *size = rp_expect_member(report, value, "size");
        rp_quat yaw = compile_turn(report, value, "yaw", (rp_vec3){0, 1, 0});
        rp_quat pitch = compile_turn(report, value, "pitch", (rp_vec3){-1, 0, 0});
        rp_quat roll = compile_turn(report, value, "roll", (rp_vec3){0, 0, 1});
        box->half_size = rp_vec3_scale(compile_measures(report, size, smallest_metres), 0.5F);
        place.rotation = rp_quat_multiply(yaw, rp_quat_multiply(pitch, roll));
    } else {
        box->radius = rp_expect_number(report, rp_expect_member(report, value, "radius"),
                                       smallest_metres, largest_metres, 1);
    }
    box->frame = rp_matrix_of(&place);
}

static void compile_box(rp_compiler *compiler, const rp_pawn *pawn, const rp_value *value,
                        rp_hit_box *box) {
    const uint32_t unknown = UINT32_MAX;
    rp_report *report = compiler->report;
    if (!rp_expect_kind(report, value, RP_VALUE_OBJECT)) {
        return;
    }
    uint32_t form = rp_expect_choice(report, rp_expect_member(report, value, "shape"),
                                     RP_WORDS("sphere", "capsule", "box"), unknown);
    if (form == unknown) {
        return;
    }
    rp_expect_shape(report, value, shapes[form]);
    box->form = form;
    box->zone = rp_compile_tag(compiler, rp_value_member(value, "zone"), RP_MENTION_TAG_LABEL);
    compile_mount(report, pawn, value, box);
    compile_form(report, value, box);
}

static rp_hit_box capsule_of(const rp_walker *walker) {
    rp_hit_box box = {.form = RP_FORM_CAPSULE,
                      .bone = RP_NO_BONE,
                      .end_bone = RP_NO_BONE,
                      .zone = RP_NONE,
                      .frame = RP_IDENTITY,
                      .end = {0, walker->height - walker->radius, 0},
                      .radius = walker->radius};
    box.frame.origin.y = walker->radius;
    return box;
}

static uint32_t compile_pawn(rp_compiler *compiler, rp_pawn *pawn, const rp_value *value) {
    const rp_value *list = rp_expect_list(compiler->report, rp_value_member(value, "hit_boxes"));
    if (list != NULL && (rp_value_count(list) == 0 || rp_value_count(list) > RP_MAX_HIT_BOXES)) {
        rp_report_error(compiler->report, list->key_place,
                        "\"hit_boxes\" must have from 1 to %d; a pawn that nothing hits is "
                        "\"solid\": false",
                        RP_MAX_HIT_BOXES);
        list = NULL;
    }
    rp_hit_boxes *boxes = RP_ARENA_NEW(compiler->arena, rp_hit_boxes, 1);
    rp_hit_box *items =
        RP_ARENA_NEW(compiler->arena, rp_hit_box, list != NULL ? rp_value_count(list) : 1);
    *boxes = (rp_hit_boxes){
        .items = items, .is_capsule = list == NULL, .reach = RP_MAX_COORDINATE_METRES};
    if (list == NULL) {
        items[boxes->count++] = capsule_of(&pawn->walker);
    }
    RP_EACH_VALUE (item, list) {
        compile_box(compiler, pawn, item, &items[boxes->count]);
        boxes->has_bones |= items[boxes->count++].mount == RP_MOUNT_BONE;
    }
    pawn->hit_boxes = boxes;
    return 0;
}

static bool have_same_bounds(const rp_pawn *first, const rp_pawn *second) {
    const rp_hit_boxes *boxes = first->hit_boxes;
    size_t size = boxes->count * sizeof(rp_hit_box);
    return boxes->has_bones && first->rig == second->rig &&
           first->walker.height == second->walker.height &&
           boxes->count == second->hit_boxes->count &&
           memcmp(boxes->items, second->hit_boxes->items, size) == 0;
}

// Measuring poses every clip, and pawns mostly inherit their boxes.
static void measure_pawn(rp_game *game, rp_pawn *pawn) {
    for (const rp_pawn *earlier = game->pawns; earlier != pawn; earlier++) {
        if (have_same_bounds(pawn, earlier)) {
            pawn->hit_boxes = earlier->hit_boxes;
            return;
        }
    }
    rp_hit_boxes_measure((rp_hit_boxes *)pawn->hit_boxes, game, pawn);
}

// Clips that came with errors cannot be sampled, so after any error the bounds stay endless.
static void measure_pawns(rp_compiler *compiler) {
    rp_game *game = rp_builder_of(compiler)->game;
    for (uint32_t number = 0;
         compiler->report->error_count == 0 && number < game->pawn_names.list.count; number++) {
        measure_pawn(game, &game->pawns[number]);
    }
}

const rp_system rp_hit_box_system = {
    .shapes = shapes, .compile_pawn = compile_pawn, .link = measure_pawns};
