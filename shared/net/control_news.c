#include "net/news_fields.h"

void rp_control_news_write(rp_writer *writer, const rp_wire *wire, const rp_news *news) {
    const rp_control_news *control = &news->control;
    rp_write_index(writer, control->kind, RP_CONTROL_NEWS_KIND_COUNT);
    rp_write_news_other(writer, wire, news);
    if (control->kind != RP_CONTROL_NEWS_REFUSED) {
        return;
    }
    rp_write_index(writer, control->denial, RP_DENIAL_COUNT);
    rp_write_index(writer, control->ability, wire->game->rules.ability_count);
}

void rp_control_news_read(rp_reader *reader, const rp_wire *wire, rp_news *news, uint32_t tick) {
    (void)tick;
    rp_control_news *control = &news->control;
    *control = (rp_control_news){.ability = RP_NONE};
    control->kind = (rp_control_news_kind)rp_read_index(reader, RP_CONTROL_NEWS_KIND_COUNT);
    news->other = rp_read_news_other(reader, wire, news->actor);
    if (control->kind != RP_CONTROL_NEWS_REFUSED) {
        return;
    }
    control->denial = (rp_denial)rp_read_index(reader, RP_DENIAL_COUNT);
    control->ability = (uint16_t)rp_read_index(reader, wire->game->rules.ability_count);
}
