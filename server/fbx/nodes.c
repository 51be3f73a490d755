// FBX's transforms as glTF's. A model's matrix is
//   translation * rotation offset * rotation pivot * pre-rotation * rotation * post-rotation^-1 *
//   rotation pivot^-1 * scaling offset * scaling pivot * scaling * scaling pivot^-1
// and "InheritType" says what becomes of its parent's scale. Assimp ignores that.
#include "fbx/conversion.h"

#include <assimp/cimport.h>
#include <math.h>
#include <string.h>

enum {
    TRANSLATION,
    ROTATION,
    SCALING,
    PRE_ROTATION,
    POST_ROTATION,
    ROTATION_OFFSET,
    ROTATION_PIVOT,
    SCALING_OFFSET,
    SCALING_PIVOT,
    PARTS
};

static const char *const part_names[PARTS] = {"Lcl Translation", "Lcl Rotation",  "Lcl Scaling",
                                              "PreRotation",     "PostRotation",  "RotationOffset",
                                              "RotationPivot",   "ScalingOffset", "ScalingPivot"};

// The parent's scale applies along the child's own axes, as in glTF, or not at all.
typedef enum { SCALES_OWN_AXES, SCALES_AS_MATRIX, SCALES_NOT } inheritance;

static const char *const rotation_orders[] = {"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"};
static const rp_fbx_vector ones = {1, 1, 1};

// A node in one take, or at rest.
typedef struct motion {
    const rp_fbx_node *node;
    rp_fbx_curve curves[PARTS][3];
    const char *order;
    bool has_rotation_space;
    inheritance inherits;
    const struct motion *parent; // if its scale matters, else NULL
} motion;

static const motion *read_motion(rp_fbx_conversion *self, const rp_fbx_object *take,
                                 const rp_fbx_node *node) {
    const rp_fbx_object *model = node->model;
    motion *made = RP_ARENA_NEW(&self->fbx.source.arena, motion, 1);
    made->node = node;
    for (int part = 0; part < PARTS; part++) {
        for (uint32_t axis = 0; axis < 3; axis++) {
            made->curves[part][axis] =
                rp_fbx_curve_of(&self->fbx, take, model, part_names[part], axis, part == SCALING);
        }
    }
    made->has_rotation_space = rp_fbx_number(model, "RotationActive", 0, 1) != 0 &&
                               rp_fbx_number(model, "RotationSpaceForLimitOnly", 0, 0) == 0;
    double order = made->has_rotation_space ? rp_fbx_number(model, "RotationOrder", 0, 0) : 0;
    made->order = rotation_orders[order >= 0 && order < 6 ? (int)order : 0];
    double type = rp_fbx_number(model, "InheritType", 0, SCALES_AS_MATRIX);
    made->inherits = SCALES_AS_MATRIX;
    if (node->parent != NULL && (type == SCALES_OWN_AXES || type == SCALES_NOT)) {
        made->inherits = (inheritance)type;
        made->parent = read_motion(self, take, node->parent);
    }
    return made;
}

static rp_fbx_vector part_at(const motion *self, int part, double seconds) {
    const rp_fbx_curve *curves = self->curves[part];
    return (rp_fbx_vector){(float)rp_fbx_curve_at(&curves[0], seconds),
                           (float)rp_fbx_curve_at(&curves[1], seconds),
                           (float)rp_fbx_curve_at(&curves[2], seconds)};
}

static rp_fbx_vector sum(rp_fbx_vector first, rp_fbx_vector second, float factor) {
    return (rp_fbx_vector){first.x + factor * second.x, first.y + factor * second.y,
                           first.z + factor * second.z};
}

static rp_fbx_vector product(rp_fbx_vector first, rp_fbx_vector second) {
    aiVector3SymMul(&first, &second);
    return first;
}

static rp_fbx_vector turned(rp_fbx_vector vector, rp_fbx_turn turn) {
    aiVector3RotateByQuaternion(&vector, &turn);
    return vector;
}

static rp_fbx_turn after(rp_fbx_turn second, rp_fbx_turn first) {
    aiQuaternionMultiply(&second, &first);
    return second;
}

static rp_fbx_turn from_degrees(rp_fbx_vector degrees, const char *order) {
    const float angles[] = {degrees.x, degrees.y, degrees.z};
    rp_fbx_turn whole = {.w = 1};
    for (; *order != '\0'; order++) {
        int axis = *order - 'X';
        double half = (double)angles[axis] * AI_MATH_PI / 360;
        float parts[3] = {0};
        parts[axis] = (float)sin(half);
        whole = after((rp_fbx_turn){(float)cos(half), parts[0], parts[1], parts[2]}, whole);
    }
    return whole;
}

static rp_fbx_transform local_at(const motion *self, double seconds) {
    rp_fbx_vector parts[PARTS];
    for (int part = 0; part < PARTS; part++) {
        parts[part] = part_at(self, part, seconds);
    }
    rp_fbx_turn rotation = from_degrees(parts[ROTATION], self->order);
    if (self->has_rotation_space) {
        rp_fbx_turn post = from_degrees(parts[POST_ROTATION], "XYZ");
        aiQuaternionConjugate(&post);
        rotation = after(from_degrees(parts[PRE_ROTATION], "XYZ"), after(rotation, post));
    }
    rp_fbx_vector origin = product(parts[SCALING_PIVOT], sum(ones, parts[SCALING], -1));
    origin = sum(sum(origin, parts[SCALING_OFFSET], 1), parts[ROTATION_PIVOT], -1);
    origin = sum(turned(origin, rotation), parts[ROTATION_PIVOT], 1);
    origin = sum(sum(origin, parts[ROTATION_OFFSET], 1), parts[TRANSLATION], 1);
    return (rp_fbx_transform){origin, rotation, parts[SCALING]};
}

// The scale along a node's own axes: all that it has from above, and perhaps its own.
static rp_fbx_vector gathered_scale(const motion *self, double seconds, bool has_own) {
    rp_fbx_vector scale = ones;
    for (; self != NULL; self = self->parent) {
        scale = has_own ? product(scale, part_at(self, SCALING, seconds)) : scale;
        has_own = self->inherits == SCALES_OWN_AXES;
    }
    return scale;
}

static rp_fbx_vector inverse(rp_fbx_vector scale) {
    return (rp_fbx_vector){1 / scale.x, 1 / scale.y, 1 / scale.z};
}

static rp_fbx_transform compensator_at(const motion *self, double seconds) {
    return (rp_fbx_transform){.rotation.w = 1,
                              .scale = inverse(gathered_scale(self->parent, seconds, true))};
}

static rp_fbx_transform transform_at(const rp_fbx_conversion *conversion, const motion *self,
                                     double seconds) {
    rp_fbx_transform made = local_at(self, seconds);
    if (self->node->has_compensator) {
        made.translation = product(made.translation, gathered_scale(self->parent, seconds, true));
        made.scale = gathered_scale(self, seconds, true);
    } else if (self->inherits == SCALES_NOT) {
        made.scale = product(made.scale, inverse(part_at(self->parent, SCALING, seconds)));
    }
    aiVector3Scale(&made.translation, conversion->metres);
    if (self->node->parent == NULL) {
        made.translation = turned(made.translation, conversion->axes);
        made.rotation = after(conversion->axes, made.rotation);
        aiVector3Scale(&made.translation, conversion->handedness);
        aiVector3Scale(&made.scale, conversion->handedness);
    }
    aiQuaternionNormalize(&made.rotation);
    return made;
}

static void add_scaling_times(rp_fbx_times *times, const motion *self) {
    for (; self != NULL; self = self->parent) {
        for (const rp_fbx_curve *curve = self->curves[SCALING]; curve < self->curves[SCALING] + 3;
             curve++) {
            if (rp_fbx_curve_varies(curve)) {
                rp_fbx_add_times(times, curve);
            }
        }
    }
}

static bool has_uneven_parent(rp_fbx_conversion *self, const rp_fbx_object *take,
                              const rp_fbx_node *node) {
    const motion *parent = read_motion(self, take, node)->parent;
    rp_fbx_times times = {0};
    *RP_LIST_PUSH(times) = 0;
    add_scaling_times(&times, parent);
    rp_fbx_fill_times(&self->fbx, &times);
    bool is_uneven = false;
    for (uint32_t index = 0; index < times.count; index++) {
        rp_fbx_vector scale = gathered_scale(parent, times.items[index], true);
        is_uneven = is_uneven ||
                    fabsf(scale.y - scale.x) + fabsf(scale.z - scale.x) > 1e-4F * fabsf(scale.x);
    }
    rp_free(times.items);
    return is_uneven;
}

static bool needs_compensator(rp_fbx_conversion *self, const rp_fbx_node *node) {
    bool is_needed = has_uneven_parent(self, NULL, node);
    for (uint32_t index = 0; index < self->takes.count && !is_needed; index++) {
        is_needed = has_uneven_parent(self, self->takes.items[index].object, node);
    }
    return is_needed;
}

// A transform's numbers in glTF's order, and where each property lies among them.
enum { NUMBERS = 10, PROPERTIES = 3 };
static const struct {
    const char *name;
    uint32_t first;
    uint32_t width;
} properties[PROPERTIES] = {{"translation", 0, 3}, {"rotation", 3, 4}, {"scale", 7, 3}};

static void flatten(rp_fbx_transform from, float *numbers) {
    const float all[NUMBERS] = {from.translation.x, from.translation.y, from.translation.z,
                                from.rotation.x,    from.rotation.y,    from.rotation.z,
                                from.rotation.w,    from.scale.x,       from.scale.y,
                                from.scale.z};
    memcpy(numbers, all, sizeof all);
}

static void write_rest(rp_fbx_conversion *self, cJSON *node, rp_fbx_transform rest) {
    float numbers[NUMBERS];
    flatten(rest, numbers);
    rp_fbx_check_numbers(self, numbers, NUMBERS);
    for (int index = 0; index < PROPERTIES; index++) {
        rp_glb_set_floats(node, properties[index].name, numbers + properties[index].first,
                          properties[index].width);
    }
}

static void write_node(rp_fbx_conversion *self, rp_fbx_node *node) {
    const motion *rest = read_motion(self, NULL, node);
    cJSON *parent = node->parent != NULL ? node->parent->json : NULL;
    node->has_compensator = rest->parent != NULL && needs_compensator(self, node);
    if (node->has_compensator) {
        const char *name =
            rp_arena_format(&self->fbx.source.arena, "%s_unscaled", node->model->name);
        parent = rp_glb_add_node(&self->glb, parent, name, &node->compensator);
        write_rest(self, parent, compensator_at(rest, 0));
        rp_fbx_warn(&self->fbx.source,
                    "the node \"%s\" is added to undo an uneven scale; a model that plays this "
                    "motion needs it too",
                    name);
    }
    node->json = rp_glb_add_node(&self->glb, parent, node->model->name, &node->index);
    write_rest(self, node->json, transform_at(self, rest, 0));
    node->camera = rp_fbx_linked(&node->model->inputs, "NodeAttribute", "Camera");
    if (node->camera != NULL) {
        rp_fbx_write_camera(self, node);
    }
}

static void write_children(rp_fbx_conversion *self, const rp_fbx_object *owner,
                           const rp_fbx_node *parent, uint32_t depth) {
    RP_EACH_LINK (link, &owner->inputs, "Model", NULL) {
        if (link->property[0] != '\0') {
            continue;
        }
        if (link->object->node != 0) {
            rp_fbx_refuse(
                &self->fbx.source,
                "\"%s\" has several parents; convert instances to objects, and export again",
                link->object->name);
        }
        if (depth >= RP_FBX_MAX_DEPTH) {
            rp_fbx_refuse(&self->fbx.source, "its nodes are more than %d deep", RP_FBX_MAX_DEPTH);
        }
        rp_fbx_node *node = &self->nodes[self->node_count++];
        *node = (rp_fbx_node){.model = link->object, .parent = parent};
        link->object->node = self->node_count;
        write_node(self, node);
        write_children(self, node->model, node, depth + 1);
    }
}

void rp_fbx_write_nodes(rp_fbx_conversion *conversion) {
    rp_fbx *fbx = &conversion->fbx;
    conversion->nodes = RP_ARENA_NEW(&fbx->source.arena, rp_fbx_node, fbx->objects.count);
    write_children(conversion, fbx->objects.items, NULL, 0);
    for (uint32_t index = 0; index < fbx->objects.count; index++) {
        const rp_fbx_object *object = &fbx->objects.items[index];
        // MotionBuilder keeps the cameras of its own views outside the scene.
        bool is_view = strncmp(object->type, "Camera", strlen("Camera")) == 0 &&
                       rp_fbx_linked(&object->outputs, "Model", NULL) == NULL;
        if (rp_fbx_is(object, "Model", NULL) && object->node == 0 && !is_view) {
            rp_fbx_refuse_damage(
                &fbx->source,
                rp_arena_format(&fbx->source.arena, "\"%s\" is not in the scene", object->name));
        }
    }
}

// Whether a property is ever other than at rest.
static bool departs(const float *rows, uint32_t count, const float *rest, int property) {
    for (size_t row = 0; row < count; row++) {
        for (uint32_t column = 0; column < properties[property].width; column++) {
            size_t number = properties[property].first + column;
            if (rows[row * NUMBERS + number] != rest[number]) {
                return true;
            }
        }
    }
    return false;
}

static void write_property(rp_fbx_clip *clip, const rp_fbx_times *times, const float *rows,
                           uint32_t node, int property) {
    size_t width = properties[property].width;
    float *values = rp_allocate(times->count * width, sizeof *values);
    for (size_t row = 0; row < times->count; row++) {
        float *value = values + row * width;
        const float *given = rows + row * NUMBERS + properties[property].first;
        float agreement = 0;
        for (size_t column = 0; column < width && property == ROTATION && row > 0; column++) {
            agreement += given[column] * (value - width)[column];
        }
        for (size_t column = 0; column < width; column++) {
            value[column] = agreement < 0 ? -given[column] : given[column];
        }
    }
    rp_fbx_aim_channel(rp_fbx_add_channel(clip, times, values, 1, (uint32_t)width), node,
                       properties[property].name);
    rp_free(values);
}

static bool has_keys(const motion *self, int part) {
    return self->curves[part][0].count + self->curves[part][1].count + self->curves[part][2].count >
           0;
}

void rp_fbx_animate_node(rp_fbx_clip *clip, const rp_fbx_node *node) {
    rp_fbx_conversion *self = clip->conversion;
    const motion *moving = read_motion(self, clip->take, node);
    rp_fbx_times times = {0};
    for (int curve = 0; curve < 3 * PARTS; curve++) {
        rp_fbx_add_times(&times, &moving->curves[curve / 3][curve % 3]);
    }
    add_scaling_times(&times, moving->parent);
    if (!rp_fbx_plan_samples(clip, node, &times)) {
        *RP_LIST_PUSH(times) = 0; // a take may set a value without a key
    }
    float rest[NUMBERS];
    float *rows = rp_allocate(times.count, sizeof rest);
    flatten(transform_at(self, read_motion(self, NULL, node), 0), rest);
    for (size_t row = 0; row < times.count; row++) {
        flatten(transform_at(self, moving, times.items[row]), rows + row * NUMBERS);
    }
    for (int property = 0; property < PROPERTIES; property++) {
        if (has_keys(moving, property) || departs(rows, times.count, rest, property)) {
            write_property(clip, &times, rows, node->index, property);
        }
    }
    if (node->has_compensator) {
        for (size_t row = 0; row < times.count; row++) {
            flatten(compensator_at(moving, times.items[row]), rows + row * NUMBERS);
        }
        write_property(clip, &times, rows, node->compensator, SCALING);
    }
    rp_free(rows);
}

static rp_fbx_vector vector_of(const rp_fbx_object *model, const char *property, double otherwise) {
    return (rp_fbx_vector){(float)rp_fbx_number(model, property, 0, otherwise),
                           (float)rp_fbx_number(model, property, 1, otherwise),
                           (float)rp_fbx_number(model, property, 2, otherwise)};
}

struct aiMatrix4x4 rp_fbx_geometric_matrix(const rp_fbx_object *model) {
    rp_fbx_vector scale = vector_of(model, "GeometricScaling", 1);
    rp_fbx_vector translation = vector_of(model, "GeometricTranslation", 0);
    rp_fbx_turn rotation = from_degrees(vector_of(model, "GeometricRotation", 0), "XYZ");
    rp_fbx_vector x = turned((rp_fbx_vector){.x = scale.x}, rotation);
    rp_fbx_vector y = turned((rp_fbx_vector){.y = scale.y}, rotation);
    rp_fbx_vector z = turned((rp_fbx_vector){.z = scale.z}, rotation);
    return (struct aiMatrix4x4){x.x, y.x, z.x, translation.x, x.y, y.y, z.y, translation.y,
                                x.z, y.z, z.z, translation.z, 0,   0,   0,   1};
}
