#include "poses/puppet.h"

#include "game/load.h"
#include "poses/puppet_model.h"
#include "src/client.h"

#include <pthread.h>

static const char rig[] =
    "{'model': 'models/puppet.gltf', %s"
    "'roles': {'root': 'root', 'hips': 'hips', 'head': 'head', 'right_hand': 'hand',"
    "          'left_foot': 'left_foot', 'right_foot': 'right_foot'},"
    "'packs': [{'idle': 'idle', 'move': ['walk'], 'fall': 'fall'}],"
    "'layers': {'upper': {'mask': {'chest': 1}}, 'extra': {'additive': true, 'weight': 0.5}},"
    "'states': {'action': {'blend': 0.25}, 'gesture': {'layer': 'upper', 'blend': 0.2},"
    "           'shiver': {'layer': 'extra'}}}";

static const struct {
    const char *name;
    const char *state;
} actions[] = {{"sweep", "action"}, {"bow", "action"},   {"rest", "action"}, {"whip", "action"},
               {"jerk", "action"},  {"wave", "gesture"}, {"twist", "shiver"}};

char *with_quotes(table *self, const char *text) {
    char *json = rp_arena_format(&self->texts, "%s", text);
    for (char *quote = json; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    return json;
}

static void add(table *self, const char *path, const char *text) {
    rp_files_add(&self->files, path, NULL, with_quotes(self, text), strlen(text));
}

#define TEXT(...) rp_arena_format(&self->texts, __VA_ARGS__)

static void add_actions(table *self) {
    for (size_t index = 0; index < RP_COUNT_OF(actions); index++) {
        const char *name = actions[index].name;
        add(self, TEXT("clips/%s.json", name),
            TEXT("{'state': '%s', 'notifies': [{'at': 0.1, 'tag': 'Beat'}]}",
                 actions[index].state));
        add(self, TEXT("abilities/%s.json", name),
            TEXT("{'input': '%s', 'steps': [{'play': {'clip': '%s'}}]}", name, name));
    }
}

table *puppet_load(const char *control) {
    table *self = rp_allocate(1, sizeof *self);
    add(self, RP_GAME_FILE,
        "{'format': 1, 'name': 'puppets', 'view_distance': 500, 'match': {'seconds': 1000}}");
    add(self, "tags/all.json", "['Beat', 'Low']");
    add(self, "models/puppet.gltf", puppet_model(&self->files, &self->texts));
    add(self, "rigs/puppet.json", TEXT(rig, control != NULL ? "'control': 'strings'," : ""));
    if (control != NULL) {
        add(self, "controls/strings.json", TEXT("{'nodes': [%s]}", control));
    }
    add(self, "clips/idle.json", "{'loop': true}");
    add(self, "clips/fall.json", "{'loop': true}");
    add(self, "clips/walk.json",
        "{'loop': true, 'speed': 2, 'direction': 0, 'notifies': [{'at': 0.2, 'tag': 'Beat'}]}");
    add_actions(self);
    add(self, "pawns/puppet.json",
        "{'rig': 'puppet', 'speed': 2,"
        "'abilities': ['sweep', 'bow', 'rest', 'whip', 'jerk', 'wave', 'twist']}");
    rp_report report = {0};
    self->game = rp_game_load(&self->files, &report);
    if (self->game == NULL) {
        fail_msg("%s", rp_report_describe(&report, report.findings.items));
    }
    rp_report_release(&report);
    return self;
}

table *puppet_open(const char *control, uint32_t players, rp_impairment link) {
    table *self = puppet_load(control);
    table_start(self, &(table_options){.max_players = players});
    for (uint32_t index = 0; index < players; index++) {
        table_join(self, link);
        link.seed++;
    }
    table_settle(self);
    for (uint32_t index = 0; index < players; index++) {
        server_place(self, server_body(self, &self->guests[index]),
                     (rp_vec3){10 * (float)index, 0, 0});
    }
    table_wait(self, 2);
    return self;
}

uint32_t bone_named(const table *self, const char *name) {
    const rp_skeleton *skeleton = &self->game->rigs[0].model->skeleton;
    for (uint32_t bone = 0; bone < skeleton->bone_count; bone++) {
        if (strcmp(skeleton->bones[bone].name, name) == 0) {
            return bone;
        }
    }
    fail_msg("there is no bone \"%s\"", name);
    return 0;
}

screen screen_of(table *self, const guest *player, double frames_in_second) {
    rp_rehearsal_stall(self->rehearsal, player->client, true);
    return (screen){.table = self,
                    .player = player,
                    .seconds = 1 / frames_in_second,
                    .start = rp_inner_client_of(player->client)->now};
}

void next_frame(screen *shown) {
    double passed = ++shown->frames * shown->seconds;
    while (shown->ticks + 1 < passed * shown->table->rate - 1e-6) {
        table_tick(shown->table);
        shown->ticks++;
    }
    assert_int_equal(rp_client_update(shown->player->client, shown->start + passed), RP_OK);
}

void pose_all(const guest *player) {
    rp_posing_options options = {.size = sizeof options, .full_rate_metres = INFINITY};
    assert_int_equal(rp_client_pose(player->client, &options, NULL), RP_OK);
}

rp_vec3 posed_place(const guest *player, rp_actor_id actor, uint32_t bone) {
    rp_matrix4 matrices[PUPPET_BONES];
    assert_int_equal(rp_client_model_pose(player->client, actor, matrices, PUPPET_BONES),
                     PUPPET_BONES);
    const float *values = matrices[bone].values;
    return (rp_vec3){values[12], values[13], values[14]};
}

rp_vec3 world_place(const guest *player, rp_actor_id actor, uint32_t bone) {
    rp_actor_info info = shown_actor(player, actor);
    rp_quat facing = rp_quat_about((rp_vec3){0, 1, 0}, info.facing);
    return rp_vec3_add(rp_vec3_of(info.position),
                       rp_quat_rotate(facing, posed_place(player, actor, bone)));
}

typedef struct {
    rp_task *task;
    void *work;
} errand;

static void *run_second_task(void *context) {
    const errand *mine = context;
    mine->task(mine->work, 1);
    return NULL;
}

void on_two_threads(void *context, uint32_t count, rp_task *task, void *work) {
    pthread_t thread;
    errand other = {task, work};
    assert_int_equal(count, 2);
    assert_int_equal(pthread_create(&thread, NULL, run_second_task, &other), 0);
    task(work, 0);
    pthread_join(thread, NULL);
    ++*(uint32_t *)context;
}
