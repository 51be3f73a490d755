// Compares the faces among a game's art with its models.
#ifndef RP_REVIEW_FACES_H
#define RP_REVIEW_FACES_H

#include "content/files.h"
#include "content/report.h"

// Frontends choose the outfits, and a face skips a bone that an outfit lacks. So this warns only of
// a bone that no model has, in the art or among the rules.
void rp_review_faces(const rp_files *art, const rp_files *rules, rp_report *report);

#endif
