#include "cutscene_tool/delivery.h"

#include "cutscene/document.h"

void deliver(workspace *space, const char *stem, delivery what) {
    uint32_t count = what.has_two_keys ? 2 : what.frames;
    uint32_t width = what.width != 0 ? what.width : 3;
    float *numbers = RP_ARENA_NEW(&space->arena, float, (size_t)count * 4);
    for (uint32_t key = 0; key < count; key++) {
        double share = (double)key / (count - 1);
        numbers[key] =
            (float)((what.first + share * (what.frames - 1)) / (what.rate > 0 ? what.rate : 24));
        for (uint32_t part = 0; part < width; part++) {
            numbers[count + key * width + part] =
                (float)(what.from[part] + share * (what.to[part] - what.from[part]));
        }
    }
    workspace_write_bytes(space, rp_arena_format(&space->arena, SCENE "/%s.bin", stem),
                          (const char *)numbers, (size_t)count * 16);
    workspace_write(
        space, rp_arena_format(&space->arena, SCENE "/%s.gltf", stem),
        rp_arena_format(
            &space->arena,
            "{`asset`:{`version`:`2.0`},%s,`buffers`:[{`uri`:`%s.bin`,`byteLength`:%u}],"
            "`bufferViews`:[{`buffer`:0,`byteLength`:%u}],`accessors`:["
            "{`bufferView`:0,`componentType`:5126,`type`:`SCALAR`,`count`:%u},"
            "{`bufferView`:0,`byteOffset`:%u,`componentType`:5126,`type`:`%s`,`count`:%u}],"
            "`animations`:[{`samplers`:[{`input`:0,`output`:1}],`channels`:[{`sampler`:0,`target`:{"
            "%s}}]}]}",
            what.rest != NULL ? what.rest : "`nodes`:[{`name`:`root`}]", rp_last_name(stem),
            count * 16, count * 16, count, count * 4, width == 1 ? "SCALAR" : "VEC3", count,
            what.target != NULL ? what.target : MOVES_NODE));
}

void deliver_camera(workspace *space, const char *stem, double first, uint32_t frames) {
    deliver(space, stem,
            (delivery){first, frames, .to = {0, 0, 1},
                       .rest = "`nodes`:[{`camera`:0}],`cameras`:[{" LENS "}]"});
}

void deliver_scene(workspace *space) {
    workspace_run(space, 0, NEW_GAME);
    workspace_write(space, SCENE "/assets.csv",
                    "name,type,pawn\nhero,character,knight\nold_man,character,\n");
    workspace_write(space, SCENE "/cuts.csv",
                    "cut,frames,cast\n010,48,hero old_man\n020,24,hero\n");
    deliver_camera(space, "camera_act_one_010", 1001, 48);
    deliver_camera(space, "day/2/camera_act_one_020", 1001, 24);
    deliver(space, "day/hero_act_one_010", (delivery){1001, 48, .to = {0, 0, 2}});
    deliver(space, "old_man_act_one_010", (delivery){0, 48, .to = {5, 0, 0}});
    deliver(space, "hero_act_one_020", (delivery){1001, 24, .from = {0, 0, 2}, .to = {1, 0, 4}});
}

const char *json_at(workspace *space, const char *path, const char *way) {
    const char *text = workspace_read(space, path);
    rp_report report = {0};
    const rp_value *value =
        rp_content_json(&(rp_content){.arena = &space->arena, .report = &report},
                        &(rp_file){path, path, (const uint8_t *)text, strlen(text)});
    while (*way != '\0') {
        const char *key = rp_arena_copy(&space->arena, way, strcspn(way, "/"));
        if (rp_value_is(value, RP_VALUE_LIST)) {
            value = value->first;
            for (char index = '0'; index < key[0]; index++) {
                value = value->next;
            }
        } else {
            value = rp_value_member(value, key);
        }
        way += strlen(key) + (way[strlen(key)] == '/');
    }
    char *printed = rp_arena_format(&space->arena, "%s", rp_value_print(&space->arena, value));
    char *end = printed;
    for (const char *at = printed; *at != '\0'; at++) {
        *end = (char)(*at == '"' ? '`' : *at);
        end += *at != ' ' && *at != '\n';
    }
    *end = '\0';
    return printed;
}
