// The chosen bones of every clip are sampled when a game loads, and compared when a clip is
// entered.
#include "anim/matching.h"

#include "anim/library.h"
#include "base/floats.h"

enum { BIN_LENGTH = RP_WHOLE_CLIP / RP_MATCH_BINS, SAMPLES = RP_MATCH_BINS + 1 };

// A difference in velocity counts as the distance that it makes in this time.
static const float velocity_seconds = 0.1F;

typedef struct {
    const rp_rig *rig;
    uint32_t clip_count;
    uint16_t columns[RP_MAX_BONES]; // each chosen bone's place in a sample, plus 1
    uint32_t column_count;
    rp_vec3 *places; // by clip, sample and column
} survey;

static bool belongs(const survey *all, uint32_t clip) {
    return all->rig->clips[clip].rig == all->rig->number && all->rig->clips[clip].keys != NULL;
}

static rp_vec3 *places_of(const survey *all, uint32_t clip, uint32_t sample) {
    return all->places + ((size_t)clip * SAMPLES + sample) * all->column_count;
}

static void sample_clips(survey *all, rp_arena *arena) {
    const rp_rig *rig = all->rig;
    const rp_skeleton *skeleton = &rig->model->skeleton;
    rp_pose *pose = rp_pose_create(arena, skeleton);
    rp_matrix *matrices = RP_ARENA_NEW(arena, rp_matrix, skeleton->bone_count);
    all->places =
        RP_ARENA_NEW(arena, rp_vec3, (size_t)all->clip_count * SAMPLES * all->column_count);
    for (uint32_t clip = 0; clip < all->clip_count; clip++) {
        for (uint32_t sample = 0; sample < SAMPLES && belongs(all, clip); sample++) {
            const rp_clip *source = &rig->clips[clip];
            rp_clip_sample(pose, rig, source, source->seconds * (float)sample / RP_MATCH_BINS);
            rp_pose_to_model(pose, &rig->placement, matrices);
            for (uint32_t bone = 0; bone < skeleton->bone_count; bone++) {
                if (all->columns[bone] != 0) {
                    places_of(all, clip, sample)[all->columns[bone] - 1] = matrices[bone].origin;
                }
            }
        }
    }
}

// Two vectors for each bone: where it is, and how it moves.
static void describe(const survey *all, rp_ids bones, uint32_t clip, uint32_t bin,
                     rp_vec3 *features) {
    float scale = velocity_seconds * RP_MATCH_BINS / all->rig->clips[clip].seconds;
    for (uint32_t index = 0; index < bones.count; index++) {
        uint32_t column = all->columns[bones.items[index]] - 1U;
        rp_vec3 place = places_of(all, clip, bin)[column];
        features[2 * index] = place;
        features[2 * index + 1] =
            rp_vec3_scale(rp_vec3_subtract(places_of(all, clip, bin + 1)[column], place), scale);
    }
}

enum { LANES = 4 };

// In groups that are weighed at once, and there by feature and axis.
typedef struct rp_entrances {
    float features[RP_MATCH_BINS / LANES][2 * RP_MAX_MATCH_BONES][3][LANES];
    uint16_t positions[RP_MATCH_BINS];
    uint32_t count;
    const survey *all;
} entrances;

// The first position of a bin that lies in an entry window, or RP_NEVER. Without any, all do.
static uint32_t entry_in(const rp_clip *clip, uint32_t bin) {
    uint32_t first = RP_NEVER;
    bool has_windows = false;
    for (uint32_t index = 0; index < clip->window_count; index++) {
        const rp_window *window = &clip->windows[index];
        has_windows |= window->is_entry;
        if (window->is_entry && window->from < (bin + 1) * BIN_LENGTH &&
            window->to > bin * BIN_LENGTH) {
            first = rp_min_u32(first, rp_max_u32(window->from, bin * BIN_LENGTH));
        }
    }
    return has_windows ? first : bin * BIN_LENGTH;
}

static rp_floats costs_of(const entrances *ways, uint32_t first, const rp_vec3 *features,
                          uint32_t feature_count) {
    rp_floats costs = {0};
    for (uint32_t feature = 0; feature < feature_count; feature++) {
        const float(*axes)[LANES] = ways->features[first / LANES][feature];
        rp_floats x = features[feature].x - rp_floats_load(&axes[0][first % LANES]);
        rp_floats y = features[feature].y - rp_floats_load(&axes[1][first % LANES]);
        rp_floats z = features[feature].z - rp_floats_load(&axes[2][first % LANES]);
        costs += x * x + y * y + z * z;
    }
    return costs;
}

static uint16_t nearest(const entrances *ways, const rp_vec3 *features, uint32_t feature_count) {
    uint32_t best = 0;
    float least = FLT_MAX;
    for (uint32_t first = 0; first < ways->count; first += LANES) {
        float costs[LANES];
        for (uint32_t lane = 0; lane < LANES; lane += RP_FLOATS) {
            rp_floats_store(costs + lane, costs_of(ways, first + lane, features, feature_count));
        }
        if (rp_min(rp_min(costs[0], costs[1]), rp_min(costs[2], costs[3])) >= least) {
            continue;
        }
        for (uint32_t lane = 0; lane < LANES && first + lane < ways->count; lane++) {
            best = costs[lane] < least ? first + lane : best;
            least = rp_min(least, costs[lane]);
        }
    }
    return ways->positions[best];
}

static void add_entrance(entrances *ways, const survey *all, const rp_clip *clip, uint32_t bin) {
    rp_vec3 features[2 * RP_MAX_MATCH_BONES];
    describe(all, clip->match_bones, (uint32_t)(clip - all->rig->clips), bin, features);
    for (uint32_t feature = 0; feature < 2 * clip->match_bones.count; feature++) {
        float(*axes)[LANES] = ways->features[ways->count / LANES][feature];
        axes[0][ways->count % LANES] = features[feature].x;
        axes[1][ways->count % LANES] = features[feature].y;
        axes[2][ways->count % LANES] = features[feature].z;
    }
    ways->positions[ways->count++] = (uint16_t)entry_in(clip, bin);
}

static void list_entrances(rp_arena *arena, const survey *all, rp_clip *clip) {
    entrances *ways = RP_ARENA_NEW(arena, entrances, 1);
    ways->all = all;
    for (uint32_t bin = 0; bin < RP_MATCH_BINS; bin++) {
        if (entry_in(clip, bin) != RP_NEVER) {
            add_entrance(ways, all, clip, bin);
        }
    }
    clip->entrances = ways;
}

uint16_t rp_matching_entry(const rp_rig *rig, const rp_clip *clip, const rp_clip *source,
                           uint32_t bin) {
    rp_vec3 features[2 * RP_MAX_MATCH_BONES];
    describe(clip->entrances->all, clip->match_bones, (uint32_t)(source - rig->clips), bin,
             features);
    return nearest(clip->entrances, features, 2 * clip->match_bones.count);
}

static void choose_columns(survey *all) {
    for (uint32_t clip = 0; clip < all->clip_count; clip++) {
        rp_ids bones = belongs(all, clip) ? all->rig->clips[clip].match_bones : (rp_ids){0};
        for (uint32_t index = 0; index < bones.count; index++) {
            uint16_t *column = &all->columns[bones.items[index]];
            *column = *column != 0 ? *column : (uint16_t)++all->column_count;
        }
    }
}

void rp_bake_entries(rp_library *library, const rp_rig *rig) {
    rp_arena *arena = library->compiler->arena;
    survey *all = RP_ARENA_NEW(arena, survey, 1);
    *all = (survey){.rig = rig, .clip_count = library->clip_names->list.count};
    choose_columns(all);
    if (all->column_count == 0) {
        return;
    }
    sample_clips(all, arena);
    for (uint32_t clip = 0; clip < all->clip_count; clip++) {
        if (belongs(all, clip) && library->clips[clip].match_bones.count > 0) {
            list_entrances(arena, all, &library->clips[clip]);
        }
    }
}
