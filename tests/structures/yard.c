#include "structures/yard.h"

#include "disk/reader.h"
#include "game/load.h"

#include <stdlib.h>

int yard_set_up(void **state) {
    void *space = NULL;
    void *model = NULL;
    int status = workspace_set_up(&space) | draft_set_up(&model);
    yard *self = rp_allocate(1, sizeof *self);
    *self = (yard){.space = space, .model = model};
    *state = self;
    rp_arena *arena = &self->space->arena;
    workspace_write(space, "game.json", "{`format`: 1, `name`: `yard`}");
    workspace_write(space, "materials/stone.json",
                    rp_arena_format(arena, "{`density`: %g}", STONE_DENSITY));
    workspace_write(space, "materials/wood.json",
                    rp_arena_format(arena, "{`density`: %g}", WOOD_DENSITY));
    workspace_write(space, "levels/yard.json",
                    "{`spawns`: [{`at`: [40, 0, 40]}], `structures`: [{`structure`: `thing`}],"
                    " `shapes`: [{`kind`: `floor`, `size`: [100, 100]}]}");
    return status;
}

int yard_tear_down(void **state) {
    yard *self = *state;
    rp_game_destroy(self->game);
    int status =
        draft_tear_down(&(void *){self->model}) | workspace_tear_down(&(void *){self->space});
    free(self);
    return status;
}

// Gives the first error, or NULL.
static const char *try_loading(yard *self) {
    rp_files files = {0};
    rp_report report = {0};
    rp_game_destroy(self->game);
    assert_true(rp_disk_read_game(&files, ".", &report));
    self->game = rp_game_load(&files, &report);
    const char *error = NULL;
    if (self->game == NULL) {
        error = rp_arena_format(&self->space->arena, "%s",
                                rp_report_describe(&report, report.findings.items));
    }
    rp_report_release(&report);
    rp_files_release(&files);
    return error;
}

const rp_structure *yard_load(yard *self) {
    const char *error = try_loading(self);
    if (error != NULL) {
        fail_msg("%s", error);
    }
    return self->game->destruction->plans->sites->structure;
}

static void write_thing(yard *self, const char *members) {
    workspace_write(self->space, "structures/thing.json",
                    rp_arena_format(&self->space->arena, "{`material`: `stone`,\n%s}", members));
}

const rp_structure *yard_build(yard *self, const char *members) {
    write_thing(self, members);
    return yard_load(self);
}

const char *yard_refusal(yard *self, const char *members) {
    write_thing(self, members);
    const char *error = try_loading(self);
    if (error == NULL) {
        fail_msg("this was accepted: %s", members);
    }
    return error;
}

void yard_write_model(yard *self, const char *path, const char *members) {
    draft_add_glb(self->model, DRAFT_PATH, members);
    const rp_file *file = rp_files_find(&self->model->files, DRAFT_PATH);
    workspace_write_bytes(self->space, path, (const char *)file->bytes, file->size);
    draft_reset(self->model);
}
