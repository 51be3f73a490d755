// Visits the sample game as hero after hero, through the host on its standard input and output, and
// writes digests to a file that every platform must fill alike. It fails if a visit is corrected
// though nothing disturbs it, or if too little happens in one.
// Usage: player link|udp REPORT
#include "records.h"
#include "script.h"

#include <fenv.h>
#include <inttypes.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

enum { REPORT_FRAMES = 5 * FRAME_RATE };

typedef struct {
    const char *pawn;
    const char *session;
    uint32_t seconds;
    bool is_disturbed; // by enemies and a bad network
    bool rounds_up;    // as an engine might
} visit;

static const visit visits[] = {
    {.pawn = "knight", .session = "free_for_all arena", .seconds = 60},
    {.pawn = "duelist", .session = "free_for_all arena", .seconds = 30},
    {.pawn = "mage", .session = "free_for_all arena", .seconds = 30},
    {.pawn = "rogue", .session = "free_for_all arena", .seconds = 30},
    {.pawn = "lancer", .session = "free_for_all arena", .seconds = 30},
    {.pawn = "brawler", .session = "free_for_all arena", .seconds = 30},
    {.pawn = "breaker", .session = "free_for_all arena", .seconds = 30},
    {.pawn = "gunslinger", .session = "free_for_all arena", .seconds = 30},
    {.pawn = "knight", .session = "free_for_all arena", .seconds = 30, .rounds_up = true},
    {.pawn = "breaker", .session = "waves street", .seconds = 60, .is_disturbed = true},
    {.pawn = "jet_trooper", .session = "waves stadium", .seconds = 40, .is_disturbed = true},
    {.pawn = "trooper", .session = "free_for_all outpost", .seconds = 40, .is_disturbed = true},
};

typedef struct {
    script play;
    record *inbox;
    size_t inbox_count;
    size_t inbox_next;
} player;

static bool receive(void *context, rp_link_message *message) {
    player *self = context;
    if (self->inbox_next == self->inbox_count) {
        self->inbox_next = 0;
        self->inbox_count = 0;
        return false;
    }
    const record *next = &self->inbox[self->inbox_next++];
    *message = (rp_link_message){
        .kind = next->kind, .lane = next->lane, .bytes = next->bytes, .size = next->size};
    return true;
}

static void send_packet(void *context, rp_link_lane lane, const uint8_t *bytes, size_t size) {
    player *self = context;
    digest_add(&self->play.sums.sent, bytes, size);
    write_record(RP_LINK_PACKET, lane, bytes, size);
}

static void close_link(void *context) {
    player *self = context;
    free(self->inbox);
    self->inbox = NULL;
}

static void await_record(record *answer) {
    fflush(stdout);
    require(read_record(answer), "the host has gone");
}

static void let_server_run(player *self) {
    write_record(RECORD_FRAME, 0, NULL, 0);
    record answer;
    for (await_record(&answer); answer.kind != RECORD_FRAME; await_record(&answer)) {
        self->inbox = realloc(self->inbox, (self->inbox_count + 1) * sizeof answer);
        require(self->inbox != NULL, "there is no memory");
        self->inbox[self->inbox_count++] = answer;
    }
}

static rp_client *join(player *self, rp_context *context, const char *session, bool uses_udp) {
    rp_client *client = rp_client_create(
        &(rp_client_options){.size = sizeof(rp_client_options), .context = context});
    write_record(uses_udp ? RECORD_BEGIN_LISTENING : RECORD_BEGIN_LINKED, 0, session,
                 strlen(session));
    if (uses_udp) {
        record address;
        await_record(&address);
        rp_client_connect(client, (const char *)address.bytes);
    } else {
        rp_client_join_link(client, &(rp_link){.size = sizeof(rp_link),
                                               .context = self,
                                               .receive = receive,
                                               .send = send_packet,
                                               .close = close_link});
    }
    require(rp_client_connection(client) == RP_CONNECTING, rp_client_error(client));
    return client;
}

static void run_frame(player *self, rp_client *client, uint32_t frame) {
    let_server_run(self);
    script_act(&self->play, client);
    rp_client_update(client, (double)frame / FRAME_RATE);
    script_watch(&self->play, client);
}

static void impair(rp_client *client, bool is_disturbed) {
    rp_impairment impairment = {.size = sizeof impairment, .round_trip_seconds = 0.1, .seed = 1};
    if (is_disturbed) {
        impairment.jitter_seconds = 0.02;
        impairment.loss_up = 0.05;
        impairment.loss_down = 0.05;
    }
    rp_client_impair(client, &impairment);
}

static bool can_pose(void) {
    rp_version_info version;
    return rp_version(&version) == RP_OK && (version.features & RP_FEATURE_DISPLAY) != 0;
}

static void judge(const visit *plan, const script *play, const rp_client *client, FILE *report) {
    rp_link_stats stats;
    require(rp_client_stats(client, &stats) == RP_OK, rp_client_error(client));
    fprintf(report,
            "%s in %s: %" PRIu64 " ticks, %" PRIu64 " corrections; %u confirmations of %u "
            "abilities; frames: %u moving, %u in the air, %u carried\n",
            plan->pawn, plan->session, stats.ticks, stats.corrections, play->confirmations,
            play->ability_count, play->moving_frames, play->airborne_frames, play->carried_frames);
    fflush(report);
    require(rp_client_connection(client) == RP_PLAYING, "the client is not playing at the end");
    require(play->has_had_pawn && (play->posed_bones > 0 || !can_pose()),
            "the chosen pawn was never shown");
    require(play->moving_frames > 0 && play->airborne_frames > 0,
            "it never moved, or never jumped");
    require(play->ability_count >= 3, "too few abilities were confirmed");
    require(plan->is_disturbed || stats.corrections == 0, "an undisturbed visit was corrected");
}

static bool is_rounding_up(void) {
    volatile float tiny = 1e-20F;
    volatile float sum = 1 + tiny;
    return sum > 1;
}

// Returns for how many frames an ability carried the body.
static uint32_t pay_visit(const visit *plan, rp_context *context, bool uses_udp, FILE *report) {
    player self = {.play = {.pawn = plan->pawn, .random = (uint32_t)(plan - visits)}};
    rp_client *client = join(&self, context, plan->session, uses_udp);
    impair(client, plan->is_disturbed);
    fesetround(plan->rounds_up ? FE_UPWARD : FE_TONEAREST);
    for (uint32_t frame = 1; frame <= plan->seconds * FRAME_RATE; frame++) {
        run_frame(&self, client, frame);
        const digests *sums = &self.play.sums;
        if (frame % REPORT_FRAMES == 0) {
            fprintf(report,
                    "  %u s: sent %016" PRIx64 " shown %016" PRIx64 " poses %016" PRIx64 "\n",
                    frame / FRAME_RATE, sums->sent, sums->shown, sums->poses);
        }
    }
    require(is_rounding_up() == plan->rounds_up, "the frontend's rounding was changed");
    fesetround(FE_TONEAREST);
    judge(plan, &self.play, client, report);
    rp_client_destroy(client);
    return self.play.carried_frames;
}

static void *allocate_few(void *context, size_t size) {
    int *left = context;
    return (*left)-- > 0 ? malloc(size) : NULL;
}

static void release(void *context, void *memory, size_t size) {
    (void)context;
    (void)size;
    free(memory);
}

// The SDK gets out of this by longjmp, which each platform does in its own way.
static void run_out_of_memory(void) {
    int left = 200;
    rp_context *context =
        rp_context_create(&(rp_context_options){.size = sizeof(rp_context_options),
                                                .context = &left,
                                                .allocate = allocate_few,
                                                .release = release});
    player self = {.play = {.pawn = visits[0].pawn}};
    rp_client *client = join(&self, context, visits[0].session, false);
    for (uint32_t frame = 1; left >= 0 && frame < 10 * FRAME_RATE; frame++) {
        run_frame(&self, client, frame);
    }
    require(rp_client_update(client, 10) == RP_ERROR_MEMORY, "a lack of memory was not reported");
    rp_client_destroy(client);
    rp_context_destroy(context);
}

int main(int count, char **arguments) {
    require(count == 3, "usage: player link|udp REPORT");
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    bool uses_udp = strcmp(arguments[1], "udp") == 0;
    FILE *report = fopen(arguments[2], "wb");
    require(report != NULL, "the report cannot be written");
    rp_context *context = rp_context_create(NULL);
    uint32_t carried_frames = 0;
    for (size_t index = 0; index < sizeof visits / sizeof *visits; index++) {
        if (!uses_udp || !visits[index].is_disturbed) {
            carried_frames += pay_visit(&visits[index], context, uses_udp, report);
        }
    }
    require(carried_frames > FRAME_RATE, "no ability carried the body");
    rp_context_destroy(context);
    run_out_of_memory();
    return fclose(report) != 0;
}
