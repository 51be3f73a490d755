// Keeps the JSON Schemas in step with the loader. An object's "title" is the name of its rp_shape.
#include "anim/control.h"
#include "anim/library.h"
#include "bots/plan/reader.h"
#include "cli/workspace.h"
#include "cutscene/cutscene.h"
#include "face/description.h"
#include "game/cutscene_rules.h"
#include "game/load.h"
#include "game/mode.h"
#include "game/progression.h"
#include "game/systems.h"
#include "module/call.h"
#include "scenario/scenario.h"
#include "secondary/outfit.h"

#include <cJSON.h>
#include <glob.h>
#include <stdlib.h>

typedef struct {
    RP_LIST(rp_shape) shapes;
    RP_LIST(cJSON) objects; // shallow copies
    cJSON *files;           // by name
} catalogue;

static void add_shapes(catalogue *all, const rp_shape *const *shapes) {
    for (; shapes != NULL && *shapes != NULL; shapes++) {
        *RP_LIST_PUSH(all->shapes) = **shapes;
    }
}

static void add_steps(catalogue *all, const rp_step_kind *const *steps) {
    for (; steps != NULL && *steps != NULL; steps++) {
        *RP_LIST_PUSH(all->shapes) = (*steps)->shape;
    }
}

static const cJSON *member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static void add_objects(catalogue *all, const cJSON *schema) {
    if (cJSON_IsString(member(schema, "title"))) {
        *RP_LIST_PUSH(all->objects) = *schema;
    }
    for (const cJSON *child = schema->child; child != NULL; child = child->next) {
        add_objects(all, child);
    }
}

static catalogue open_catalogue(workspace *space) {
    catalogue all = {.files = cJSON_CreateObject()};
    glob_t paths;
    assert_int_equal(glob(SOURCE_FOLDER "/schemas/*.json", 0, NULL, &paths), 0);
    for (size_t index = 0; index < paths.gl_pathc; index++) {
        const char *path = paths.gl_pathv[index];
        cJSON *schema = cJSON_Parse(workspace_read(space, path));
        assert_true(cJSON_AddItemToObject(all.files, strrchr(path, '/') + 1, schema));
    }
    globfree(&paths);
    add_objects(&all, all.files);
    *RP_LIST_PUSH(all.shapes) = rp_definition_shape;
    *RP_LIST_PUSH(all.shapes) = rp_pawn_shape;
    add_shapes(&all, rp_ability_shapes);
    add_shapes(&all, rp_game_shapes);
    add_shapes(&all, rp_progression_shapes);
    add_shapes(&all, rp_mode_shapes);
    add_shapes(&all, rp_level_shapes);
    add_shapes(&all, rp_cutscene_rules_shapes);
    *RP_LIST_PUSH(all.shapes) = rp_cutscene_step.shape;
    add_shapes(&all, rp_control_shapes);
    add_shapes(&all, rp_outfit_shapes);
    add_shapes(&all, rp_screenplay_shapes);
    for (size_t kind = 0; kind < RP_TRACK_KINDS; kind++) {
        *RP_LIST_PUSH(all.shapes) = rp_cutscene_track_shapes[kind];
    }
    add_shapes(&all, rp_rig_shapes);
    add_shapes(&all, rp_clip_shapes);
    add_shapes(&all, rp_scenario_shapes);
    add_shapes(&all, rp_load_plan_shapes);
    *RP_LIST_PUSH(all.shapes) = rp_module_link_shape;
    *RP_LIST_PUSH(all.shapes) = rp_module_step_kind.shape;
    *RP_LIST_PUSH(all.shapes) = rp_track_shape;
    *RP_LIST_PUSH(all.shapes) = rp_track_override_shape;
    *RP_LIST_PUSH(all.shapes) = rp_face_pose_shape;
    *RP_LIST_PUSH(all.shapes) = rp_face_shape;
    *RP_LIST_PUSH(all.shapes) = rp_face_eyes_shape;
    *RP_LIST_PUSH(all.shapes) = rp_face_jaw_shape;
    add_steps(&all, rp_ability_steps);
    for (rp_system_id system = 0; system < RP_SYSTEM_COUNT; system++) {
        add_shapes(&all, rp_systems[system]->shapes);
        add_steps(&all, rp_systems[system]->steps);
    }
    return all;
}

static void close_catalogue(catalogue *all) {
    free(all->shapes.items);
    free(all->objects.items);
    cJSON_Delete(all->files);
}

static bool is_among(const char *word, const char *const *words) {
    while (*words != NULL && strcmp(*words, word) != 0) {
        words++;
    }
    return *words != NULL;
}

static void assert_same_keys(const rp_shape *shape, const cJSON *object) {
    const cJSON *properties = member(object, "properties");
    assert_true(cJSON_IsFalse(member(object, "additionalProperties")));
    for (const char *const *key = shape->keys; *key != NULL; key++) {
        if (!cJSON_IsString(member(member(properties, *key), "description"))) {
            fail_msg("the schema of the %s does not describe \"%s\"", shape->name, *key);
        }
    }
    bool is_asset =
        is_among(shape->name, RP_WORDS("effect", "ability", "pawn", "level", "rig", "clip",
                                       "control rig", "weapon", "mind", "material", "structure",
                                       "mode", "line", "cutscene's rules"));
    const char *const *general = is_asset
                                     ? RP_WORDS("about", "$schema", "extends", "abstract", "params")
                                     : RP_WORDS("about");
    const cJSON *property = NULL;
    cJSON_ArrayForEach (property, properties) {
        if (!is_among(property->string, shape->keys) && !is_among(property->string, general)) {
            fail_msg("the loader's %s has no \"%s\"", shape->name, property->string);
        }
    }
}

TEST(schemas_and_loader_have_the_same_objects_and_keys) {
    catalogue all = open_catalogue(*state);
    for (uint32_t shape = 0; shape < all.shapes.count; shape++) {
        const char *name = all.shapes.items[shape].name;
        uint32_t matches = 0;
        for (uint32_t object = 0; object < all.objects.count; object++) {
            if (strcmp(member(&all.objects.items[object], "title")->valuestring, name) == 0) {
                assert_same_keys(&all.shapes.items[shape], &all.objects.items[object]);
                matches++;
            }
        }
        if (matches != 1) {
            fail_msg("%u schemas have the title \"%s\"", matches, name);
        }
    }
    assert_int_equal(all.objects.count, all.shapes.count);
    close_catalogue(&all);
}

// Marks what each reference leads to, by adding "used" to it.
static void follow_references(workspace *space, cJSON *files, cJSON *file, const cJSON *schema) {
    const char *reference = cJSON_GetStringValue(member(schema, "$ref"));
    if (reference != NULL) {
        const char *name = rp_arena_copy(&space->arena, reference, strcspn(reference, "#"));
        cJSON *target = name[0] != '\0' ? cJSON_GetObjectItem(files, name) : file;
        if (strchr(reference, '#') != NULL) {
            target =
                cJSON_GetObjectItem(member(target, "definitions"), strrchr(reference, '/') + 1);
        }
        if (cJSON_AddTrueToObject(target, "used") == NULL) {
            fail_msg("%s refers to %s, which is not there", file->string, reference);
        }
    }
    for (const cJSON *child = schema->child; child != NULL; child = child->next) {
        follow_references(space, files, file, child);
    }
}

TEST(every_reference_has_a_definition_and_every_definition_a_reference) {
    catalogue all = open_catalogue(*state);
    cJSON *file = NULL;
    cJSON_ArrayForEach (file, all.files) {
        follow_references(*state, all.files, file, file);
    }
    cJSON_ArrayForEach (file, all.files) {
        const cJSON *definition = NULL;
        cJSON_ArrayForEach (definition, member(file, "definitions")) {
            if (member(definition, "used") == NULL) {
                fail_msg("nothing refers to \"%s\" in %s", definition->string, file->string);
            }
        }
    }
    close_catalogue(&all);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSPACE_TEST(schemas_and_loader_have_the_same_objects_and_keys),
        WORKSPACE_TEST(every_reference_has_a_definition_and_every_definition_a_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
