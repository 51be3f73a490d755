// What the codings of all kinds of news share.
#ifndef RP_NET_NEWS_FIELDS_H
#define RP_NET_NEWS_FIELDS_H

#include "net/news.h"

void rp_write_news_actor(rp_writer *writer, const rp_wire *wire, rp_actor_id actor);
rp_actor_id rp_read_news_actor(rp_reader *reader, const rp_wire *wire);
void rp_write_news_other(rp_writer *writer, const rp_wire *wire, const rp_news *news);
rp_actor_id rp_read_news_other(rp_reader *reader, const rp_wire *wire, rp_actor_id actor);
void rp_write_news_spot(rp_writer *writer, rp_spot spot);
// Whether rp_spot_of could have given it, give or take some metres.
bool rp_spot_is_sound(rp_spot spot);

rp_spot rp_read_news_spot(rp_reader *reader);

// What follows the kind, the actor and the cause. `tick` is that of the snapshot.
void rp_strike_news_write(rp_writer *writer, const rp_wire *wire, const rp_news *news);
void rp_strike_news_read(rp_reader *reader, const rp_wire *wire, rp_news *news, uint32_t tick);
void rp_damage_news_write(rp_writer *writer, const rp_wire *wire, const rp_news *news);
void rp_damage_news_read(rp_reader *reader, const rp_wire *wire, rp_news *news, uint32_t tick);
void rp_box_news_write(rp_writer *writer, const rp_wire *wire, const rp_news *news);
void rp_box_news_read(rp_reader *reader, const rp_wire *wire, rp_news *news, uint32_t tick);
void rp_control_news_write(rp_writer *writer, const rp_wire *wire, const rp_news *news);
void rp_control_news_read(rp_reader *reader, const rp_wire *wire, rp_news *news, uint32_t tick);

#endif
