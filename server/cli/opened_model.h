// One glTF file on disk, ready for the loaders that games use.
#ifndef RP_CLI_OPENED_MODEL_H
#define RP_CLI_OPENED_MODEL_H

#include "anim/model.h"

typedef struct {
    rp_arena arena;
    rp_files files;
    rp_report report;
    rp_model_shelf shelf;
    rp_content content;
    const char *folder; // that its URIs cannot leave
    bool is_in_game;    // the folder is a game's
    const char *path;   // within the folder
    rp_place place;
    const rp_model *model; // once its user has loaded it
} rp_opened_model;

// `opened` is zeroed. Returns false after reporting that the file cannot be read.
bool rp_opened_model_read(rp_opened_model *opened, const char *on_disk);

// Prints the findings, and gives the exit status.
int rp_opened_model_close(rp_opened_model *opened);

#endif
