// The cues of materials. Each kind has its own count, so that a volley's hits drown no break.
#include "sim/breaking/works.h"

void rp_breaking_cues_renew(rp_breaking *breaking) {
    static const uint32_t most[RP_MATERIAL_CUES] = {[RP_MATERIAL_HIT] = 4,
                                                    [RP_MATERIAL_BREAK] = 2,
                                                    [RP_MATERIAL_LAND] = 2,
                                                    [RP_MATERIAL_FUSE] = RP_MAX_EXPLOSIONS,
                                                    [RP_MATERIAL_EXPLOSION] = RP_MAX_EXPLOSIONS};
    memcpy(breaking->cues_left, most, sizeof most);
}

void rp_breaking_cue(rp_world *world, const rp_material *material, rp_material_cue kind,
                     rp_vec3 place, float magnitude) {
    if (material->cues[kind] == RP_NONE || world->breaking->cues_left[kind] == 0) {
        return;
    }
    world->breaking->cues_left[kind]--;
    rp_world_report(world,
                    &(rp_news){.kind = RP_NEWS_CUE_EXECUTED,
                               .subject = material->cues[kind],
                               .is_fleeting = true,
                               .has_place = true,
                               .place = rp_spot_of(place),
                               .magnitude = magnitude,
                               .level = 1},
                    RP_SEEN_BY_ALL);
}
