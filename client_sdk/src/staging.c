// Follows the session's cutscene by the server's letters and its clock.
#include "src/client.h"

_Static_assert((int)RP_STAGING_ENDED == (int)RP_SHOW_ENDED &&
                   (int)RP_STAGING_SKIPPED == (int)RP_SHOW_SKIPPED &&
                   (int)RP_STAGING_ABANDONED == (int)RP_SHOW_ABANDONED,
               "the public endings are those of the letter");

// The estimate of the server's time is uneven, and a cutscene must not be.
static const double max_speed_change = 0.1;
static const double jump_seconds = 0.25;

static void post(const rp_play *play, rp_staging_phase phase) {
    const rp_show_view *show = &play->show;
    if (show->is_announced) {
        rp_mailbox_post(play->mailbox,
                        &(rp_event){.kind = RP_EVENT_CUTSCENE,
                                    .cutscene = {.phase = phase,
                                                 .name = show->news.name,
                                                 .number = show->news.number,
                                                 .seconds = (float)show->seconds,
                                                 .yaw = rp_angle_radians(show->yaw)}});
    }
}

void rp_show_view_end(rp_play *play, rp_show_status status) {
    post(play, (rp_staging_phase)status);
    rp_free(play->show.roles.items);
    play->show = (rp_show_view){0};
}

// The wait for a new body is counted from the death, and has stood still with the match's clock.
static void put_off_respawn(rp_play *play) {
    uint32_t since = rp_max_u32(play->death_tick, play->show.news.start_tick);
    if (play->death_tick != 0 && (play->show.news.holds & RP_HOLDS_CLOCK) != 0) {
        play->death_tick += rp_max_u32((uint32_t)rp_play_newest_tick(play), since) - since;
    }
}

bool rp_show_view_take_news(rp_play *play, const rp_show_news *news) {
    rp_show_view *show = &play->show;
    if (!rp_show_news_is_sound(news)) {
        return false;
    }
    if (news->number != show->news.number) {
        rp_show_view_end(play, RP_SHOW_ABANDONED);
    }
    if (news->status != RP_SHOW_PLAYING) {
        put_off_respawn(play);
        rp_show_view_end(play, (rp_show_status)news->status);
        return true;
    }
    show->news = *news;
    if ((news->holds & RP_HOLDS_MINDS) != 0) {
        play->shots.restart_tick = news->start_tick;
    }
    post(play, RP_STAGING_CHANGED);
    return true;
}

// One that is known comes again in a briefing, and when its player has a new body.
bool rp_show_view_take_role(rp_play *play, const rp_role_news *role) {
    rp_show_view *show = &play->show;
    if (role->index == show->roles.count && role->index < show->news.role_count) {
        *RP_LIST_PUSH(show->roles) = *role;
    } else if (role->index < show->roles.count) {
        show->roles.items[role->index] = *role;
        post(play, RP_STAGING_CHANGED);
    }
    return role->index < show->roles.count;
}

// A replay has no present but the one that it shows.
static double seconds_by_server(const rp_inner_client *client) {
    const rp_play *play = client->play;
    uint32_t start = play->show.news.start_tick;
    return client->replay.is_known
               ? (rp_clocks_behind(&play->clocks, play->now) - start) / play->clocks.rate
               : rp_clocks_age(&play->clocks, play->now, start);
}

static float length_seconds(const rp_play *play) {
    return (float)play->show.news.ticks / (float)play->wire.tick_rate;
}

void rp_show_view_advance(rp_inner_client *client) {
    rp_play *play = client->play;
    rp_show_view *show = &play->show;
    if (show->news.number == 0 || play->newest == 0 || show->roles.count < show->news.role_count) {
        return;
    }
    double seconds = show->seconds + play->elapsed;
    double error = seconds_by_server(client) - seconds;
    double most = max_speed_change * play->elapsed;
    bool jumps = !show->is_announced || fabs(error) > jump_seconds;
    seconds += jumps ? error : fmax(fmin(error, most), -most);
    show->seconds = fmin(fmax(seconds, show->seconds), length_seconds(play));
    if (!show->is_announced) {
        show->is_announced = true;
        show->yaw = play->hands.steering.yaw;
        post(play, RP_STAGING_STARTED);
    }
    const rp_state *own = play->prediction.actor.state;
    if (own != NULL && rp_state_is_locked(own)) {
        show->yaw = rp_body_of(own)->steering.yaw;
    }
    if (show->owes_vote && !client->resumption.is_under_way) {
        show->owes_vote = false;
        rp_client_send_letter(
            client, &(rp_letter){.kind = RP_LETTER_VOTE, .vote = {show->news.number, show->vote}});
    }
}

float rp_match_seconds_until(const rp_play *play, uint32_t tick) {
    const rp_show_news *news = &play->show.news;
    if ((news->holds & RP_HOLDS_CLOCK) == 0) {
        return rp_play_seconds_until(play, tick);
    }
    return (float)(tick - rp_min_u32(tick, news->start_tick)) / (float)play->wire.tick_rate;
}

rp_result rp_inner_client_staging(const rp_inner_client *client, rp_staging_info *info) {
    rp_result result = rp_client_check_pointer(client, info);
    if (result != RP_OK) {
        return result;
    }
    const rp_show_view *show = &client->play->show;
    *info = (rp_staging_info){.name = ""};
    if (show->is_announced) {
        info->name = show->news.name;
        info->number = show->news.number;
        info->seconds = (float)show->seconds;
        info->length_seconds = length_seconds(client->play);
        memcpy(&info->origin, show->news.origin, sizeof info->origin);
        memcpy(&info->yaw, &show->news.origin[3], sizeof info->yaw);
        info->votes = show->news.votes;
        info->votes_needed = show->news.votes_needed;
        info->has_voted = show->vote == RP_VOTE_SKIP;
    }
    return RP_OK;
}

size_t rp_inner_client_staging_roles(const rp_inner_client *client, rp_staging_role *roles,
                                     size_t capacity) {
    const rp_play *play = rp_client_play_for_list(client, roles, capacity);
    size_t count = play != NULL && play->show.is_announced ? play->show.roles.count : 0;
    for (size_t index = 0; index < count && index < capacity; index++) {
        const rp_role_news *role = &play->show.roles.items[index];
        uint16_t pawn = (uint16_t)rp_names_find(&play->wire.game->pawn_names, role->pawn);
        roles[index] = (rp_staging_role){
            .name = role->name, .actor = role->actor, .pawn = rp_id_of(play, RP_KIND_PAWN, pawn)};
    }
    return count;
}

static rp_result vote(rp_inner_client *client, rp_vote_choice choice) {
    rp_result result = rp_client_check_role(client, false);
    if (result == RP_OK && client->play->show.is_announced) {
        rp_show_view *show = &client->play->show;
        show->owes_vote |= choice != show->vote;
        show->vote = choice;
    }
    return result;
}

rp_result rp_inner_client_vote_to_skip(rp_inner_client *client, bool wants_to_skip) {
    return vote(client, wants_to_skip ? RP_VOTE_SKIP : RP_VOTE_WATCH);
}

rp_result rp_inner_client_abstain(rp_inner_client *client) {
    return vote(client, RP_VOTE_ABSTAIN);
}
