// From the SDK's values to Godot's. Each variant that is returned is new, and the caller's.
#ifndef RIPOSTE_GODOT_VARIANTS_H
#define RIPOSTE_GODOT_VARIANTS_H

#include <gdnative_api_struct.gen.h>
#include <riposte/director.h>

// Set as the library loads.
extern const godot_gdnative_core_api_struct *godot;

godot_variant new_null(void);
godot_variant new_array(void);
godot_variant new_dictionary(void);

// These two use up `value`.
void append(godot_variant *array, godot_variant value);
void put(godot_variant *dictionary, const char *key, godot_variant value);

godot_variant from_flag(bool value);
godot_variant from_whole(int64_t value);
godot_variant from_number(double value);
godot_variant from_text(const char *text); // NULL gives ""
godot_variant from_bytes(const void *bytes, size_t size);
godot_variant from_id(const rp_client *client, rp_id id); // its name
godot_variant from_yaw(float yaw);
godot_variant from_colour(uint32_t colour);
godot_variant from_colour_bytes(const uint8_t colour[4]);
godot_variant from_vector(rp_vector vector);
godot_variant from_rotation(const float rotation[4]);
godot_variant from_matrix(rp_matrix4 matrix);
godot_variant from_ruin_pose(rp_ruin_pose pose);
godot_variant from_bone_transform(rp_bone_transform bone);
godot_variant from_message(const rp_client *client, rp_message_event message);

#endif
