// A frontend's whole visit, again and again, with another of its allocations failing each time.
// Of the sample game's thousands it takes a few, or as many as its argument says, or "all".
#include "abi/ledger.h"
#include "riposte/cutscenes.h"
#include "riposte/faces.h"
#include "riposte/outfits.h"
#include "riposte/speech.h"

#include <dirent.h>
#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_FRAMES = 600, PLAYED_FRAMES = 12, COMPANY = 4, ROOM = 16 };

// The linker sends the SDK's calls here, and not those of the libraries that it uses.
void *__real_malloc(size_t size);
void *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size);

static uint32_t unhooked_count;
static uint32_t sample_count = 2; // 0 for all

void *__wrap_malloc(size_t size) {
    unhooked_count++;
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    unhooked_count++;
    return __real_calloc(count, size);
}

typedef struct {
    venue place;
    char address[RP_ADDRESS_BYTES]; // "" for a link
    bool has_art;
    bool branches;
    rp_client *company[COMPANY];
    ledger book;
    uint32_t joining_count; // of allocations, until it was connected
    uint32_t task_count;    // that posing has asked for
} trial;

static int count_open_files(void) {
    DIR *folder = opendir("/proc/self/fd");
    assert_non_null(folder);
    int count = 0;
    while (readdir(folder) != NULL) {
        count++;
    }
    closedir(folder);
    return count;
}

static void run_in_turn(void *context, uint32_t count, rp_task *task, void *work) {
    for (uint32_t index = 0; index < count; index++) {
        task(work, index);
    }
    ((trial *)context)->task_count += count;
}

static void pose(trial *self, rp_client *client) {
    rp_client_pose(client,
                   &(rp_posing_options){.size = sizeof(rp_posing_options),
                                        .threads = 2,
                                        .context = self,
                                        .parallel_for = run_in_turn},
                   NULL);
}

static void play_frame(trial *self, rp_client *client) {
    rp_client_set_input(client, &(rp_input){.forward = 1});
    rp_ability_info abilities[ROOM];
    size_t count = rp_client_abilities(client, abilities, ROOM);
    for (size_t index = 0; index < count && index < ROOM; index++) {
        rp_client_press(client, abilities[index].button);
        rp_client_release(client, abilities[index].button);
    }
    pose(self, client);
    rp_client_hit_boxes(client, rp_client_body(client), NULL, 0);
    rp_client_debris(client, NULL, 0);
    rp_client_part_triangles(client, 0, 0, NULL, 0);
}

static void use_art(rp_client *client) {
    rp_art *art = rp_client_art(client);
    const char *scenes = "{\"scenes\": 1}";
    if (rp_art_file(art, "art/cameras.json", NULL) == NULL) {
        rp_art_add(art, "art/cameras.json", scenes, strlen(scenes));
    }
    rp_actor_info body = {0};
    rp_client_actor(client, rp_client_body(client), &body);
    rp_art_pose(rp_art_open_model(art, rp_client_rig_model(client, body.rig), NULL), 0, 0, NULL, 0);
    rp_director *director = rp_director_create(client, art, "art/cameras.json");
    rp_director_view view = {.field_of_view = 1};
    rp_director_update(director, body.id, 0, &view, &view);
    rp_art_next_problem(art);
    rp_director_destroy(director);
    rp_art_destroy(art);
}

static rp_result pass_frame(trial *self, rp_client *client) {
    for (int index = 0; index < COMPANY; index++) {
        rp_client_update(self->company[index], self->place.now);
    }
    return venue_frame(&self->place, client);
}

static void assert_has_run_out(rp_client *client) {
    assert_int_equal(rp_client_error_code(client), RP_ERROR_MEMORY);
    assert_int_equal(rp_client_connection(client), RP_DISCONNECTED);
    rp_event event;
    assert_true(rp_client_poll(client, &event));
    assert_int_equal(event.kind, RP_EVENT_DISCONNECTED);
    assert_int_equal(event.disconnect.reason, RP_DISCONNECT_OUT_OF_MEMORY);
    assert_false(rp_client_poll(client, &event));
}

// Whatever has not been refused memory must work.
static void assert_done(const trial *self, bool is_done) {
    assert_true(is_done || ledger_has_refused(&self->book));
}

static void speak_in_costume(trial *self, rp_client *client, rp_art *art) {
    rp_actor_info body = {0};
    rp_client_actor(client, rp_client_body(client), &body);
    rp_client_set_languages(client, &(rp_languages){.size = sizeof(rp_languages), .voice = "de"});
    assert_done(self, rp_client_load_faces(client, art) == RP_OK);
    rp_outfit_id outfit = 0;
    rp_client_add_outfit(client, body.rig, rp_art_open_model(art, "art/models/wardrobe.glb", NULL),
                         "art/secondary/wardrobe.json", NULL, &outfit);
    assert_done(self, rp_client_wear(client, body.id, outfit) == RP_OK && outfit != 0);
    rp_id talk = rp_client_find(client, RP_KIND_BUTTON, "talk");
    rp_speech_info speech = {0};
    for (int frame = 0; speech.seconds < 0.1F; frame++) {
        assert_in_range(frame, 0, MOST_FRAMES);
        if (frame % PLAYED_FRAMES == 0) {
            rp_client_press(client, talk);
            rp_client_release(client, talk);
        }
        if (pass_frame(self, client) != RP_OK) {
            assert_has_run_out(client);
            return;
        }
        pose(self, client);
        rp_client_speech(client, art, body.id, &speech);
        if (ledger_has_refused(&self->book)) {
            break;
        }
    }
    assert_done(self, rp_client_face(client, body.id, &(rp_face_info){0}) == RP_OK);
    assert_done(self, rp_client_morphs(client, body.id, NULL, 0) > 0);
    assert_done(self, rp_client_skinning(client, body.id, NULL, 0) > 0);
}

static void watch_cutscene(const trial *self, rp_art *art) {
    const rp_cutscene *cutscene = rp_art_open_cutscene(art, "art/cutscenes/colossus");
    assert_done(self, cutscene != NULL);
    for (int second = 0; cutscene != NULL && second < cutscene->seconds; second++) {
        rp_cutscene_time time = {.size = sizeof time, .seconds = second};
        assert_done(self, rp_cutscene_evaluate(cutscene, &time, &(rp_cutscene_frame){0}) == RP_OK);
    }
}

static void use_display(trial *self, rp_client *client) {
    rp_art *art = rp_client_art(client);
    speak_in_costume(self, client, art);
    watch_cutscene(self, art);
    assert_done(self, rp_art_next_problem(art) == NULL);
    rp_art_destroy(art);
}

static void visit(trial *self, rp_client *client) {
    rp_client_impair(client,
                     &(rp_impairment){.size = sizeof(rp_impairment), .round_trip_seconds = 0.01});
    rp_client_fetch_art(client);
    if (self->address[0] != '\0') {
        rp_client_connect(client, self->address);
    } else {
        venue_join(&self->place, client);
    }
    rp_link_stats stats = {0};
    for (int frame = 0, played = 0;
         played < PLAYED_FRAMES || (self->has_art && stats.art_fraction < 1); frame++) {
        assert_in_range(frame, 0, MOST_FRAMES);
        if (pass_frame(self, client) != RP_OK) {
            assert_has_run_out(client);
            return;
        }
        rp_client_stats(client, &stats);
        if (self->joining_count == 0 && rp_client_connection(client) == RP_PLAYING) {
            self->joining_count = self->book.asked_count;
        }
        if (rp_client_body(client) != 0 && played++ < PLAYED_FRAMES) {
            play_frame(self, client);
        }
    }
    use_art(client);
    if (self->has_art) {
        use_display(self, client);
    }
}

static void visit_failing_at(trial *self, uint32_t request) {
    int open_files = count_open_files();
    self->book = (ledger){.fails_at = request, .branches = self->branches};
    rp_context_options options = ledger_options(&self->book);
    rp_context *context = rp_context_create(&options);
    rp_client *client =
        context == NULL
            ? NULL
            : rp_client_create(&(rp_client_options){
                  .size = sizeof(rp_client_options), .context = context, .keeps_models = true});
    rp_context_destroy(context);
    fesetround(FE_UPWARD);
    if (client != NULL) {
        visit(self, client);
    }
    rp_client_destroy(client);
    assert_int_equal(fegetround(), FE_UPWARD);
    fesetround(FE_TONEAREST);
    assert_true(client != NULL || ledger_has_refused(&self->book));
    assert_int_equal(self->book.blocks_out, 0);
    assert_int_equal(self->book.bytes_out, 0);
    assert_int_equal(count_open_files(), open_files);
}

// Visits differ a little in how much they ask for, so the last requests may never come.
static void fail_between(trial *self, uint32_t after, uint32_t last, uint32_t samples) {
    uint32_t stride = (last - after) / samples + 1;
    uint32_t refused_count = 0;
    for (uint32_t request = after + (stride + 1) / 2; request <= last; request += stride) {
        visit_failing_at(self, request);
        refused_count += ledger_has_refused(&self->book);
    }
    print_message("%u of %u allocations have failed in turn\n", refused_count, last - after);
    assert_true(refused_count > (last - after) / stride / 2);
}

// As many samples of joining as of playing.
static void fail_in_turn(trial *self, uint32_t samples) {
    unhooked_count = 0;
    visit_failing_at(self, 0);
    assert_int_equal(unhooked_count, 0);
    uint32_t total = self->book.asked_count;
    fail_between(self, 0, self->joining_count, samples);
    fail_between(self, self->joining_count, total, samples);
}

// In one visit, which branches. The copies would share a socket, so this needs a link.
static void fail_all(trial *self) {
    self->branches = true;
    visit_failing_at(self, 0);
    if (!self->book.branches) {
        _exit(0);
    }
    print_message("all %u allocations have failed in turn\n", self->book.asked_count);
}

TEST(over_a_link) {
    trial self = {.place = venue_open(STARTER_GAME)};
    fail_in_turn(&self, UINT32_MAX);
    pass_frame(&self, NULL);
    assert_int_equal(rp_server_describe(self.place.server).player_count, 0);
    rp_server_destroy(self.place.server);
}

TEST(over_udp) {
    trial self = {.place = venue_open(STARTER_GAME)};
    rp_server_listen_options options = {.size = sizeof options, .address = "127.0.0.1:0"};
    assert_true(rp_server_listen(self.place.server, &options, NULL));
    snprintf(self.address, sizeof self.address, "127.0.0.1:%u",
             rp_server_describe(self.place.server).port);
    fail_in_turn(&self, UINT32_MAX);
    rp_server_destroy(self.place.server);
}

TEST(with_poses_and_art) {
    trial self = {.place = venue_open(SOURCE_FOLDER "/server/games/arena"), .has_art = true};
    ledger companys_book = {0};
    rp_context_options options = ledger_options(&companys_book);
    rp_context *context = rp_context_create(&options);
    for (int index = 0; index < COMPANY; index++) {
        self.company[index] = rp_client_create(&(rp_client_options){
            .size = sizeof(rp_client_options), .context = context, .is_light = true});
        venue_join(&self.place, self.company[index]);
    }
    while (rp_client_connection(self.company[COMPANY - 1]) != RP_PLAYING) {
        pass_frame(&self, NULL);
        assert_true(self.place.now < 10);
    }
    if (sample_count == 0) {
        fail_all(&self);
    } else {
        fail_in_turn(&self, sample_count);
    }
    assert_true(self.task_count > 0);
    for (int index = 0; index < COMPANY; index++) {
        rp_client_destroy(self.company[index]);
    }
    rp_context_destroy(context);
    rp_server_destroy(self.place.server);
}

int main(int count, char **arguments) {
    sample_count = count == 2 ? (uint32_t)strtoul(arguments[1], NULL, 10) : sample_count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(over_a_link),
        cmocka_unit_test(over_udp),
        cmocka_unit_test(with_poses_and_art),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
