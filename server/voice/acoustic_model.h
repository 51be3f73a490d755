// PocketSphinx's model of American English: a hidden Markov model for each phone in each context,
// whose states (senones) weigh the Gaussians of their phone's codebook. Its files are read here,
// since PocketSphinx's decoder gives out no scores by frame and is too slow to compute them all.
#ifndef RP_VOICE_ACOUSTIC_MODEL_H
#define RP_VOICE_ACOUSTIC_MODEL_H

#include "base/arena.h"
#include "voice/cepstra.h"
#include "voice/phones.h"

enum { RP_PHONE_STATES = 3, RP_SENONE_COUNT = 5126, RP_NEAREST_GAUSSIANS = 4 };

typedef struct rp_acoustic_model rp_acoustic_model;

// In the order of the model's file.
typedef enum { RP_WITHIN_WORD, RP_STARTS_WORD, RP_ENDS_WORD, RP_IS_WORD } rp_word_position;

typedef struct {
    uint16_t senones[RP_PHONE_STATES];
} rp_phone_states;

// How one frame lies in one phone's codebook: all that its senones need.
typedef struct {
    float log_scale;
    float densities[RP_STREAM_COUNT][RP_NEAREST_GAUSSIANS];
    uint8_t gaussians[RP_STREAM_COUNT][RP_NEAREST_GAUSSIANS];
} rp_codebook_match;

// On failure returns NULL and sets `problem` to a message in the arena.
rp_acoustic_model *rp_acoustic_model_open(rp_arena *arena, const char *folder,
                                          const char **problem);

void rp_acoustic_model_close(rp_acoustic_model *model);

rp_phone_states rp_phone_in_any_context(rp_phone phone);

rp_phone_states rp_phone_in_context(const rp_acoustic_model *model, rp_phone phone, rp_phone before,
                                    rp_phone after, rp_word_position position);

// The chance that a state lasts for another frame.
float rp_chance_to_stay(const rp_acoustic_model *model, rp_phone phone, uint32_t state);

rp_codebook_match rp_codebook_compare(const rp_acoustic_model *model, rp_phone phone,
                                      const rp_cepstrum *frame);

// The natural logarithm of a frame's likelihood. `match` is with the senone's own phone.
float rp_senone_score(const rp_acoustic_model *model, uint16_t senone,
                      const rp_codebook_match *match);

#endif
