#include "net/field_kinds.h"

#include "net/news.h"

_Static_assert(RP_FIRST_ENTITY_FIELD - RP_FIRST_NEWS_FIELD == RP_NEWS_KIND_COUNT,
               "each kind of news is a kind of field");

const char *rp_field_kind_name(rp_field_kind kind) {
    static const char *const names[RP_FIELD_KIND_COUNT] = {
        [RP_FIELD_SEAL_AND_HEADERS] = "seal_and_headers",
        [RP_FIELD_LETTERS] = "letters",
        [RP_FIELD_DOWNLOADS] = "downloads",
        [RP_FIELD_HEAD] = "head",
        [RP_FIELD_OWN_STATE] = "own_state",
        [RP_FIELD_BUBBLES] = "bubbles",
        [RP_FIELD_RUIN] = "ruin",
        [RP_FIELD_RECORDS] = "records",
        [RP_FIELD_NEWS_CUE_EXECUTED] = "news_cue_executed",
        [RP_FIELD_NEWS_CUE_ADDED] = "news_cue_added",
        [RP_FIELD_NEWS_CUE_REMOVED] = "news_cue_removed",
        [RP_FIELD_NEWS_ACTIVATION] = "news_activation",
        [RP_FIELD_NEWS_LAUNCH] = "news_launch",
        [RP_FIELD_NEWS_HIT] = "news_hit",
        [RP_FIELD_NEWS_DAMAGE] = "news_damage",
        [RP_FIELD_NEWS_BOX] = "news_box",
        [RP_FIELD_NEWS_CONTROL] = "news_control",
        [RP_FIELD_POSITIONS] = "positions",
        [RP_FIELD_AIMS] = "aims",
        [RP_FIELD_IDENTITIES] = "identities",
        [RP_FIELD_ANIMATION] = "animation",
        [RP_FIELD_SYSTEMS] = "systems",
        [RP_FIELD_ATTRIBUTES] = "attributes",
        [RP_FIELD_TAGS] = "tags",
        [RP_FIELD_ABILITIES] = "abilities",
        [RP_FIELD_EFFECTS] = "effects",
        [RP_FIELD_CUES] = "cues",
    };
    return names[kind];
}
