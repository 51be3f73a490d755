// Uses what was loaded, since a value that should have been refused does its harm only then.
#ifndef RP_TESTS_FUZZ_PLAYING_H
#define RP_TESTS_FUZZ_PLAYING_H

#include "fuzz/fuzz.h"
#include "riposte/client.h"

// The files of the backdrop, and over them those of `parts`.
rp_files files_over_backdrop(const fuzz_parts *parts);

// Likewise, of one file. It keeps the bytes, which a NUL must follow.
rp_files files_over_part(const char *path, const void *bytes, size_t size);

// Loads them, and has a client play for a moment. False if they do not load.
bool play_game(const rp_files *files);

rp_art *art_of_files(const rp_files *files);

// Destroys it. False if it had a problem.
bool finish_art(rp_art *art);

// Shows "art/cutscenes/it" at times across its length. False if it had a problem.
bool play_cutscene(const rp_files *files);

#endif
