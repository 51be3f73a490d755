#include "voice/acoustic_model.h"

#include "base/memory.h"
#include "base/scalar.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { GAUSSIANS = 128, TREE_NODES = 142108, CONTEXTS = 137095, SEQUENCES = 29324 };
enum { DEFINITION_FILE, MEANS_FILE, VARIANCES_FILE, WEIGHTS_FILE, TRANSITIONS_FILE, FILE_COUNT };

// The tree's levels are the position in the word, the phone, and the phones before and after it.
typedef struct {
    int16_t key;
    uint16_t child_count;
    uint32_t target; // The first child, or at a leaf the context.
} tree_node;

typedef struct {
    tree_node tree[TREE_NODES];
    struct {
        uint32_t sequence;
        uint32_t unused[2];
    } contexts[CONTEXTS];
    uint32_t senone_total;
    rp_phone_states sequences[SEQUENCES];
} definition_table;

typedef float gaussian_table[RP_PHONE_COUNT][RP_STREAM_COUNT][GAUSSIANS][RP_CEPSTRUM_SIZE];
typedef uint8_t weight_table[RP_STREAM_COUNT][GAUSSIANS][RP_SENONE_COUNT];
typedef float transition_table[RP_PHONE_COUNT][RP_PHONE_STATES][RP_PHONE_STATES + 1];

// Only this one model is understood. Each file is a header, a table and perhaps a checksum.
static const struct {
    const char *name;
    size_t header_bytes;
    size_t rest_bytes;
} layouts[FILE_COUNT] = {
    {"mdef", 1224, sizeof(definition_table)},
    {"means", 72, sizeof(gaussian_table) + 4},
    {"variances", 72, sizeof(gaussian_table) + 4},
    {"sendump", 640, sizeof(weight_table)},
    {"transition_matrices", 60, sizeof(transition_table) + 4},
};

// The Gaussians lie side by side, so that the compiler can take several in one instruction.
typedef struct {
    float means[RP_CEPSTRUM_SIZE][GAUSSIANS];
    float half_precisions[RP_CEPSTRUM_SIZE][GAUSSIANS];
    float log_peaks[GAUSSIANS];
} codebook;

struct rp_acoustic_model {
    void *files[FILE_COUNT];
    codebook codebooks[RP_PHONE_COUNT][RP_STREAM_COUNT];
    float weight_of_byte[UINT8_MAX + 1];
};

static size_t size_of_file(int file) {
    return layouts[file].header_bytes + layouts[file].rest_bytes;
}

static const void *table_of(const rp_acoustic_model *model, int file) {
    return (const char *)model->files[file] + layouts[file].header_bytes;
}

// Returns NULL, or why it failed.
static const char *map_file(rp_acoustic_model *model, int file, const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return strerror(errno);
    }
    struct stat status;
    void *bytes = MAP_FAILED;
    if (fstat(descriptor, &status) == 0 && (size_t)status.st_size == size_of_file(file)) {
        bytes = mmap(NULL, size_of_file(file), PROT_READ, MAP_PRIVATE, descriptor, 0);
    }
    close(descriptor);
    if (bytes == MAP_FAILED) {
        return "it is damaged, or of another model";
    }
    model->files[file] = bytes;
    return NULL;
}

static void fill_codebook(codebook *book, const float *means, const float *variances) {
    const float least_variance = 0.01F;
    for (int gaussian = 0; gaussian < GAUSSIANS; gaussian++) {
        double volume = 1;
        for (int axis = 0; axis < RP_CEPSTRUM_SIZE; axis++) {
            float variance = rp_max(*variances++, least_variance);
            book->means[axis][gaussian] = *means++;
            book->half_precisions[axis][gaussian] = 0.5F / variance;
            volume *= variance;
        }
        book->log_peaks[gaussian] = -0.5F * (float)log(volume);
    }
}

rp_acoustic_model *rp_acoustic_model_open(rp_arena *arena, const char *folder,
                                          const char **problem) {
    rp_acoustic_model *model = rp_allocate(1, sizeof *model);
    for (int file = 0; file < FILE_COUNT; file++) {
        const char *path = rp_arena_format(arena, "%s/%s", folder, layouts[file].name);
        const char *cause = map_file(model, file, path);
        if (cause != NULL) {
            *problem = rp_arena_format(
                arena, "cannot read the acoustic model's %s: %s; install pocketsphinx-en-us", path,
                cause);
            rp_acoustic_model_close(model);
            return NULL;
        }
    }
    const float *means = table_of(model, MEANS_FILE);
    const float *variances = table_of(model, VARIANCES_FILE);
    for (int phone = 0; phone < RP_PHONE_COUNT; phone++) {
        for (int stream = 0; stream < RP_STREAM_COUNT; stream++) {
            fill_codebook(&model->codebooks[phone][stream], means, variances);
            means += GAUSSIANS * RP_CEPSTRUM_SIZE;
            variances += GAUSSIANS * RP_CEPSTRUM_SIZE;
        }
    }
    for (int byte = 0; byte <= UINT8_MAX; byte++) {
        model->weight_of_byte[byte] = powf(1.0001F, -1024 * (float)byte);
    }
    return model;
}

void rp_acoustic_model_close(rp_acoustic_model *model) {
    for (int file = 0; file < FILE_COUNT && model->files[file] != NULL; file++) {
        munmap(model->files[file], size_of_file(file));
    }
    rp_free(model);
}

rp_phone_states rp_phone_in_any_context(rp_phone phone) {
    uint16_t first = (uint16_t)(phone * RP_PHONE_STATES);
    return (rp_phone_states){{first, first + 1, first + 2}};
}

static const tree_node *find_child(const definition_table *definition, const tree_node *parent,
                                   rp_phone key) {
    for (uint32_t index = 0; parent != NULL && index < parent->child_count; index++) {
        size_t child = (size_t)parent->target + index;
        if (child < TREE_NODES && definition->tree[child].key == (int)key) {
            return &definition->tree[child];
        }
    }
    return NULL;
}

rp_phone_states rp_phone_in_context(const rp_acoustic_model *model, rp_phone phone, rp_phone before,
                                    rp_phone after, rp_word_position position) {
    const definition_table *definition = table_of(model, DEFINITION_FILE);
    const uint32_t position_count = RP_IS_WORD + 1;
    // A context that English lacks in one place of a word, it may have in another.
    for (uint32_t attempt = 0; attempt < position_count; attempt++) {
        const tree_node *node = &definition->tree[(position + attempt) % position_count];
        node = find_child(definition, node, phone);
        node = find_child(definition, node, before);
        node = find_child(definition, node, after);
        if (node != NULL && node->target < CONTEXTS) {
            return definition->sequences[definition->contexts[node->target].sequence % SEQUENCES];
        }
    }
    return rp_phone_in_any_context(phone);
}

float rp_chance_to_stay(const rp_acoustic_model *model, rp_phone phone, uint32_t state) {
    const float *counts = table_of(model, TRANSITIONS_FILE);
    counts += (phone * RP_PHONE_STATES + state) * (RP_PHONE_STATES + 1);
    return counts[state] / (counts[state] + counts[state + 1]);
}

// The lowest bits of each score are its Gaussian's number, so that sorting needs no branches.
static void score_gaussians(const codebook *book, const float *point, float *restrict scores) {
    for (uint32_t gaussian = 0; gaussian < GAUSSIANS; gaussian++) {
        float score = book->log_peaks[gaussian];
#pragma GCC unroll 13
        for (int axis = 0; axis < RP_CEPSTRUM_SIZE; axis++) {
            float offset = point[axis] - book->means[axis][gaussian];
            score -= offset * offset * book->half_precisions[axis][gaussian];
        }
        scores[gaussian] =
            rp_float_from_bits((rp_float_to_bits(score) & -(uint32_t)GAUSSIANS) | gaussian);
    }
}

// Keeps the greatest so far in order, `stride` apart.
static inline void insert_score(float *greatest, int stride, float score) {
#pragma GCC unroll 4
    for (int rank = 0; rank < RP_NEAREST_GAUSSIANS; rank++) {
        float held = greatest[rank * stride];
        greatest[rank * stride] = rp_max(held, score);
        score = rp_min(held, score);
    }
}

// First in several lanes side by side, and then among the lanes' winners.
static void find_greatest(const float *scores, float *restrict greatest) {
    enum { LANES = 4 };
    float winners[RP_NEAREST_GAUSSIANS * LANES];
    for (size_t index = 0; index < RP_COUNT_OF(winners); index++) {
        winners[index] = -FLT_MAX;
    }
    memcpy(greatest, winners, RP_NEAREST_GAUSSIANS * sizeof *greatest);
    for (int first = 0; first < GAUSSIANS; first += LANES) {
        for (int lane = 0; lane < LANES; lane++) {
            insert_score(&winners[lane], LANES, scores[first + lane]);
        }
    }
    for (size_t index = 0; index < RP_COUNT_OF(winners); index++) {
        insert_score(greatest, 1, winners[index]);
    }
}

rp_codebook_match rp_codebook_compare(const rp_acoustic_model *model, rp_phone phone,
                                      const rp_cepstrum *frame) {
    rp_codebook_match match = {0};
    for (int stream = 0; stream < RP_STREAM_COUNT; stream++) {
        float scores[GAUSSIANS];
        float greatest[RP_NEAREST_GAUSSIANS];
        score_gaussians(&model->codebooks[phone][stream], frame->streams[stream], scores);
        find_greatest(scores, greatest);
        match.log_scale += greatest[0];
        for (int rank = 0; rank < RP_NEAREST_GAUSSIANS; rank++) {
            match.gaussians[stream][rank] = (uint8_t)(rp_float_to_bits(greatest[rank]) % GAUSSIANS);
            match.densities[stream][rank] = expf(greatest[rank] - greatest[0]);
        }
    }
    return match;
}

float rp_senone_score(const rp_acoustic_model *model, uint16_t senone,
                      const rp_codebook_match *match) {
    const uint8_t *weights = table_of(model, WEIGHTS_FILE);
    float likelihood = 1;
#pragma GCC unroll 3
    for (int stream = 0; stream < RP_STREAM_COUNT; stream++) {
        float sum = 0;
#pragma GCC unroll 4
        for (int rank = 0; rank < RP_NEAREST_GAUSSIANS; rank++) {
            int row = stream * GAUSSIANS + match->gaussians[stream][rank];
            uint8_t weight = weights[row * RP_SENONE_COUNT + senone];
            sum += match->densities[stream][rank] * model->weight_of_byte[weight];
        }
        likelihood *= sum;
    }
    return match->log_scale + logf(likelihood);
}
