#include "replay/cinema.h"

#include "src/client.h"

#include <stdlib.h>

static void send_down(void *context, uint32_t connection, rp_lane lane, const uint8_t *bytes,
                      size_t size) {
    rp_arrival packet = {.kind = RP_ARRIVAL_PACKET, .lane = lane, .bytes = bytes, .size = size};
    rp_delay_line_put(&((cinema *)context)->seats[connection].down, 0, &packet);
}

static void close_down(void *context, uint32_t connection, rp_close_reason reason) {
    rp_delay_line_put(&((cinema *)context)->seats[connection].down, 0,
                      &(rp_arrival){.kind = RP_ARRIVAL_CLOSED, .reason = reason});
}

cinema *cinema_open(const char *path) {
    cinema *self = rp_allocate(1, sizeof *self);
    if (rp_replay_open(&self->file, path)) {
        self->theatre =
            rp_theatre_create(&(rp_theatre_options){.file = &self->file,
                                                    .max_connections = CINEMA_SEATS,
                                                    .outlet = {self, send_down, close_down}});
    }
    if (self->theatre == NULL) {
        fail_msg("%s: %s", path, self->file.error);
    }
    self->context = rp_context_create(NULL);
    return self;
}

void cinema_close(cinema *self) {
    for (uint32_t index = 0; index < self->seat_count; index++) {
        rp_client_destroy(self->seats[index].viewer.client);
        free(self->seats[index].viewer.events.items);
        rp_delay_line_release(&self->seats[index].down);
    }
    rp_context_destroy(self->context);
    rp_delay_line_release(&self->up);
    rp_theatre_destroy(self->theatre);
    rp_replay_close(&self->file);
    rp_arena_release(&self->texts);
    free(self);
}

static void send_up(cinema_seat *seat, rp_arrival arrival) {
    arrival.connection = (uint32_t)(seat - seat->house->seats);
    rp_delay_line_put(&seat->house->up, 0, &arrival);
}

static bool poll_seat(void *context, double now, rp_arrival *arrival) {
    return rp_delay_line_take(&((cinema_seat *)context)->down, now, arrival);
}

static void send_from_seat(void *context, double now, rp_lane lane, const uint8_t *bytes,
                           size_t size) {
    (void)now;
    send_up(context,
            (rp_arrival){.kind = RP_ARRIVAL_PACKET, .lane = lane, .bytes = bytes, .size = size});
}

static void flush_seat(void *context, double now) {
    (void)context, (void)now;
}

static rp_traffic measure_seat(void *context) {
    (void)context;
    return (rp_traffic){0};
}

static void leave_seat(void *context) {
    send_up(context, (rp_arrival){.kind = RP_ARRIVAL_CLOSED, .reason = RP_CLOSE_LEFT});
}

guest *cinema_join(cinema *self, rp_impairment link) {
    const uint32_t most_steps = 30 * CINEMA_STEPS_IN_SECOND;
    cinema_seat *seat = &self->seats[self->seat_count++];
    rp_client *client = rp_client_create(
        &(rp_client_options){.size = sizeof(rp_client_options), .context = self->context});
    *seat = (cinema_seat){.house = self, .viewer.client = client};
    send_up(seat, (rp_arrival){.kind = RP_ARRIVAL_OPENED});
    rp_delay_line_put(&seat->down, 0, &(rp_arrival){.kind = RP_ARRIVAL_OPENED});
    rp_client_impair(client, &link);
    rp_client_connect_through(client, (rp_transport){.context = seat,
                                                     .poll = poll_seat,
                                                     .send = send_from_seat,
                                                     .flush = flush_seat,
                                                     .measure = measure_seat,
                                                     .destroy = leave_seat});
    for (uint32_t step = 0; !rp_client_playback(client, &(rp_playback_info){0}); step++) {
        assert_true(step < most_steps);
        cinema_step(self);
    }
    return &seat->viewer;
}

void cinema_step(cinema *self) {
    for (rp_arrival arrival; rp_delay_line_take(&self->up, 0, &arrival);) {
        rp_theatre_receive(self->theatre, &arrival);
    }
    assert_true(rp_theatre_advance(self->theatre, 1.0 / CINEMA_STEPS_IN_SECOND));
    self->steps++;
    for (uint32_t index = 0; index < self->seat_count; index++) {
        guest *viewer = &self->seats[index].viewer;
        rp_client_update(viewer->client, (double)self->steps / CINEMA_STEPS_IN_SECOND);
        for (rp_event event; rp_client_poll(viewer->client, &event);) {
            guest_keep_event(viewer, &self->texts, event);
        }
    }
}

void cinema_wait(cinema *self, double seconds) {
    for (uint32_t step = 0; step < seconds * CINEMA_STEPS_IN_SECOND; step++) {
        cinema_step(self);
    }
}

void cinema_go_to(cinema *self, const guest *viewer, double seconds) {
    assert_int_equal(rp_client_playback_pause(viewer->client, true), RP_OK);
    assert_int_equal(rp_client_playback_seek(viewer->client, seconds), RP_OK);
    cinema_wait(self, 2.5);
}

rp_playback_info playback_of(const guest *viewer) {
    rp_playback_info info;
    assert_true(rp_client_playback(viewer->client, &info));
    return info;
}

double shown_tick(const guest *viewer) {
    return rp_inner_client_of(viewer->client)->play->others.tick;
}
