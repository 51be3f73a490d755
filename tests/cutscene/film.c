#include "cutscene/film.h"

#include <stdlib.h>

static void *allocate(void *context, size_t size) {
    film *set = context;
    if (set->refused_from > 0 && set->allocation_count >= set->refused_from) {
        return NULL;
    }
    set->allocation_count++;
    set->held_bytes += size;
    return malloc(size);
}

static void release(void *context, void *memory, size_t size) {
    ((film *)context)->held_bytes -= size;
    free(memory);
}

static void add_models(draft *file) {
    static const float places[PUPPET_JOINTS][3] = {
        {0, 1, 0}, {0, 1.6F, 0},  {0.03F, 1.7F, 0.1F}, {-0.03F, 1.7F, 0.1F},
        {0, 0, 0}, {0, 1, -0.1F}, {0, 1, -0.4F},       {0, 1, -0.7F}};
    float binds[PUPPET_JOINTS][16] = {0};
    for (size_t joint = 0; joint < PUPPET_JOINTS; joint++) {
        for (size_t axis = 0; axis < 3; axis++) {
            binds[joint][5 * axis] = 1;
            binds[joint][12 + axis] = -places[joint][axis];
        }
        binds[joint][15] = 1;
    }
    DRAFT_FLOATS(file, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    draft_data(file, (const uint8_t[12]){0}, 12, 5121, 4, "");
    DRAFT_FLOATS(file, 4, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    draft_data(file, binds, sizeof binds, 5126, 16, "");
    draft_add_glb(
        file, "film/puppet.glb",
        "`nodes`:[{`name`:`hips`,`translation`:[0,1,0],`children`:[1,4,5]},"
        "{`name`:`head`,`translation`:[0,0.6,0],`children`:[2,3]},"
        "{`name`:`left_eye`,`translation`:[0.03,0.1,0.1]},"
        "{`name`:`right_eye`,`translation`:[-0.03,0.1,0.1]},{`name`:`foot`,`translation`:[0,-1,0]},"
        "{`name`:`tail`,`translation`:[0,0,-0.1],`children`:[6]},"
        "{`name`:`middle`,`translation`:[0,0,-0.3],`children`:[7]},"
        "{`name`:`tip`,`translation`:[0,0,-0.3]},{`name`:`body`,`mesh`:0,`skin`:0}],"
        "`skins`:[{`joints`:[0,1,2,3,4,5,6,7],`inverseBindMatrices`:3}],"
        "`meshes`:[{`extras`:{`targetNames`:[`smile`,`jaw_open`,`blink`]},`primitives`:[{"
        "`attributes`:{`POSITION`:0,`JOINTS_0`:1,`WEIGHTS_0`:2},"
        "`targets`:[{`POSITION`:0},{`POSITION`:0},{`POSITION`:0}]}]}]");
    DRAFT_FLOATS(file, 1, 1001 / 24.0F, 1025 / 24.0F);
    DRAFT_FLOATS(file, 3, 0, 1, 0, 0, 1, 2);
    DRAFT_FLOATS(file, 4, 0, 0, 0, 1, 0, 0.70710678F, 0, 0.70710678F);
    DRAFT_FLOATS(file, 1, 0, 0, 0, 1);
    // Its nodes and its morphs are in another order than the puppet's.
    draft_add_glb(file, "film/walk.glb",
                  "`nodes`:[{`name`:`mask`,`mesh`:0},{`name`:`hips`}],"
                  "`meshes`:[{`extras`:{`targetNames`:[`frown`,`smile`]},`primitives`:[{"
                  "`attributes`:{`POSITION`:0},`targets`:[{`POSITION`:0},{`POSITION`:0}]}]}],"
                  "`animations`:[{`name`:`walk`,`samplers`:[{`input`:4,`output`:5},"
                  "{`input`:4,`output`:6},{`input`:4,`output`:7}],`channels`:["
                  "{`sampler`:0,`target`:{`node`:1,`path`:`translation`}},"
                  "{`sampler`:1,`target`:{`node`:1,`path`:`rotation`}},"
                  "{`sampler`:2,`target`:{`node`:0,`path`:`weights`}}]}]");
}

int film_set_up(void **state) {
    film *set = rp_allocate(1, sizeof(film));
    *state = set;
    draft_reset(&set->files);
    add_models(&set->files);
    set->time.size = sizeof set->time;
    set->context = rp_context_create(&(rp_context_options){.size = sizeof(rp_context_options),
                                                           .context = set,
                                                           .allocate = allocate,
                                                           .release = release});
    return 0;
}

int film_tear_down(void **state) {
    film *set = *state;
    rp_art_destroy(set->art);
    rp_context_destroy(set->context);
    draft_reset(&set->files);
    size_t leaked_bytes = set->held_bytes;
    free(set);
    return leaked_bytes == 0 ? 0 : -1;
}

void film_write(film *set, const char *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    draft_add_text(&set->files, path, rp_arena_format_list(&set->files.arena, format, arguments));
    va_end(arguments);
}

void film_lay_out(film *set, double rate, uint32_t cut_count, uint32_t frames, const char *more) {
    rp_arena *arena = &set->files.arena;
    const char *cuts = "";
    for (uint32_t cut = 0; cut < cut_count; cut++) {
        cuts = rp_arena_format(arena, "%s{`name`:`c%u`,`first`:%u,`frames`:%u},", cuts, cut,
                               cut * frames, frames);
        film_write(set, rp_arena_format(arena, "film/cuts/c%u/cut.json", cut),
                   "{`version`:1,`generated`:{`frames`:%u,`source_first`:1001,`tracks`:["
                   "{`kind`:`camera`,`rotation`:[0,0,0,1],`film_back`:[36,24],`focal_length`:50,"
                   "`position`:{`keys`:[[0,[%u,0,0]],[%u,[%u,0,%u]]]}}]}}",
                   frames, cut, frames, cut, frames);
    }
    film_write(set, "film/master.json",
               "{`version`:1,`generated`:{`rate`:%g,`roles`:{`hero`:{`model`:`puppet.glb`},"
               "`extra`:{`model`:`film/puppet.glb`}},\n`cuts`:[%s]},\n%s}",
               rate, cuts, more);
}

void film_add_tracks(film *set, uint32_t cut, const char *tracks) {
    film_write(set, rp_arena_format(&set->files.arena, "film/cuts/c%u/effects.json", cut),
               "{`version`:1,`tracks`:[\n%s]}", tracks);
}

void film_try(film *set) {
    rp_art_destroy(set->art);
    set->art = rp_art_create(set->context);
    for (uint32_t index = 0; index < set->files.files.list.count; index++) {
        const rp_file *file = &set->files.files.list.items[index];
        rp_art_add(set->art, file->path, file->bytes, file->size);
    }
    set->cutscene = rp_art_open_cutscene(set->art, "film");
}

void film_open(film *set) {
    film_try(set);
    assert_string_equal(film_problems(set), "");
    assert_non_null(set->cutscene);
}

const char *film_problems(film *set) {
    const char *all = "";
    for (const char *problem; (problem = rp_art_next_problem(set->art)) != NULL;) {
        all = rp_arena_format(&set->files.arena, "%s%s\n", all, problem);
    }
    return all;
}

rp_cutscene_frame film_at_seconds(film *set, double seconds) {
    rp_cutscene_frame frame;
    set->time.seconds = seconds;
    assert_int_equal(rp_cutscene_evaluate(set->cutscene, &set->time, &frame), RP_OK);
    return frame;
}

rp_cutscene_frame film_at(film *set, double frame) {
    return film_at_seconds(set, frame / set->cutscene->rate);
}
