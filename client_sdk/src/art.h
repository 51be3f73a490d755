// A frontend's set of files.
#ifndef RP_SDK_ART_H
#define RP_SDK_ART_H

#include "anim/model.h"
#include "src/entry.h"

typedef struct rp_opened_model rp_opened_model;
typedef struct rp_opened_face rp_opened_face;
typedef struct rp_opened_cutscene rp_opened_cutscene;

struct rp_inner_art {
    rp_object object;
    rp_files files;
    rp_arena arena; // of what is read from them
    rp_report report;
    uint32_t told_count; // of the report's findings
    rp_names told;       // their texts
    rp_names questions;  // about lines, that have been answered since a file was last added
    RP_LIST(const void *) answers;
    rp_model_shelf shelf;
    rp_opened_model *models;
    rp_opened_face *faces; // read since a file was last added
    rp_opened_cutscene *cutscenes;
    uint32_t edition; // how many files have been added
};

// NULL without memory, or in a build without display extras.
rp_art *rp_art_create_with(const rp_allocator *allocator);

// Frees what its cutscenes hold outside its arena.
void rp_art_release_cutscenes(rp_inner_art *art);

// Copies in the findings of a report that belongs to another heap. False if the art's has failed.
bool rp_art_take_problems(rp_inner_art *art, const rp_report *report);

#endif
