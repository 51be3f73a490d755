// Finds what loads without an error and yet cannot be what the designer meant.
#ifndef RP_REVIEW_WARNINGS_H
#define RP_REVIEW_WARNINGS_H

#include "character/game.h"
#include "review/ledger.h"

// Adds every warning. `scenarios` is what the game's scenarios do, which counts as use.
void rp_review_game(const rp_game *game, const rp_ledger *scenarios, rp_report *report);

// Its parts.
void rp_review_starts(const rp_game *game, const rp_ledger *scenarios, rp_report *report);
void rp_review_floating(const rp_game *game, rp_report *report);
void rp_review_loads(const rp_game *game, rp_report *report);
void rp_review_modifiers(const rp_rules *rules, rp_report *report);
void rp_review_twins(const rp_rules *rules, rp_report *report);

#endif
