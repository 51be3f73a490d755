#include "stage/trigger.h"

rp_view_trigger rp_view_trigger_read(rp_view_form form) {
    const char *const *occasions =
        RP_KEYS("nothing", "kill", "parry", "collapse", "match_start", "match_end", "cue", "timer");
    rp_view_trigger trigger = {
        .occasion = rp_view_form_choice(form, "on", occasions, RP_OCCASION_NONE),
        .cue = rp_view_form_text(form, "cue", ""),
        .every_seconds = rp_view_form_number(form, "every_seconds", 1, 3600, 30)};
    if (trigger.occasion == RP_OCCASION_CUE) {
        rp_art_require(form.art, form.object, "cue");
    }
    return trigger;
}
