// The track's records of slow motion. The table may only grow at its end.
#include "net/bubble_news.h"
#include "replay/track.h"

#define PLAIN(member) RP_FIELD_OF(rp_bubble, member, RP_FORM_PLAIN, RP_UNNAMED)
#define SIGNED(member) RP_FIELD_OF(rp_bubble, member, RP_FORM_SIGNED, RP_UNNAMED)

static const rp_field *const fields =
    RP_FIELDS(PLAIN(owner), PLAIN(begins), PLAIN(ends), PLAIN(scale), PLAIN(own_scale),
              PLAIN(radius), SIGNED(centre.x), SIGNED(centre.y), SIGNED(centre.z));

void rp_track_write_bubble(rp_tape *tape, const rp_bubble *bubble) {
    rp_fields_write(tape, RP_TRACK_BUBBLE, fields, bubble, NULL, 0);
}

bool rp_track_read_bubble(const rp_record *record, rp_bubble *bubble) {
    *bubble = (rp_bubble){0};
    return record->kind == RP_TRACK_BUBBLE && rp_fields_read(record, fields, NULL, bubble) &&
           rp_bubble_is_sound(bubble);
}
