#include "variants.h"

#include <string.h>

const godot_gdnative_core_api_struct *godot;

godot_variant new_null(void) {
    godot_variant variant;
    godot->godot_variant_new_nil(&variant);
    return variant;
}

godot_variant new_array(void) {
    godot_array array;
    godot_variant variant;
    godot->godot_array_new(&array);
    godot->godot_variant_new_array(&variant, &array);
    godot->godot_array_destroy(&array);
    return variant;
}

godot_variant new_dictionary(void) {
    godot_dictionary dictionary;
    godot_variant variant;
    godot->godot_dictionary_new(&dictionary);
    godot->godot_variant_new_dictionary(&variant, &dictionary);
    godot->godot_dictionary_destroy(&dictionary);
    return variant;
}

void append(godot_variant *array, godot_variant value) {
    godot_array shared = godot->godot_variant_as_array(array);
    godot->godot_array_append(&shared, &value);
    godot->godot_array_destroy(&shared);
    godot->godot_variant_destroy(&value);
}

void put(godot_variant *dictionary, const char *key, godot_variant value) {
    godot_dictionary shared = godot->godot_variant_as_dictionary(dictionary);
    godot_variant name = from_text(key);
    godot->godot_dictionary_set(&shared, &name, &value);
    godot->godot_dictionary_destroy(&shared);
    godot->godot_variant_destroy(&name);
    godot->godot_variant_destroy(&value);
}

godot_variant from_flag(bool value) {
    godot_variant variant;
    godot->godot_variant_new_bool(&variant, value);
    return variant;
}

godot_variant from_whole(int64_t value) {
    godot_variant variant;
    godot->godot_variant_new_int(&variant, value);
    return variant;
}

godot_variant from_number(double value) {
    godot_variant variant;
    godot->godot_variant_new_real(&variant, value);
    return variant;
}

godot_variant from_text(const char *text) {
    godot_string string = godot->godot_string_chars_to_utf8(text != NULL ? text : "");
    godot_variant variant;
    godot->godot_variant_new_string(&variant, &string);
    godot->godot_string_destroy(&string);
    return variant;
}

godot_variant from_bytes(const void *bytes, size_t size) {
    godot_pool_byte_array pool;
    godot->godot_pool_byte_array_new(&pool);
    godot->godot_pool_byte_array_resize(&pool, (godot_int)size);
    if (size > 0 && (size_t)godot->godot_pool_byte_array_size(&pool) == size) {
        godot_pool_byte_array_write_access *access = godot->godot_pool_byte_array_write(&pool);
        memcpy(godot->godot_pool_byte_array_write_access_ptr(access), bytes, size);
        godot->godot_pool_byte_array_write_access_destroy(access);
    }
    godot_variant variant;
    godot->godot_variant_new_pool_byte_array(&variant, &pool);
    godot->godot_pool_byte_array_destroy(&pool);
    return variant;
}

godot_variant from_id(const rp_client *client, rp_id id) {
    return from_text(id != 0 ? rp_client_name(client, id) : "");
}

godot_variant from_yaw(float yaw) {
    return from_number(rp_yaw_to_engine(RP_AXES_GODOT, yaw));
}

godot_variant from_colour(uint32_t colour) {
    return from_colour_bytes(
        (uint8_t[]){(uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour, UINT8_MAX});
}

godot_variant from_colour_bytes(const uint8_t colour[4]) {
    const float full = UINT8_MAX;
    godot_color converted;
    godot_variant variant;
    godot->godot_color_new_rgba(&converted, (float)colour[0] / full, (float)colour[1] / full,
                                (float)colour[2] / full, (float)colour[3] / full);
    godot->godot_variant_new_color(&variant, &converted);
    return variant;
}

// Godot's axes are Riposte's.
static godot_vector3 vector3_of(rp_vector vector) {
    godot_vector3 converted;
    godot->godot_vector3_new(&converted, vector.x, vector.y, vector.z);
    return converted;
}

static godot_quat quat_of(const float rotation[4]) {
    godot_quat converted;
    godot->godot_quat_new(&converted, rotation[0], rotation[1], rotation[2], rotation[3]);
    return converted;
}

godot_variant from_vector(rp_vector vector) {
    godot_vector3 converted = vector3_of(vector);
    godot_variant variant;
    godot->godot_variant_new_vector3(&variant, &converted);
    return variant;
}

godot_variant from_rotation(const float rotation[4]) {
    godot_quat converted = quat_of(rotation);
    godot_variant variant;
    godot->godot_variant_new_quat(&variant, &converted);
    return variant;
}

static godot_variant from_axes(const godot_vector3 axes[3], rp_vector origin) {
    godot_vector3 place = vector3_of(origin);
    godot_transform transform;
    godot_variant variant;
    godot->godot_transform_new_with_axis_origin(&transform, &axes[0], &axes[1], &axes[2], &place);
    godot->godot_variant_new_transform(&variant, &transform);
    return variant;
}

static rp_vector column_of(const rp_matrix4 *matrix, size_t column) {
    const float *values = &matrix->values[4 * column];
    return (rp_vector){values[0], values[1], values[2]};
}

godot_variant from_matrix(rp_matrix4 matrix) {
    godot_vector3 axes[3];
    for (size_t axis = 0; axis < 3; axis++) {
        axes[axis] = vector3_of(column_of(&matrix, axis));
    }
    return from_axes(axes, column_of(&matrix, 3));
}

static godot_variant from_parts(rp_vector origin, const float rotation[4], rp_vector scale) {
    const rp_vector scaled[3] = {{.x = scale.x}, {.y = scale.y}, {.z = scale.z}};
    godot_quat turn = quat_of(rotation);
    godot_vector3 axes[3];
    for (size_t axis = 0; axis < 3; axis++) {
        godot_vector3 unturned = vector3_of(scaled[axis]);
        axes[axis] = godot->godot_quat_xform(&turn, &unturned);
    }
    return from_axes(axes, origin);
}

godot_variant from_ruin_pose(rp_ruin_pose pose) {
    return from_parts(pose.position, pose.rotation, (rp_vector){1, 1, 1});
}

godot_variant from_bone_transform(rp_bone_transform bone) {
    return from_parts(bone.translation, bone.rotation, bone.scale);
}

godot_variant from_message(const rp_client *client, rp_message_event message) {
    godot_variant record = new_dictionary();
    put(&record, "message", from_id(client, message.message));
    put(&record, "sender", from_whole(message.sender));
    put(&record, "bytes", from_bytes(message.bytes, message.size));
    return record;
}
