// Where spectators look from. They are on no team, and so are told only what everyone may know.
#include "sim/parts.h"

static float coordinate_of(uint32_t number) {
    return (float)number - RP_MAX_COORDINATE_METRES;
}

rp_vec3 rp_view_place(const rp_view *view) {
    return (rp_vec3){coordinate_of(view->place[0]), coordinate_of(view->place[1]),
                     coordinate_of(view->place[2])};
}

bool rp_spectator_choose_view(rp_player *spectator, const rp_view *view) {
    const uint32_t *place = view->place;
    if (view->kind >= RP_VIEW_KIND_COUNT ||
        rp_max_u32(place[0], rp_max_u32(place[1], place[2])) > 2 * RP_MAX_COORDINATE_METRES) {
        return false;
    }
    spectator->view = *view;
    return true;
}

// The view stays where it is while the one whom it follows has no body, or has left.
void rp_spectator_follow(const rp_session *session, rp_player *spectator) {
    const rp_view *view = &spectator->view;
    rp_feed *feed = &spectator->feed;
    feed->sees_all = view->kind == RP_VIEW_WHOLE;
    if (view->kind == RP_VIEW_ROAMING) {
        feed->position = rp_view_place(view);
    }
    const rp_player *followed =
        view->kind == RP_VIEW_FOLLOWING ? rp_player_find(session, view->player) : NULL;
    if (followed != NULL && rp_stage_find(&session->world->stage, followed->body) != NULL) {
        feed->position = session->press.gallery.landmarks[rp_actor_slot(followed->body)].position;
    }
}
