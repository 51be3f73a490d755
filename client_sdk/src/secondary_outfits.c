// The public functions of riposte/outfits.h.
#include "src/art_model.h"
#include "src/matrices.h"
#include "src/secondary.h"

enum { MOST_OUTFITS = 1024 };

static const float greatest_wind_speed = 100;
static const float default_gust_seconds = 4;

// The work of the art's heap, before and after that of the client's.
typedef struct {
    rp_inner_art *art;
    const char *path;
    const rp_value *description;
    rp_report report;
} fitting;

static void read_description(void *subject) {
    fitting *work = subject;
    if (rp_inner_art_file(work->art, work->path, NULL) == NULL) {
        rp_inner_art_complain_of_file(work->art, work->path, "there is no such file");
    }
    work->description = (const rp_value *)rp_inner_art_json(work->art, work->path);
}

static rp_result fit(rp_inner_client *client, const rp_rig *rig, const rp_opened_model *opened,
                     const char *path, const char *const *nodes) {
    rp_stagecraft *stagecraft = rp_stagecraft_of(client->play);
    fitting work = {.art = opened->art, .path = path};
    if (stagecraft->outfits.count == MOST_OUTFITS) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT, "a client has at most %d outfits",
                              MOST_OUTFITS);
    }
    if (rp_object_status(work.art) != RP_OK ||
        !rp_heap_run(work.art->object.heap, read_description, &work)) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT, "the model's art cannot be used");
    }
    rp_outfit_recipe recipe = {.skeleton = &rig->model->skeleton,
                               .placement = rig->placement,
                               .hit_bones = rig->hit_bones,
                               .rules = rp_play_rules(client->play),
                               .model = opened->model,
                               .description = work.description,
                               .nodes = nodes};
    const rp_outfit *outfit = rp_outfit_compile(&stagecraft->outfit_arena, &work.report, &recipe);
    *RP_LIST_PUSH(stagecraft->outfits) = (rp_fitted_outfit){outfit, rig->number};
    rp_art_take_problems(work.art, &work.report);
    rp_report_release(&work.report);
    return RP_OK;
}

rp_result rp_inner_client_add_outfit(rp_inner_client *client, rp_id rig, const rp_art_model *model,
                                     const char *path, const char *const *nodes,
                                     rp_outfit_id *outfit) {
    if (outfit != NULL) {
        *outfit = 0;
    }
    rp_result result = rp_client_check_pointer(client, outfit);
    result = result == RP_OK ? rp_client_check_pointer(client, model) : result;
    result = result == RP_OK ? rp_client_check_id(client, rig, RP_KIND_RIG) : result;
    if (result != RP_OK || outfit == NULL) {
        return result;
    }
    const rp_play *play = client->play;
    result = fit(client, &play->wire.game->rigs[rp_id_number(play, rig)],
                 (const rp_opened_model *)model, path, nodes);
    if (result == RP_OK) {
        *outfit = play->stagecraft->removed_outfits + play->stagecraft->outfits.count;
    }
    return result;
}

static void take_off(rp_posed_actor *posed) {
    rp_arena_release(&posed->wearer_arena);
    posed->wearer = NULL;
}

rp_result rp_inner_client_remove_outfits(rp_inner_client *client) {
    rp_result result = rp_client_check_pointer(client, client);
    rp_stagecraft *stagecraft = result == RP_OK ? client->play->stagecraft : NULL;
    if (stagecraft == NULL) {
        return result;
    }
    for (uint32_t slot = 0; slot < stagecraft->slot_count; slot++) {
        if (stagecraft->slots[slot] != NULL) {
            take_off(stagecraft->slots[slot]);
        }
    }
    rp_arena_release(&stagecraft->outfit_arena);
    stagecraft->removed_outfits += stagecraft->outfits.count;
    stagecraft->outfits.count = 0;
    return RP_OK;
}

// NULL after recording why.
static const rp_fitted_outfit *find_outfit(const rp_inner_client *client, rp_outfit_id outfit) {
    const rp_stagecraft *stagecraft = client->play->stagecraft;
    uint32_t index = stagecraft != NULL ? outfit - stagecraft->removed_outfits - 1 : 0;
    if (stagecraft == NULL || index >= stagecraft->outfits.count) {
        rp_client_fail(client, RP_ERROR_ARGUMENT, "there is no outfit %u", outfit);
        return NULL;
    }
    return &stagecraft->outfits.items[index];
}

size_t rp_inner_client_outfit_bones(const rp_inner_client *client, rp_outfit_id outfit,
                                    rp_bone_info *bones, size_t capacity) {
    const rp_play *play = rp_client_play_for_list(client, bones, capacity);
    const rp_fitted_outfit *fitted = play != NULL ? find_outfit(client, outfit) : NULL;
    if (fitted == NULL) {
        return 0;
    }
    size_t index =
        rp_inner_client_bones(client, rp_id_of(play, RP_KIND_RIG, fitted->rig), bones, capacity);
    for (; index < fitted->outfit->bone_count && index < capacity; index++) {
        bones[index] = rp_bone_info_of(&fitted->outfit->bones[index]);
    }
    return fitted->outfit->bone_count;
}

rp_result rp_inner_client_wear(rp_inner_client *client, rp_actor_id actor, rp_outfit_id outfit) {
    rp_posed_actor *posed = NULL;
    rp_result result = rp_find_hinted(client, actor, &posed);
    if (posed == NULL) {
        return result;
    }
    if (outfit == 0) {
        take_off(posed);
        return RP_OK;
    }
    const rp_fitted_outfit *fitted = find_outfit(client, outfit);
    if (fitted == NULL) {
        return RP_ERROR_ARGUMENT;
    }
    if (fitted->rig != posed->troupe->rig.number) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT,
                              "the outfit %u is not for the rig of the actor %u", outfit, actor);
    }
    if (posed->wearer == NULL || posed->wearer->outfit != fitted->outfit) {
        take_off(posed);
        posed->wearer = rp_wearer_create(&posed->wearer_arena, fitted->outfit);
        posed->worn_time = INFINITY;
        rp_outfit_hold(client->play, posed);
    }
    return RP_OK;
}

rp_result rp_inner_client_set_cloth(rp_inner_client *client, rp_actor_id actor, bool is_on) {
    rp_posed_actor *posed = NULL;
    rp_result result = rp_find_hinted(client, actor, &posed);
    if (posed != NULL) {
        posed->is_cloth_off = !is_on;
    }
    return result;
}

rp_result rp_inner_client_reset_cloth(rp_inner_client *client, rp_actor_id actor) {
    rp_posed_actor *posed = NULL;
    rp_result result = rp_find_hinted(client, actor, &posed);
    if (posed != NULL && posed->wearer != NULL) {
        rp_wearer_reset(posed->wearer);
    }
    return result;
}

rp_result rp_inner_client_set_wind(rp_inner_client *client, const rp_wind *wind) {
    rp_result result = rp_client_check_pointer(client, wind);
    if (result != RP_OK) {
        return result;
    }
    rp_weather weather = {rp_vec3_of(wind->velocity), wind->gusts,
                          wind->gust_seconds != 0 ? wind->gust_seconds : default_gust_seconds};
    if (!(rp_vec3_length(weather.velocity) <= greatest_wind_speed && weather.gusts >= 0 &&
          weather.gusts <= 1 && weather.gust_seconds >= 0.1F && weather.gust_seconds <= 1000)) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT,
                              "the wind must be at most 100 metres a second, with gusts from 0 to "
                              "1, and gust_seconds from 0.1 to 1,000");
    }
    rp_stagecraft_of(client->play)->weather = weather;
    return RP_OK;
}
