// riposte-fbx on small text files, whose right answers are worked out by hand.
#include "anim/gltf.h"
#include "cli/workspace.h"
#include "disk/reader.h"
#include "riposte/client.h"
#include "support/samples.h"

#include <string.h>

#define HEAD "FBXHeaderExtension: {\nFBXHeaderVersion: 1003\nFBXVersion: 7500\n}\n"
#define PROPERTY(name, values) "P: `" name "`, `Number`, ``, `A`," values "\n"
#define OBJECT(kind, id, name, type, properties, records)                              \
    kind ": " #id ", `" kind "::" name "`, `" type "` {\nProperties70: {\n" properties \
         "}\n" records "}\n"
#define MODEL(id, name, properties) \
    OBJECT("Model", id, name, "LimbNode", properties, "Version: 232\n")
#define ARRAY(name, count, numbers) name ": *" #count " {\na: " numbers "\n}\n"
#define LINK(from, to) "C: `OO`," #from "," #to "\n"
#define DRIVE(from, to, property) "C: `OP`," #from "," #to ", `" property "`\n"

// NOLINTBEGIN(bugprone-macro-parentheses): they join string literals.

// Two keys, at 2 s and at 3 s, on the take's first layer.
#define CURVE(values, flags, data, records)                                                  \
    OBJECT("AnimationStack", 90, "take", "", "", "")                                         \
    OBJECT("AnimationLayer", 91, "base", "", "", "")                                         \
    OBJECT("AnimationCurveNode", 92, "", "", "", "")                                         \
    OBJECT("AnimationCurve", 93, "", "", "",                                                 \
           ARRAY("KeyTime", 2, "92372316000,138558474000") ARRAY("KeyValueFloat", 2, values) \
               ARRAY("KeyAttrFlags", 1, flags) ARRAY("KeyAttrDataFloat", 4, data)            \
                   ARRAY("KeyAttrRefCount", 1, "2") records)
#define LINEAR(values) CURVE(values, "4", "0,0,0,0", "")
#define ANIMATE(id, property, component) \
    LINK(91, 90) LINK(92, 91) DRIVE(92, id, property) DRIVE(93, 92, "d|" component)
#define SLIDE LINK(1, 0) ANIMATE(1, "Lcl Translation", "X")

#define TRIANGLE                                             \
    OBJECT("Model", 5, "body", "Mesh", "", "Version: 232\n") \
    OBJECT("Geometry", 6, "", "Mesh", "",                    \
           ARRAY("Vertices", 9, "0,0,0,100,0,0,0,100,0") ARRAY("PolygonVertexIndex", 3, "0,1,-3"))

static void write_fbx(workspace *space, const char *settings, const char *objects,
                      const char *links) {
    workspace_write(
        space, "in.fbx",
        rp_arena_format(&space->arena,
                        HEAD "GlobalSettings: {\nProperties70: {\n" PROPERTY(
                            "TimeMode", "11") "%s}\n}\nObjects: {\n%s}\nConnections: {\n%s}\n",
                        settings, objects, links));
}

typedef struct {
    rp_art *art;
    const rp_art_model *model;
} converted;

static converted convert_file(workspace *space, const char *path) {
    workspace_run(space, 0, rp_arena_format(&space->arena, "riposte-fbx '%s' out.glb", path));
    rp_files files = {0};
    assert_true(rp_disk_read_file(&files, "out.glb", "out.glb", &(rp_report){0}));
    converted made = {.art = rp_art_create(NULL)};
    rp_art_add(made.art, "out.glb", files.list.items->bytes, files.list.items->size);
    rp_files_release(&files);
    made.model = rp_art_open_model(made.art, "out.glb", NULL);
    assert_non_null(made.model);
    return made;
}

static converted convert(workspace *space, const char *settings, const char *objects,
                         const char *links) {
    write_fbx(space, settings, objects, links);
    return convert_file(space, "in.fbx");
}

static rp_matrix bone_at(const rp_art_model *model, int32_t clip, float seconds, const char *name) {
    rp_matrix4 matrices[16];
    assert_in_range(rp_art_pose(model, clip, seconds, matrices, RP_COUNT_OF(matrices)), 1,
                    RP_COUNT_OF(matrices));
    uint32_t bone = 0;
    while (strcmp(model->bones[bone].name, name) != 0) {
        assert_true(++bone < model->bone_count);
    }
    return rp_gltf_matrix((const float *)&matrices[bone]);
}

static void assert_at(rp_vec3 found, float x, float y, float z) {
    assert_near(found.x, x, 1e-4);
    assert_near(found.y, y, 1e-4);
    assert_near(found.z, z, 1e-4);
}

TEST(keys_keep_their_times_and_their_interpolation) {
    // From 0 to 1 m. A quarter of the way, an ease is at 5/32, and a first slope of 100 adds 9/64.
    static const struct {
        const char *objects;
        float expected;
    } cases[] = {
        {MODEL(1, "a", "") LINEAR("0,100"), 0.25F},
        {MODEL(1, "a", "") CURVE("0,100", "2", "0,0,0,0", ""), 0},
        {MODEL(1, "a", "") CURVE("0,100", "258", "0,0,0,0", ""), 1},
        {MODEL(1, "a", "") CURVE("0,100", "24840", "0,0,0,0", ""), 5.0F / 32},
        {MODEL(1, "a", "") CURVE("0,100", "1032", "1120403456,0,0,0", ""), 19.0F / 64},
    };
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        converted made = convert(*state, "", cases[index].objects, SLIDE);
        assert_near(made.model->clips[0].seconds, 3, 1e-6);
        assert_at(bone_at(made.model, 0, 2, "a").origin, 0, 0, 0);
        assert_at(bone_at(made.model, 0, 2.25F, "a").origin, cases[index].expected, 0, 0);
        rp_art_destroy(made.art);
    }
}

TEST(units_axes_pivots_and_pre_rotations_apply) {
    // Z is up, in metres. A half turn about z, around (1, 0, 0), brings the origin to (2, 0, 0).
    converted made =
        convert(*state,
                PROPERTY("UnitScaleFactor", "100") PROPERTY("UpAxis", "2")
                    PROPERTY("FrontAxis", "1") PROPERTY("FrontAxisSign", "-1"),
                MODEL(1, "a",
                      PROPERTY("Lcl Translation", "0,3,5") PROPERTY("RotationPivot", "1,0,0")
                          PROPERTY("PreRotation", "0,0,135") PROPERTY("PostRotation", "0,0,45"))
                    LINEAR("0,90"),
                LINK(1, 0) ANIMATE(1, "Lcl Rotation", "Z"));
    rp_matrix bone = bone_at(made.model, 0, 3, "a");
    assert_at(bone.origin, 2, 5, -3);
    assert_at(bone.x, -1, 0, 0);
    rp_art_destroy(made.art);
}

#define SCALED_CHAIN(type)                                                                     \
    MODEL(1, "a", "")                                                                          \
    MODEL(2, "b",                                                                              \
          PROPERTY("InheritType", type) PROPERTY("Lcl Translation", "100,0,0")                 \
              PROPERTY("Lcl Rotation", "0,0,90"))                                              \
    OBJECT("Model", 5, "body", "Mesh", "", "Version: 232\n")                                   \
    OBJECT("Geometry", 6, "", "Mesh", "",                                                      \
           ARRAY("Vertices", 9, "0,0,0,1,0,0,0,1,0") ARRAY("PolygonVertexIndex", 3, "0,1,-3")) \
    LINEAR("1,3")

TEST(a_child_inherits_scale_as_its_type_says) {
    const char *const chains[] = {SCALED_CHAIN("0"), SCALED_CHAIN("1"), SCALED_CHAIN("2")};
    const float lengths[][2] = {{3, 1}, {1, 3}, {1, 1}};
    for (size_t type = 0; type < RP_COUNT_OF(chains); type++) {
        converted made =
            convert(*state, "", chains[type],
                    LINK(1, 0) LINK(2, 1) LINK(5, 2) LINK(6, 5) ANIMATE(1, "Lcl Scaling", "X"));
        rp_matrix bone = bone_at(made.model, 0, 3, "b");
        assert_at(bone.origin, 3, 0, 0);
        assert_at(bone.x, 0, lengths[type][0], 0);
        assert_at(bone.y, -lengths[type][1], 0, 0);
        rp_art_destroy(made.art);
    }
}

TEST(a_skin_and_a_blend_shape_move_their_vertices) {
    converted made = convert(
        *state, "",
        MODEL(1, "a", PROPERTY("Lcl Translation", "0,0,300"))
            TRIANGLE OBJECT("Deformer", 7, "", "Skin", "", "")
                OBJECT("Deformer", 8, "", "Cluster", "",
                       ARRAY("Indexes", 1, "1") ARRAY("Weights", 1, "0.5")
                           ARRAY("Transform", 16, "1,0,0,0,0,1,0,0,0,0,1,0,0,0,-100,1")
                               ARRAY("TransformLink", 16, "1,0,0,0,0,1,0,0,0,0,1,0,0,0,100,1"))
                    OBJECT("Deformer", 10, "face", "BlendShape", "", "")
                        OBJECT("Deformer", 11, "face.smile", "BlendShapeChannel", "", "")
                            OBJECT("Geometry", 12, "smile", "Shape", "",
                                   ARRAY("Indexes", 1, "2") ARRAY("Vertices", 3, "0,0,50"))
                                LINEAR("0,80"),
        LINK(1, 0) LINK(5, 0) LINK(6, 5) LINK(7, 6) LINK(8, 7) LINK(1, 8) LINK(10, 6) LINK(11, 10)
            LINK(12, 11) ANIMATE(11, "DeformPercent", "DeformPercent"));
    const rp_art_model *model = made.model;
    rp_matrix4 joints[4];
    rp_art_skinning(model, RP_AT_REST, 0, joints, RP_COUNT_OF(joints));
    assert_int_equal(model->index_count, 3);
    for (size_t corner = 0; corner < 3; corner++) {
        const rp_art_vertex *vertex = &model->vertices[corner];
        rp_matrix joint = rp_gltf_matrix((const float *)&joints[vertex->joints[0]]);
        assert_near(vertex->position.x, corner == 1, 1e-6);
        assert_at(joint.origin, 0, 0, corner == 1 ? 2 : 0);
        assert_near(model->parts[0].offsets[corner].position.z, corner == 2 ? 0.5 : 0, 1e-6);
    }
    float weight = 0;
    rp_art_morph_weights(model, 0, 2.5F, &weight, 1);
    assert_string_equal(model->morphs[0].name, "smile");
    assert_near(weight, 0.4, 1e-5);
    rp_art_destroy(made.art);
}

#define CAMERA(properties)                                                                        \
    MODEL(1, "shot",                                                                              \
          PROPERTY("Lcl Translation", "0,150,400") PROPERTY("PostRotation", "0,-90,0")            \
              PROPERTY("fStop", "2.8"))                                                           \
    OBJECT("NodeAttribute", 2, "", "Camera",                                                      \
           PROPERTY("ApertureMode", "3") PROPERTY("FilmWidth", "1") PROPERTY("FilmHeight", "0.5") \
               PROPERTY("FocusDistance", "250") properties,                                       \
           "")

// NOLINTEND(bugprone-macro-parentheses)

TEST(a_camera_reaches_the_cutscene_with_its_lens_and_its_frames) {
    write_fbx(*state, "", CAMERA("") LINEAR("35,70"),
              LINK(1, 0) LINK(2, 1) ANIMATE(2, "FocalLength", "FocalLength"));
    workspace_write(*state, "s/assets.csv", "name,type\ncamera,camera\n");
    workspace_write(*state, "s/cuts.csv", "cut,frames\n010,25\n");
    workspace_run(*state, 0, "mv in.fbx s/camera_s_010.fbx && riposte cutscene build s --rate 24");
    const char *cut = workspace_run(*state, 0, "tr -d ' \\n\"' <s/cuts/010/cut.json");
    const char *const *facts =
        RP_WORDS("frames:25", "source_first:48", "position:[0,1.5,4]", "rotation:[0,0,0,1]",
                 "film_back:[25.4,12.7]", "focal_length:{keys:[[0,35],[24,70]]",
                 "focus_distance:2.5", "aperture:2.8");
    for (; *facts != NULL; facts++) {
        assert_contains(cut, *facts);
    }
}

TEST(what_would_come_out_wrong_is_refused_by_its_cause) {
    static const char *const cases[][3] = {
        {MODEL(1, "a", "") CURVE("0,1", "520", "0,0,0,0", ""), SLIDE,
         "only its exporter can work out; export with"},
        {MODEL(1, "a", "") CURVE("0,1", "4", "0,0,0,0", "Post-Extrapolation: {\nType: 82\n}\n"),
         SLIDE, "beyond its keys"},
        {MODEL(1, "a", "") LINEAR("0,1") OBJECT("AnimationLayer", 3, "", "", "", ""),
         LINK(3, 90) SLIDE, "merge the layers"},
        {OBJECT("Constraint", 1, "a", "Aim", "", ""), "", "is a constraint"},
        {CAMERA("") MODEL(3, "aim", ""), LINK(1, 0) LINK(3, 0) DRIVE(3, 1, "LookAtProperty"),
         "aims at a target"},
        {CAMERA(PROPERTY("CameraProjectionType", "1")), LINK(1, 0) LINK(2, 1),
         "no plain perspective"},
        {TRIANGLE OBJECT("Deformer", 7, "", "Skin", "", "SkinningType: `DualQuaternion`\n"),
         LINK(5, 0) LINK(6, 5) LINK(7, 6), "dual quaternions"},
        {MODEL(1, "a", ""), LINK(1, 0) LINK(1, 1), "several parents"},
        {MODEL(1, "a", "") "Model: 2 {", "", "damaged"},
        {MODEL(5, "body", "")
             OBJECT("Geometry", 6, "", "Mesh", "",
                    ARRAY("Vertices", 3, "0,0,0") ARRAY("PolygonVertexIndex", 3, "0,7,-9")),
         LINK(5, 0) LINK(6, 5), "Assimp"},
    };
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        write_fbx(*state, "", cases[index][0], cases[index][1]);
        assert_contains(workspace_run(*state, 1, "riposte-fbx in.fbx out.glb"), cases[index][2]);
    }
    assert_string_equal(workspace_run(*state, 0, "ls"), "in.fbx\n");
}

// A pipe that nobody writes to hangs the conversion, and a limit on the size of files kills it.
TEST(a_hang_or_a_crash_is_an_error) {
    assert_contains(workspace_run(*state, 1, "mkfifo pipe && riposte fbx pipe out.glb --timeout 1"),
                    "took more than 1 s");
    write_fbx(*state, "", MODEL(1, "a", ""), LINK(1, 0));
    assert_contains(
        workspace_run(*state, 1, "ulimit -c 0; ulimit -f 0; riposte-fbx in.fbx out.glb"),
        "crashed");
    assert_string_equal(workspace_run(*state, 0, "ls"), "in.fbx\npipe\n");
}

// The expected places are those of ufbx's evaluator.
TEST(the_samples_from_maya_and_blender_are_posed_rightly) {
    static const struct {
        const char *file;
        const char *clip;
        const char *bone;
        float seconds;
        rp_vec3 place;
    } cases[] = {
        {"fbx/maya_game_sausage_7500_binary_combined.fbx",
         "wiggle",
         "joint3",
         0.583333F,
         {0.00373F, 0.02112F, 0.00000F}},
        {"fbx/maya_game_sausage_7500_binary_combined.fbx",
         "spin",
         "joint3",
         1.416667F,
         {0.00000F, 0.02154F, 0.00000F}},
        {"fbx/maya_game_sausage_7500_binary_combined.fbx",
         "deform",
         "joint3",
         2.250000F,
         {-0.00585F, 0.00960F, 0.00000F}},
        {"fbx/blender_279_sausage_7400_binary.fbx",
         "Skeleton|Wiggle",
         "Top",
         0.541667F,
         {-2.70886F, 1.69380F, -0.00000F}},
    };
    workspace *space = *state;
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        converted made = convert_file(space, sample_path(&space->arena, cases[index].file));
        rp_vec3 place = bone_at(made.model, rp_art_find_clip(made.model, cases[index].clip),
                                cases[index].seconds, cases[index].bone)
                            .origin;
        assert_at(place, cases[index].place.x, cases[index].place.y, cases[index].place.z);
        rp_art_destroy(made.art);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSPACE_TEST(keys_keep_their_times_and_their_interpolation),
        WORKSPACE_TEST(units_axes_pivots_and_pre_rotations_apply),
        WORKSPACE_TEST(a_child_inherits_scale_as_its_type_says),
        WORKSPACE_TEST(a_skin_and_a_blend_shape_move_their_vertices),
        WORKSPACE_TEST(a_camera_reaches_the_cutscene_with_its_lens_and_its_frames),
        WORKSPACE_TEST(what_would_come_out_wrong_is_refused_by_its_cause),
        WORKSPACE_TEST(a_hang_or_a_crash_is_an_error),
        WORKSPACE_TEST(the_samples_from_maya_and_blender_are_posed_rightly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
