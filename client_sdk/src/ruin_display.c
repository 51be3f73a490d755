#include "src/ruin_display.h"

#include "base/display.h"
#include "base/hash.h"
#include "src/bounds.h"

static double seconds_of(const rp_ruin_display *self, double tick) {
    return tick / self->play->wire.tick_rate;
}

static bool is_in_past(const rp_ruin_display *self) {
    return self->ruin->tick == RP_LONG_AGO;
}

static void revise(rp_ruin_display *self, uint32_t number) {
    rp_shown_site *site = &self->sites[number];
    if (number != self->latest_site) {
        if (site->revision != 0) {
            self->sites[site->later].earlier = site->earlier;
        }
        if (site->revision != 0 && site->earlier != RP_NO_SITE) {
            self->sites[site->earlier].later = site->later;
        }
        if (self->latest_site != RP_NO_SITE) {
            self->sites[self->latest_site].later = number;
        }
        site->earlier = self->latest_site;
        self->latest_site = number;
    }
    site->revision = ++self->revision;
}

static void will_break(void *context, const rp_break *change) {
    rp_ruin_display *self = context;
    if (rp_ruin_piece_of(self->ruin, change->site, rp_break_part(self->ruin, change)) == NULL) {
        revise(self, change->site);
    }
    if (change->kind == RP_BREAK_SHATTER) {
        self->sites[change->site].shape = ++self->last_shape;
    }
    if (!is_in_past(self)) {
        rp_ruin_post_crack(self, change);
    }
}

static void crumbled(void *context, uint32_t site, uint32_t leaf, const rp_piece *piece) {
    rp_ruin_display *self = context;
    if (is_in_past(self) || (piece != NULL && !rp_shown_piece_of(piece)->is_placed)) {
        return;
    }
    const rp_part *part = &rp_ruin_structure(self->ruin, site)->parts[leaf];
    rp_crumbling crumbling = {.site = site,
                              .leaf = leaf,
                              .part = part,
                              .pose = self->ruin->plan->sites[site].pose,
                              .generator =
                                  rp_hash_pair(rp_hash_pair(site, leaf), self->ruin->tick)};
    if (piece != NULL) {
        crumbling.pose = piece->pose;
        crumbling.velocity =
            rp_piece_velocity_at(piece, rp_matrix_point(&piece->placement, part->mass.centre));
    }
    if (RP_HAS_DISPLAY) {
        rp_debris_add(&self->debris, crumbling);
    }
    rp_ruin_post_crumbling(self, site, leaf, piece);
}

static void piece_formed(void *context, rp_piece *piece, const rp_piece *parent) {
    rp_ruin_display *self = context;
    rp_shown_piece *shown = rp_pool_take(&self->play->pool, sizeof *shown);
    *shown = (rp_shown_piece){
        .id = ++self->last_piece_id,
        .is_placed = !is_in_past(self) && (parent == NULL || rp_shown_piece_of(parent)->is_placed),
        .track = rp_piece_track_at(rp_motion_of(piece), seconds_of(self, self->tick)),
        .passed_tick = self->ruin->tick,
        .passed_velocity = piece->velocity};
    piece->keeper = shown;
    self->awake_count++;
    if (shown->is_placed && (parent == NULL || parent->first_leaf != piece->first_leaf)) {
        rp_ruin_post_piece(self, RP_RUIN_LOOSED, piece);
    }
}

static void piece_ended(void *context, rp_piece *piece) {
    rp_ruin_display *self = context;
    self->awake_count -= !piece->is_resting;
    rp_pool_give_back(&self->play->pool, piece->keeper);
}

static void show_motion(rp_ruin_display *self, rp_piece *piece, const rp_piece_motion *motion) {
    self->awake_count += piece->is_resting;
    rp_piece_move(self->ruin, piece, rp_motion_pose(motion, piece));
    piece->velocity = motion->velocity;
    piece->spin = motion->spin;
}

static void show_rest(rp_ruin_display *self, rp_piece *piece) {
    rp_shown_piece *shown = rp_shown_piece_of(piece);
    self->awake_count -= !piece->is_resting;
    rp_piece_rest(self->ruin, piece, shown->rest);
    shown->will_rest = false;
}

// Sets a piece on its way to where news has it. One that was hidden is there at once.
static void aim(rp_ruin_display *self, rp_piece *piece, const rp_ruin_news *news) {
    rp_shown_piece *shown = rp_shown_piece_of(piece);
    rp_piece_motion present = rp_motion_of(piece);
    double now = seconds_of(self, self->tick);
    bool is_rest = news->kind == RP_RUIN_NEWS_REST;
    if (is_rest) {
        shown->rest = news->rest;
        show_rest(self, piece);
    }
    rp_piece_motion goal = is_rest ? rp_motion_of(piece) : news->motion;
    shown->track =
        rp_piece_track_at(goal, news->tick != RP_LONG_AGO ? seconds_of(self, news->tick) : now);
    if (shown->is_placed && news->tick != RP_LONG_AGO) {
        rp_piece_track_leave(&shown->track, &present, now, rp_piece_radius(piece));
        show_motion(self, piece, &present);
        shown->will_rest = is_rest;
    } else if (!is_rest) {
        show_motion(self, piece, &goal);
    }
    shown->is_placed = true;
}

static void copy_wreck(rp_ruin_display *self, const rp_wreck *wreck) {
    if (wreck->is_shattered) {
        rp_ruin_break(self->ruin, (rp_break){RP_BREAK_SHATTER, wreck->site, wreck->shatter_seed});
    }
    for (uint32_t place = 0; place < rp_survey_length(wreck); place++) {
        if (rp_survey_lists(wreck, place)) {
            rp_ruin_break(self->ruin, rp_survey_break(wreck, place));
        }
    }
    rp_ruin_sort_out(self->ruin);
    for (uint32_t index = 0; index < wreck->pieces.count; index++) {
        const rp_piece *piece = wreck->pieces.items[index];
        rp_ruin_news news = {.kind = RP_RUIN_NEWS_REST, .tick = RP_LONG_AGO, .rest = piece->rest};
        if (piece->is_resting) {
            aim(self, rp_ruin_piece_of(self->ruin, wreck->site, piece->first_leaf), &news);
        }
    }
}

rp_ruin_display *rp_ruin_display_of(rp_play *play) {
    if (play->ruin == NULL || play->intake.display != NULL) {
        return play->intake.display;
    }
    const rp_game *game = play->wire.game;
    rp_ruin_display *self = rp_allocate(1, sizeof *self);
    rp_ruin_listener listener = {.context = self,
                                 .will_break = will_break,
                                 .crumbled = crumbled,
                                 .piece_formed = piece_formed,
                                 .piece_ended = piece_ended};
    self->play = play;
    self->ruin = rp_ruin_create(game, rp_game_level(game, play->ruin->level.number), listener, 0);
    self->tick = play->others.tick;
    self->sites = rp_allocate(play->ruin->plan->site_count, sizeof *self->sites);
    self->latest_site = RP_NO_SITE;
    self->revision = 1;
    self->last_shape = RP_MAX_STRUCTURES;
    for (uint32_t index = 0; index < play->ruin->touched.count; index++) {
        copy_wreck(self, play->ruin->touched.items[index]);
    }
    play->intake.display = self;
    return self;
}

void rp_ruin_display_destroy(rp_ruin_display *display) {
    if (display != NULL) {
        rp_ruin_destroy(display->ruin);
        rp_free(display->held.items);
        rp_free(display->sites);
        rp_free(display);
    }
}

void rp_ruin_display_hold(rp_ruin_display *display, const rp_ruin_news *news,
                          const rp_piece *piece) {
    if (display != NULL) {
        *RP_LIST_PUSH(display->held) = (rp_held_ruin_news){
            .news = *news, .kilograms = piece != NULL ? piece->mass.kilograms : 0};
    }
}

void rp_ruin_display_hold_mending(rp_ruin_display *display, uint32_t tick) {
    if (display != NULL) {
        *RP_LIST_PUSH(display->held) = (rp_held_ruin_news){.news.tick = tick, .is_mending = true};
    }
}

static void mend(rp_ruin_display *self) {
    const rp_pointers *wrecks = &self->ruin->touched;
    if (wrecks->count == 0) {
        return;
    }
    for (uint32_t index = 0; index < wrecks->count; index++) {
        uint32_t site = ((const rp_wreck *)wrecks->items[index])->site;
        revise(self, site);
        self->sites[site].shape = 0;
    }
    rp_ruin_mend(self->ruin);
    rp_debris_clear(&self->debris);
    rp_mailbox_post(self->play->mailbox,
                    &(rp_event){.kind = RP_EVENT_RUIN, .ruin.kind = RP_RUIN_MENDED});
}

static void pass_pose(rp_ruin_display *self, const rp_held_ruin_news *held) {
    const rp_ruin_news *news = &held->news;
    rp_piece *piece = rp_ruin_news_piece(self->ruin, news);
    if (piece == NULL) {
        return;
    }
    rp_shown_piece *shown = rp_shown_piece_of(piece);
    if (shown->is_placed && news->tick != RP_LONG_AGO) {
        rp_ruin_post_impact(self, piece, news);
    }
    // News that was aimed at its parent may be older than what it has been aimed at since.
    if (held->aimed_piece == shown->id) {
        shown->foreseen_count--;
    } else if (shown->foreseen_count == 0) {
        aim(self, piece, news);
    }
    shown->passed_tick = news->tick;
    shown->passed_velocity =
        news->kind == RP_RUIN_NEWS_MOTION ? news->motion.velocity : (rp_vec3){0};
}

// The news is in the order in which the newest ruin took it, so each piece that it names is there,
// unless a server has spread the breaks of one tick over several parcels.
static void pass_news(rp_ruin_display *self, double tick) {
    uint32_t count = 0;
    for (; count < self->held.count && self->held.items[count].news.tick <= tick; count++) {
        const rp_held_ruin_news *held = &self->held.items[count];
        if (held->news.kind != RP_RUIN_NEWS_BREAK || held->news.tick != self->ruin->tick) {
            rp_ruin_sort_out(self->ruin);
        }
        if (held->is_mending) {
            mend(self);
        } else if (held->news.kind == RP_RUIN_NEWS_BREAK) {
            self->ruin->tick = held->news.tick;
            rp_ruin_break(self->ruin, held->news.change);
        } else {
            pass_pose(self, held);
        }
    }
    rp_ruin_sort_out(self->ruin);
    if (count > 0) {
        self->held.count -= count;
        memmove(self->held.items, self->held.items + count,
                sizeof *self->held.items * self->held.count);
    }
}

void rp_ruin_display_make_room(rp_ruin_display *display) {
    if (display != NULL && display->held.count > RP_MAX_HELD_RUIN_NEWS) {
        pass_news(display, INFINITY);
    }
}

// A piece with the same first leaf and the same mass is the same body, whatever cracks in it.
static void look_ahead(rp_ruin_display *self) {
    for (uint32_t index = 0; index < self->held.count && !self->held.items[index].is_mending;
         index++) {
        rp_held_ruin_news *held = &self->held.items[index];
        bool is_open = held->news.kind != RP_RUIN_NEWS_BREAK && held->aimed_piece == 0;
        rp_piece *piece = is_open ? rp_ruin_news_piece(self->ruin, &held->news) : NULL;
        if (piece == NULL || piece->mass.kilograms != held->kilograms) {
            continue;
        }
        rp_shown_piece *shown = rp_shown_piece_of(piece);
        bool is_too_soon =
            piece->is_resting && held->news.tick > self->tick + self->play->wire.interval;
        if (shown->is_placed && !is_too_soon &&
            shown->track.arrival <= seconds_of(self, self->tick)) {
            aim(self, piece, &held->news);
            held->aimed_piece = shown->id;
            shown->foreseen_count++;
        }
    }
}

static void move_piece(rp_ruin_display *self, rp_piece *piece) {
    const rp_shown_piece *shown = rp_shown_piece_of(piece);
    double now = seconds_of(self, self->tick);
    if (shown->will_rest && now >= shown->track.arrival) {
        show_rest(self, piece);
        rp_ruin_post_piece(self, RP_RUIN_SETTLED, piece);
    } else if (shown->is_placed) {
        rp_piece_motion motion = rp_piece_track_motion(&shown->track, now);
        show_motion(self, piece, &motion);
    }
}

static void move_pieces(rp_ruin_display *self) {
    for (uint32_t site = 0; self->awake_count > 0 && site < self->ruin->touched.count; site++) {
        const rp_wreck *wreck = self->ruin->touched.items[site];
        for (uint32_t index = 0; index < wreck->pieces.count; index++) {
            rp_piece *piece = wreck->pieces.items[index];
            if (!piece->is_resting) {
                move_piece(self, piece);
            }
        }
    }
}

// Pieces are aimed from where the last frame showed them, so nothing jumps.
void rp_ruin_display_advance(rp_ruin_display *display) {
    if (display == NULL) {
        return;
    }
    double tick = display->play->others.tick;
    float elapsed = (float)seconds_of(display, tick - display->tick);
    pass_news(display, tick);
    look_ahead(display);
    display->tick = tick;
    move_pieces(display);
    if (RP_HAS_DISPLAY) {
        rp_debris_advance(&display->debris, &display->ruin->level, elapsed);
    }
}
