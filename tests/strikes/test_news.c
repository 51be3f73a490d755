// News of strikes is small, comes back as it was written, and is never trusted.
#include "base/hash.h"
#include "sim/news_queue.h"
#include "strikes/range.h"

static const rp_strike *strike_of_kind(const table *self, rp_strike_kind kind, bool homes) {
    rp_strike *const *strike = self->game->strikes->list.items;
    while ((*strike)->kind != kind || ((*strike)->homing.turn_rate > 0) != homes) {
        strike++;
    }
    return *strike;
}

static uint32_t round_trip(const rp_wire *wire, rp_stream stream, rp_news *news) {
    rp_encoded_news encoded = rp_news_encode(wire, stream, news, 0);
    assert_true(rp_news_bit_count(&encoded) <= 8 * RP_MAX_NEWS_BYTES);
    rp_reader reader = rp_reader_on(encoded.bytes, (rp_news_bit_count(&encoded) + 7U) / 8);
    *news = rp_news_read(&reader, wire, stream, 100000);
    assert_true(rp_read_to_end(&reader));
    return rp_news_bit_count(&encoded);
}

// 64 players who each fire 10 shots a second may take a third of 128 kbit/s.
TEST(a_tracer_takes_under_nine_bytes_and_a_pellet_half_of_that) {
    table *self = open_range(steady_link(0));
    rp_wire wire = rp_wire_of(self->game, 64, 60);
    rp_news news = {.kind = RP_NEWS_LAUNCH, .actor = 1, .strike.topic = RP_TOLD_TRACER};
    rp_tracer *tracer = &news.strike.tracer;
    tracer->strike = strike_of_kind(self, RP_STRIKE_HITSCAN, false);
    rp_tracer_add(tracer, (rp_tracer_leg){.end = {1000, 70, -1500}});
    assert_true(round_trip(&wire, RP_STREAM_OTHERS, &news) <= 128000 / 3 / 640);
    for (int32_t pellet = 1; pellet < RP_TRACER_LEGS; pellet++) {
        rp_spot end = {1000 + pellet % 3 * 40, 70 + pellet % 2 * 30, -1500};
        assert_true(rp_tracer_add(tracer, (rp_tracer_leg){end, RP_LEG_AT_BODY, false}));
    }
    assert_true(round_trip(&wire, RP_STREAM_OTHERS, &news) <= 66 + 7 * 33);
    assert_int_equal(tracer->legs[7].end.x, 1040);
    assert_int_equal(tracer->legs[7].ending, RP_LEG_AT_BODY);
    table_close(self);
}

TEST(the_longest_news_fits) {
    table *self = open_range(steady_link(0));
    rp_wire wire = rp_wire_of(self->game, RP_MAX_ACTORS, 128);
    rp_spot corner = rp_spot_of((rp_vec3){1e9F, 1e9F, 1e9F});
    rp_news news = {.kind = RP_NEWS_LAUNCH, .actor = 1, .strike.topic = RP_TOLD_VOLLEY};
    rp_launch launch = {
        strike_of_kind(self, RP_STRIKE_PROJECTILE, true), 99000, corner, 65000, -9, 31, 7};
    while (rp_volley_add(&news.strike.volley, &launch)) {
        launch.yaw += 400;
        launch.pitch -= 400;
    }
    round_trip(&wire, RP_STREAM_OWN, &news);
    rp_launch last = rp_volley_launch(&news.strike.volley, RP_VOLLEY_PELLETS - 1);
    assert_int_equal(last.yaw, 67000 - RP_FULL_TURN);
    assert_int_equal(last.pitch + 2009, 0);
    assert_int_equal(last.tick, 99000);
    assert_int_equal(last.age, 31);
    assert_int_equal(last.target, 7);

    news.strike = (rp_strike_news){
        RP_TOLD_TRACER, .tracer = {.strike = strike_of_kind(self, RP_STRIKE_HITSCAN, false),
                                   .has_origin = true,
                                   .origin = corner}};
    while (rp_tracer_add(&news.strike.tracer, (rp_tracer_leg){.end = corner})) {
        corner = (rp_spot){-corner.x, -corner.y, -corner.z};
    }
    assert_true(news.strike.tracer.count > 0);
    round_trip(&wire, RP_STREAM_OWN, &news);
    table_close(self);
}

TEST(noise_is_refused_or_makes_sense) {
    table *self = open_range(steady_link(0));
    rp_wire wire = rp_wire_of(self->game, 8, 60);
    uint32_t generator = 1;
    uint32_t launches = 0;
    for (int count = 0; count < 200000; count++) {
        uint32_t words[RP_MAX_NEWS_BYTES / 4];
        for (size_t index = 0; index < RP_COUNT_OF(words); index++) {
            words[index] = rp_random_bits(&generator);
        }
        rp_reader reader = rp_reader_on((const uint8_t *)words, sizeof words);
        rp_news news = rp_news_read(&reader, &wire, (rp_stream)(count % RP_STREAM_COUNT), 1000);
        if (reader.failed || news.kind != RP_NEWS_LAUNCH) {
            continue;
        }
        launches++;
        if (news.strike.topic == RP_TOLD_TRACER) {
            assert_in_range(news.strike.tracer.count, 1, RP_TRACER_LEGS);
            assert_false(news.strike.tracer.legs[0].goes_on);
        } else {
            assert_in_range(news.strike.volley.count, 1, RP_VOLLEY_PELLETS);
            assert_int_not_equal(news.strike.volley.first.strike->kind, RP_STRIKE_BEAM);
        }
    }
    assert_true(launches > 1000);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tracer_takes_under_nine_bytes_and_a_pellet_half_of_that),
        cmocka_unit_test(the_longest_news_fits),
        cmocka_unit_test(noise_is_refused_or_makes_sense),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
