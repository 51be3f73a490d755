#include "game/renumbering.h"

#include "base/compiler.h"

uint16_t rp_renumber_in(const rp_names *from, const rp_names *to, uint32_t number) {
    uint32_t found =
        number < from->list.count ? rp_names_find(to, from->list.items[number].text) : RP_NO_NAME;
    return found != RP_NO_NAME ? (uint16_t)found : RP_NONE;
}

uint16_t rp_renumber_tag(const rp_renumbering *games, uint32_t tag) {
    const rp_rules *from = &games->from->rules;
    return tag < from->tag_count ? rp_rules_find_tag(&games->to->rules, from->tags[tag].name)
                                 : RP_NONE;
}

uint32_t rp_renumber_team(const rp_renumbering *games, uint32_t team) {
    if (team == 0 || team > games->from->team_names.list.count) {
        return team;
    }
    uint16_t number = RP_RENUMBER(games, team_names, team - 1);
    return number != RP_NONE ? number + 1U : 0;
}

uint64_t rp_renumber_buttons(const rp_renumbering *games, uint64_t buttons) {
    uint64_t renumbered = 0;
    for (; buttons != 0; buttons &= buttons - 1) {
        uint16_t button = RP_RENUMBER(games, rules.button_names, rp_lowest_bit(buttons));
        renumbered |= button != RP_NONE ? UINT64_C(1) << button : 0;
    }
    return renumbered;
}

static uint16_t renumbered_subject(const rp_renumbering *games, const rp_command *command) {
    switch (command->kind) {
    case RP_COMMAND_PRESS:
    case RP_COMMAND_RELEASE:
        return RP_RENUMBER(games, rules.button_names, command->subject);
    case RP_COMMAND_ACTIVATE:
        return RP_RENUMBER(games, rules.ability_names, command->subject);
    case RP_COMMAND_ACTIVATE_TAG:
        return rp_renumber_tag(games, command->subject);
    default:
        return RP_NONE;
    }
}

void rp_renumber_command(const rp_renumbering *games, rp_command *command) {
    command->subject = renumbered_subject(games, command);
    if (command->subject == RP_NONE) {
        command->kind = RP_COMMAND_NOTHING;
        command->subject = 0;
        command->target = 0;
    }
}
