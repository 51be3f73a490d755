#include "net/entity.h"

#include "net/news_fields.h"

rp_entity_bill rp_entity_write(rp_writer *writer, const rp_fact_frame *frame,
                               const rp_baselines *baselines, const rp_entity *entity) {
    static const rp_placement origin;
    rp_entity_bill bill = {0};
    rp_placement_spread spread = {0};
    rp_fact_baselines others = {0};
    if (baselines->age == 0) {
        uint32_t start = writer->bit_count;
        rp_write_number(writer, entity->id >> 16, RP_GENERATION_ORDER);
        rp_entity_bill_add(&bill, RP_FIELD_IDENTITIES, writer->bit_count - start);
        rp_placement_spread_over(&spread, &entity->placement, &origin);
        others.items[others.count++] = NULL;
    }
    const rp_facts *last = entity->facts;
    for (uint32_t index = 0; index < baselines->count; index++) {
        const rp_facts *facts = baselines->facts[index];
        rp_placement_spread_over(&spread, &entity->placement, baselines->placements[index]);
        if (facts != entity->facts && facts != last) {
            others.items[others.count++] = facts;
            last = facts;
        }
    }
    rp_placement_encode(writer, &entity->placement, &spread, baselines->age, others.count > 0,
                        &bill);
    if (others.count > 0) {
        rp_facts_write(writer, frame, &others, entity->facts, &bill);
    }
    return bill;
}

rp_entity rp_entity_read(rp_reader *reader, const rp_entity_room *room, uint32_t slot,
                         const rp_entity *baseline, uint32_t age) {
    rp_entity entity = age != 0 ? *baseline : (rp_entity){0};
    if (age == 0) {
        entity.id = rp_actor_id_of(slot, rp_read_number(reader, RP_GENERATION_ORDER));
    }
    if (rp_placement_decode(reader, &entity.placement, age)) {
        entity.facts = rp_facts_read(reader, &room->frame, room->pool, room->draft, entity.facts);
    } else if (rp_require(reader, entity.facts != NULL)) {
        rp_facts_share(entity.facts);
    } else {
        entity.facts = NULL;
    }
    rp_require(reader, rp_spot_is_sound(entity.placement.spot));
    return entity;
}
