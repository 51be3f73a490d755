#include "sim/damage/credit.h"

enum { MARKS = RP_COUNT_OF(((rp_ledger *)NULL)->marks) };

static bool is_same(rp_culprit first, rp_culprit second) {
    return first.pilot == second.pilot && (first.pilot != 0 || first.body == second.body);
}

static uint32_t place_to_give_up(const rp_ledger *ledger, rp_culprit culprit) {
    uint32_t place = MARKS - 1;
    for (uint32_t index = 0; index < MARKS; index++) {
        rp_culprit known = ledger->marks[index].culprit;
        if (is_same(known, culprit)) {
            return index;
        }
        place = known.pilot == 0 ? index : place;
    }
    return place;
}

void rp_ledger_note(rp_ledger *ledger, rp_mark mark) {
    uint32_t place = place_to_give_up(ledger, mark.culprit);
    rp_mark *earlier = &ledger->marks[place];
    if (!mark.has_hurt && earlier->has_hurt && is_same(earlier->culprit, mark.culprit)) {
        earlier->culprit = mark.culprit;
        return;
    }
    memmove(&ledger->marks[1], &ledger->marks[0], place * sizeof mark);
    ledger->marks[0] = mark;
}

const rp_mark *rp_ledger_find(const rp_ledger *ledger, rp_actor_id body) {
    for (uint32_t index = 0; index < MARKS; index++) {
        if (ledger->marks[index].culprit.body == body) {
            return &ledger->marks[index];
        }
    }
    return NULL;
}

rp_credit rp_ledger_credit(const rp_ledger *ledger, uint32_t first_tick) {
    rp_credit credit = {0};
    uint32_t count = 0;
    for (uint32_t index = 0; index < MARKS; index++) {
        const rp_mark *mark = &ledger->marks[index];
        if (!mark->has_hurt || mark->tick < first_tick) {
            continue;
        }
        if (credit.killer.body == 0) {
            credit.killer = mark->culprit;
        } else if (mark->culprit.pilot != 0 && count < RP_MAX_ASSISTS) {
            credit.assists[count++] = mark->culprit.pilot;
        }
    }
    return credit;
}
