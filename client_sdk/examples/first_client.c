// Joins the sample game, runs forward, jumps, and leaves once the server agrees.
// Usage: first-client [ADDRESS:PORT]
#include <riposte/client.h>

#include <stdio.h>
#include <time.h>

static double seconds_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

// Returns whether the server has confirmed the jump.
static bool handle(rp_client *client, const rp_event *event) {
    if (event->kind == RP_EVENT_DISCONNECTED) {
        fprintf(stderr, "%s\n", event->disconnect.text);
    } else if (event->kind == RP_EVENT_ACTOR_ENTERED && event->actor.is_new_life) {
        printf("playing as %s\n", rp_client_name(client, event->actor.pawn));
        rp_client_set_input(client, &(rp_input){.forward = 1, .yaw = event->actor.yaw});
    } else if (event->kind == RP_EVENT_ACTIVATION) {
        const char *name = rp_client_name(client, event->activation.ability);
        if (event->activation.phase == RP_ACTIVATION_PREDICTED) {
            printf("%s predicted\n", name);
        } else if (event->activation.phase == RP_ACTIVATION_CONFIRMED) {
            printf("%s confirmed\n", name);
            return true;
        }
    }
    return false;
}

int main(int count, char **arguments) {
    rp_client *client =
        rp_client_create(&(rp_client_options){.size = sizeof(rp_client_options), .name = "ana"});
    if (rp_client_connect(client, count > 1 ? arguments[1] : "127.0.0.1:7777") != RP_OK) {
        fprintf(stderr, "%s\n", rp_client_error(client));
    }
    bool is_done = false;
    for (int frame = 1; !is_done && rp_client_connection(client) != RP_DISCONNECTED; frame++) {
        if (frame % 60 == 0 && rp_client_body(client) != 0) {
            rp_id jump = rp_client_find(client, RP_KIND_BUTTON, "jump");
            rp_client_press(client, jump);
            rp_client_release(client, jump);
        }
        rp_client_update(client, seconds_now());
        for (rp_event event; rp_client_poll(client, &event);) {
            is_done |= handle(client, &event);
        }
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / 60}, NULL);
    }
    rp_client_destroy(client);
    return is_done ? 0 : 1;
}
