// The kinds of field by which a server accounts for what it sends.
#ifndef RP_NET_FIELD_KINDS_H
#define RP_NET_FIELD_KINDS_H

#include <stdint.h>

typedef enum {
    RP_FIELD_SEAL_AND_HEADERS, // all that the transport adds, which no session knows of
    RP_FIELD_LETTERS,
    RP_FIELD_DOWNLOADS,

    // The rest are parts of snapshots.
    RP_FIELD_HEAD, // with the packet's number, the counts of news and the padding
    RP_FIELD_OWN_STATE,
    RP_FIELD_BUBBLES,
    RP_FIELD_RUIN,
    RP_FIELD_RECORDS, // which actors follow, on what baselines, and where their facts end

    // In the order of rp_news_kind.
    RP_FIELD_NEWS_CUE_EXECUTED,
    RP_FIELD_NEWS_CUE_ADDED,
    RP_FIELD_NEWS_CUE_REMOVED,
    RP_FIELD_NEWS_ACTIVATION,
    RP_FIELD_NEWS_LAUNCH,
    RP_FIELD_NEWS_HIT,
    RP_FIELD_NEWS_DAMAGE,
    RP_FIELD_NEWS_BOX,
    RP_FIELD_NEWS_CONTROL,

    // Those of an entity.
    RP_FIELD_POSITIONS,
    RP_FIELD_AIMS,
    RP_FIELD_IDENTITIES,
    RP_FIELD_ANIMATION,
    RP_FIELD_SYSTEMS,
    RP_FIELD_ATTRIBUTES,
    RP_FIELD_TAGS,
    RP_FIELD_ABILITIES,
    RP_FIELD_EFFECTS,
    RP_FIELD_CUES,
    RP_FIELD_KIND_COUNT,

    RP_FIRST_SNAPSHOT_FIELD = RP_FIELD_HEAD,
    RP_FIRST_NEWS_FIELD = RP_FIELD_NEWS_CUE_EXECUTED,
    RP_FIRST_ENTITY_FIELD = RP_FIELD_POSITIONS,
} rp_field_kind;

typedef struct {
    uint64_t bits[RP_FIELD_KIND_COUNT];
} rp_field_totals;

// What one entity's delta holds.
typedef struct {
    uint32_t bits[RP_FIELD_KIND_COUNT - RP_FIRST_ENTITY_FIELD];
} rp_entity_bill;

static inline void rp_entity_bill_add(rp_entity_bill *bill, rp_field_kind kind, uint32_t bits) {
    bill->bits[kind - RP_FIRST_ENTITY_FIELD] += bits;
}

// As metrics and the admin API give it.
const char *rp_field_kind_name(rp_field_kind kind);

#endif
