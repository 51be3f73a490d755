#include "destruction/solids.h"
#include "src/ruin_display.h"

enum { RESERVE_BYTES = 0 }; // a client may take from the heap

// How far a predicted path may stray from the line between its ends.
static const float stray_metres = 3;

static void ground_changed(void *context, rp_box box) {
    rp_ruin_intake *intake = context;
    intake->must_replay |= rp_boxes_meet(box, intake->own_reach);
}

void rp_ruin_intake_create(rp_play *play) {
    rp_ruin_listener listener = {.context = &play->intake, .ground_changed = ground_changed};
    play->ruin = rp_ruin_create(play->wire.game, play->surroundings.level, listener, RESERVE_BYTES);
    if (play->ruin != NULL) {
        play->surroundings.level = &play->ruin->level;
        play->intake.is_catching_up = true;
    }
}

void rp_ruin_intake_release(rp_play *play) {
    rp_ruin_display_destroy(play->intake.display);
    rp_ruin_destroy(play->ruin);
    rp_free(play->intake.parcel.news.items);
}

void rp_ruin_intake_read(rp_play *play, rp_reader *reader, uint32_t number) {
    play->intake.has_parcel =
        play->ruin != NULL && rp_parcel_read(reader, play->ruin->plan, number * play->wire.interval,
                                             &play->intake.parcel);
}

static rp_box own_reach(const rp_play *play, const rp_state_pair *told) {
    const rp_state *states[] = {told->body.state, told->companion.state,
                                play->prediction.actor.state, play->prediction.companion.state};
    rp_box reach = RP_NO_BOX;
    for (size_t index = 0; index < RP_COUNT_OF(states); index++) {
        if (states[index] != NULL) {
            rp_capsule capsule = rp_body_capsule(play->wire.game, states[index]);
            rp_vec3 feet = rp_body_of(states[index])->motion.position;
            float margin = capsule.height + capsule.radius + stray_metres;
            reach = rp_box_join(reach, rp_box_grow((rp_box){feet, feet}, margin));
        }
    }
    return reach;
}

static bool take_break(rp_play *play, const rp_ruin_news *news) {
    if (!rp_break_is_sound(play->ruin, &news->change)) {
        return false;
    }
    play->ruin->tick = news->tick;
    if (rp_ruin_break(play->ruin, news->change)) {
        rp_ruin_display_hold(play->intake.display, news, NULL);
    }
    return true;
}

static bool take_pose(rp_play *play, const rp_ruin_news *news) {
    rp_piece *piece = rp_ruin_news_piece(play->ruin, news);
    if (piece == NULL) {
        return false;
    }
    if (news->kind == RP_RUIN_NEWS_MOTION) {
        rp_piece_move(play->ruin, piece, rp_motion_pose(&news->motion, piece));
        piece->velocity = news->motion.velocity;
        piece->spin = news->motion.spin;
    } else if (!rp_piece_rests_at(piece, &news->rest)) {
        rp_piece_rest(play->ruin, piece, news->rest);
    } else {
        return true;
    }
    rp_ruin_display_hold(play->intake.display, news, piece);
    return true;
}

// The server sorts out at the end of each tick, and pieces are stamped with that.
static bool take_news(rp_play *play, const rp_ruin_news *news) {
    if (news->kind != RP_RUIN_NEWS_BREAK || news->tick != play->ruin->tick) {
        rp_ruin_sort_out(play->ruin);
    }
    return news->kind == RP_RUIN_NEWS_BREAK ? take_break(play, news) : take_pose(play, news);
}

static bool take_parcel(rp_play *play) {
    rp_ruin_intake *intake = &play->intake;
    const rp_parcel *parcel = &intake->parcel;
    uint32_t basis = play->newest - parcel->basis_age;
    if (parcel->era != intake->era) {
        intake->era = parcel->era;
        rp_ruin_mend(play->ruin);
        rp_ruin_display_hold_mending(intake->display, rp_play_newest_tick(play));
    }
    intake->lacks_basis =
        parcel->basis_age != 0 && intake->taken_numbers[basis % RP_SNAPSHOT_RING] != basis;
    if (!intake->lacks_basis) {
        intake->taken_numbers[play->newest % RP_SNAPSHOT_RING] = play->newest;
        intake->is_catching_up = parcel->is_catching_up;
    }
    bool is_sound = true;
    for (uint32_t index = 0; is_sound && index < parcel->news.count; index++) {
        const rp_ruin_news *news = &parcel->news.items[index];
        if (!intake->lacks_basis || (news->kind == RP_RUIN_NEWS_MOTION && !news->needs_basis)) {
            is_sound = take_news(play, news);
        }
    }
    rp_ruin_sort_out(play->ruin);
    rp_ruin_display_make_room(intake->display);
    return is_sound;
}

bool rp_ruin_intake_apply(rp_play *play, const rp_state_pair *told) {
    rp_ruin_intake *intake = &play->intake;
    intake->was_catching_up = intake->is_catching_up;
    intake->must_replay = intake->is_catching_up && play->has_predicted;
    intake->lacks_basis = false;
    if (!intake->has_parcel) {
        intake->is_catching_up = false;
        return true;
    }
    intake->own_reach = own_reach(play, told);
    return take_parcel(play);
}

void rp_ruin_intake_advance(rp_play *play) {
    if (play->ruin != NULL) {
        play->intake.shot_level = rp_ruin_level_at(play->ruin, (uint32_t)play->others.tick);
        play->shot_surroundings.level = &play->intake.shot_level;
        rp_ruin_display_advance(play->intake.display);
    }
}
