// Plays the game in game/ with a token, or watches its replay, and prints what it is shown. Nothing
// printed depends on timing. It then stays until it is ended.
// Usage: client play TOKEN | client watch ADDRESS:PORT
#include <riposte/client.h>

#include <stdio.h>
#include <string.h>
#include <time.h>

static double seconds_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void perform(rp_client *client) {
    rp_client_fetch_art(client);
    rp_client_send(client, rp_client_find(client, RP_KIND_MESSAGE, "say"), "hello", 5);
    rp_id button = rp_client_find(client, RP_KIND_BUTTON, "enter");
    rp_client_press(client, button);
    rp_client_release(client, button);
}

static void handle(rp_client *client, const rp_event *event) {
    if (event->kind == RP_EVENT_DISCONNECTED) {
        printf("disconnected: %s\n", event->disconnect.text);
    } else if (event->kind == RP_EVENT_ACTOR_ENTERED && event->actor.is_new_life) {
        perform(client);
    } else if (event->kind == RP_EVENT_MESSAGE) {
        printf("message %s: %s\n", rp_client_name(client, event->message.message),
               event->message.bytes);
    } else if (event->kind == RP_EVENT_CUTSCENE && event->cutscene.phase == RP_STAGING_ENDED) {
        printf("cutscene %s has ended\n", event->cutscene.name);
    }
}

static void print_world(rp_client *client, const rp_actor_info *actor, rp_id line) {
    rp_player_info player = {0};
    rp_client_players(client, &player, 1);
    printf("player %s in %s\n", player.name, rp_client_level_name(client));
    printf("%s at %.0f %.0f with health %.0f says %s\n", rp_client_name(client, actor->pawn),
           (double)actor->position.x, (double)actor->position.z, (double)actor->health,
           rp_client_name(client, line));
    rp_ruin_info ruin = {0};
    rp_client_ruin(client, &ruin);
    for (uint32_t index = 0; index < ruin.site_count; index++) {
        rp_site_info site = {0};
        rp_client_site(client, index, &site);
        printf("site %s has %zu standing\n", site.name,
               rp_client_standing_parts(client, index, NULL, 0));
    }
}

static void print_art(rp_art *art) {
    rp_line_art line = {.subtitle = ""};
    rp_art_line(art, "greet", &(rp_languages){.size = sizeof(rp_languages), .subtitles = "de"},
                &line);
    printf("art: subtitle %s\n", line.subtitle);
    rp_cutscene_frame frame = {0};
    rp_cutscene_evaluate(rp_art_open_cutscene(art, "art/cutscenes/entrance"),
                         &(rp_cutscene_time){.size = sizeof(rp_cutscene_time), .seconds = 0.1},
                         &frame);
    printf("art: camera at %.1f %.1f with %.0f mm\n", (double)frame.camera.eye.y,
           (double)frame.camera.eye.z, (double)frame.camera.focal_length_mm);
    rp_art_destroy(art);
}

// Returns whether the performance is over, and so has been printed.
static bool try_to_print(rp_client *client, bool has_art) {
    rp_playback_info playback;
    bool is_replay = rp_client_playback(client, &playback);
    if (is_replay && playback.is_paused && !playback.has_ended) {
        rp_client_playback_pause(client, false);
    }
    rp_actor_info actor;
    rp_speech_info speech;
    if (!(is_replay ? playback.has_ended : has_art) || rp_client_actors(client, &actor, 1) == 0 ||
        rp_client_speech(client, NULL, actor.id, &speech) != RP_OK || speech.line == 0 ||
        speech.seconds < 0.3F) {
        return false;
    }
    print_world(client, &actor, speech.line);
    if (has_art) {
        print_art(rp_client_art(client));
    }
    puts("done");
    return true;
}

int main(int count, char **arguments) {
    if (count != 3) {
        return 2;
    }
    bool is_player = strcmp(arguments[1], "play") == 0;
    rp_client *client = rp_client_create(&(rp_client_options){.size = sizeof(rp_client_options)});
    if (rp_client_join(client, &(rp_join_options){.size = sizeof(rp_join_options),
                                                  .token = is_player ? arguments[2] : NULL,
                                                  .address = is_player ? NULL : arguments[2]}) !=
        RP_OK) {
        printf("disconnected: %s\n", rp_client_error(client));
    }
    bool has_art = false;
    bool has_printed = false;
    while (rp_client_connection(client) != RP_DISCONNECTED) {
        rp_client_update(client, seconds_now());
        for (rp_event event; rp_client_poll(client, &event);) {
            has_art |= event.kind == RP_EVENT_ART;
            handle(client, &event);
        }
        has_printed = has_printed || try_to_print(client, has_art);
        fflush(stdout);
        nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
    }
    rp_client_destroy(client);
    return 0;
}
