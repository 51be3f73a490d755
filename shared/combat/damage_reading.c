#include "combat/damage_reading.h"

rp_tag_table rp_damage_read_table(rp_compiler *compiler, const rp_value *object, const char *key,
                                  rp_damage_stage_kind reader) {
    const rp_value *given = rp_expect_object(compiler->report, rp_value_member(object, key));
    if (given != NULL && (rp_damage_rules_of(compiler)->stage_kinds >> reader & 1) == 0) {
        rp_report_error(compiler->report, given->key_place,
                        "\"%s\" needs the stage \"%s\" among the game's \"stages\" of damage", key,
                        rp_damage_stage_shape.keys[reader]);
    }
    rp_tagged_value *items = RP_ARENA_NEW(compiler->arena, rp_tagged_value, rp_value_count(given));
    uint32_t count = 0;
    RP_EACH_VALUE (member, given) {
        rp_value name = rp_key_as_text(member);
        items[count].tag = rp_compile_tag(compiler, &name, RP_MENTION_TAG_LABEL);
        items[count++].value = rp_compile_effect_value(compiler, member, 1);
    }
    return (rp_tag_table){items, count};
}

rp_doses rp_damage_read_doses(rp_compiler *compiler, const rp_value *object, const char *key) {
    const rp_value *given = rp_expect_object(compiler->report, rp_value_member(object, key));
    rp_dose *items = RP_ARENA_NEW(compiler->arena, rp_dose, rp_value_count(given));
    uint32_t count = 0;
    RP_EACH_VALUE (member, given) {
        rp_value name = rp_key_as_text(member);
        items[count].ailment = rp_expect_name(
            compiler->report, &name, &rp_damage_rules_of(compiler)->ailment_names, "ailment");
        items[count++].value = rp_compile_effect_value(compiler, member, 0);
    }
    return (rp_doses){items, count};
}

rp_response rp_damage_read_response(rp_compiler *compiler, const rp_value *object,
                                    const rp_response *inherited) {
    rp_response response = {.event = RP_NONE, .cue = RP_NONE};
    if (inherited != NULL) {
        response = *inherited;
    }
    if (rp_value_member(object, "effects") != NULL) {
        response.effects = rp_compile_effect_names(compiler, rp_value_member(object, "effects"));
    }
    if (rp_value_member(object, "event") != NULL) {
        response.event = rp_member_tag(compiler, object, "event", RP_MENTION_EVENT_SENT);
    }
    if (rp_value_member(object, "cue") != NULL) {
        response.cue = rp_member_tag(compiler, object, "cue", RP_MENTION_TAG_CUE);
    }
    return response;
}

uint16_t rp_damage_read_store(rp_compiler *compiler, const rp_value *object, const char *key) {
    const rp_value *name = rp_expect_member(compiler->report, object, key);
    uint16_t attribute = rp_compile_attribute_name(compiler, name);
    if (attribute != RP_NONE && compiler->rules->attributes[attribute].is_meta) {
        rp_report_error(compiler->report, name->place,
                        "\"%s\" needs an attribute that holds a value, and \"%s\" is meta", key,
                        name->text);
    }
    return attribute;
}
