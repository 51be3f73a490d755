#include "sim/board.h"

#include <stdlib.h>

enum { BULLETIN_WORDS = RP_MAX_BULLETINS / 64 };

// What is sized for the most bulletins is left out of the arena, whose large pages are resident.
void rp_board_create(rp_board *board, rp_arena *arena, uint32_t slot_count) {
    *board = (rp_board){
        .bulletins = rp_allocate(RP_MAX_BULLETINS, sizeof(rp_bulletin)),
        .places = rp_allocate(BULLETIN_WORDS, sizeof(rp_atlas_page)),
        .slot_words = rp_set_words(slot_count),
        .mentioned = RP_ARENA_NEW(arena, uint64_t, rp_set_words(slot_count)),
        .last_mentions = RP_ARENA_NEW(arena, uint16_t, slot_count),
        .earlier_mentions = rp_allocate(2 * RP_MAX_BULLETINS + 1, sizeof(uint16_t)),
        .selected = rp_allocate(RP_MAX_BULLETINS, sizeof(uint16_t)),
    };
}

void rp_board_release(rp_board *board) {
    free(board->bulletins);
    free(board->places);
    free(board->earlier_mentions);
    free(board->selected);
}

void rp_board_clear(rp_board *board) {
    memset(board->placed, 0, rp_set_words(board->count) * sizeof(uint64_t));
    memset(board->mentioned, 0, board->slot_words * sizeof(uint64_t));
    board->count = 0;
}

static void mention(rp_board *board, rp_actor_id actor, uint32_t number) {
    if (actor != 0) {
        uint32_t slot = rp_actor_slot(actor);
        board->earlier_mentions[number] =
            rp_set_has(board->mentioned, slot) ? board->last_mentions[slot] : 0;
        board->last_mentions[slot] = (uint16_t)number;
        rp_set_add(board->mentioned, slot);
    }
}

bool rp_board_post(rp_board *board, const rp_bulletin *bulletin) {
    if (board->count == RP_MAX_BULLETINS) {
        return false;
    }
    uint32_t number = board->count++;
    board->bulletins[number] = *bulletin;
    mention(board, bulletin->actor, 2 * number + 1);
    mention(board, bulletin->victim, 2 * number + 2);
    if (bulletin->has_place) {
        rp_atlas_put(board->places, number, bulletin->place);
        rp_set_add(board->placed, number);
    }
    return true;
}

// A player has the news of its own body from the other stream.
bool rp_bulletin_concerns(const rp_bulletin *bulletin, const rp_interest *interest,
                          const rp_viewpoint *viewpoint) {
    if (bulletin->only_team != 0 && bulletin->only_team != viewpoint->team) {
        return false;
    }
    // Control may have moved since, and nothing makes up for such a cue or takes it back.
    if (bulletin->is_executed_cue && viewpoint->pilot != 0 &&
        (bulletin->pilot == viewpoint->pilot || bulletin->actor == viewpoint->body)) {
        return bulletin->pilot != viewpoint->pilot;
    }
    if (rp_interest_sees(interest, bulletin->actor)) {
        return true;
    }
    bool is_victim = bulletin->victim != 0 && bulletin->victim == viewpoint->body;
    bool is_near =
        bulletin->has_place && rp_is_within(bulletin->place, viewpoint->position, viewpoint->reach);
    return (bulletin->actor != viewpoint->body || viewpoint->body == 0) &&
           (is_victim || is_near || rp_interest_sees(interest, bulletin->victim));
}

static void add_mentions(const rp_board *board, uint32_t slot, uint64_t *bulletins) {
    for (uint32_t number = board->last_mentions[slot]; number != 0;
         number = board->earlier_mentions[number]) {
        rp_set_add(bulletins, (number - 1) / 2);
    }
}

// Makes a set of all that concern the client, and a few that do not.
static void find_likely(const rp_board *board, const rp_interest *interest,
                        const rp_viewpoint *viewpoint, uint64_t *likely) {
    for (uint32_t word = 0; word < rp_set_words(board->count); word++) {
        likely[word] = board->placed[word];
        if (likely[word] != 0) {
            likely[word] &= interest->gallery->scan(&board->places[word], viewpoint->position,
                                                    viewpoint->reach);
        }
    }
    for (uint32_t word = 0; word < interest->words; word++) {
        for (uint64_t bits = interest->outlook[word].seen & board->mentioned[word]; bits != 0;) {
            add_mentions(board, rp_set_pop(&bits, word), likely);
        }
    }
    if (viewpoint->body != 0 && rp_set_has(board->mentioned, rp_actor_slot(viewpoint->body))) {
        add_mentions(board, rp_actor_slot(viewpoint->body), likely);
    }
}

void rp_board_select(rp_board *board, const rp_interest *interest, const rp_viewpoint *viewpoint) {
    uint64_t likely[BULLETIN_WORDS];
    uint32_t count = 0;
    find_likely(board, interest, viewpoint, likely);
    for (uint32_t word = 0; word < rp_set_words(board->count); word++) {
        for (uint64_t bits = likely[word]; bits != 0;) {
            uint32_t number = rp_set_pop(&bits, word);
            board->selected[count] = (uint16_t)number;
            count += rp_bulletin_concerns(&board->bulletins[number], interest, viewpoint);
        }
    }
    board->selected_count = count;
}
