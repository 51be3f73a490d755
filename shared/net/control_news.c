#include "net/news_fields.h"

void rp_control_news_write(rp_writer *writer, const rp_wire *wire, const rp_news *news) {
    rp_write_news_other(writer, wire, news);
}

void rp_control_news_read(rp_reader *reader, const rp_wire *wire, rp_news *news, uint32_t tick) {
    (void)tick;
    news->other = rp_read_news_other(reader, wire, news->actor);
}
