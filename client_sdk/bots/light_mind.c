#include "light_mind.h"

enum { MOST_BUTTONS = 64 };

static const float full_turn = 6.2831853F;

// Each heading is as likely as any other, so a crowd stays as dense as it began.
static void choose_course(rp_light_mind *mind, double now) {
    rp_dice *dice = &mind->dice;
    mind->input.yaw = rp_dice_between(dice, 0, full_turn);
    mind->input.pitch = rp_dice_between(dice, -0.15F, 0.1F);
    mind->input.forward = rp_dice_between(dice, 0, 1) < 0.85F ? 1 : 0;
    mind->input.right = (float)(rp_dice_roll(dice) % 3) - 1;
    mind->turning = rp_dice_between(dice, -1.5F, 1.5F);
    mind->next_course_at = now + rp_dice_between(dice, 0.7F, 2.5F);
}

static void steer(rp_light_mind *mind, rp_client *client, double now) {
    if (now >= mind->next_course_at) {
        choose_course(mind, now);
    } else {
        mind->input.yaw += mind->turning * (float)(now - mind->steered_at);
    }
    mind->steered_at = now;
    rp_client_set_input(client, &mind->input);
}

// The buttons are asked for each time, since a reload may change them.
static void press(rp_light_mind *mind, rp_client *client, double now) {
    rp_id buttons[MOST_BUTTONS];
    size_t count = rp_client_ids(client, RP_KIND_BUTTON, buttons, MOST_BUTTONS);
    if (count > 0 && count <= MOST_BUTTONS && rp_client_body(client) != 0) {
        rp_id button = buttons[rp_dice_roll(&mind->dice) % count];
        mind->held = rp_client_press(client, button) == RP_OK ? button : 0;
    }
    bool is_tap = rp_dice_roll(&mind->dice) % 4 != 0;
    mind->next_touch_at = now + (is_tap ? 0.08F : rp_dice_between(&mind->dice, 0.3F, 1));
}

static void let_go(rp_light_mind *mind, rp_client *client, double now) {
    rp_client_release(client, mind->held);
    mind->held = 0;
    mind->next_touch_at = now + rp_dice_between(&mind->dice, 0.03F, 0.2F);
}

void rp_light_mind_play(rp_light_mind *mind, rp_client *client, double now) {
    steer(mind, client, now);
    if (now < mind->next_touch_at) {
        return;
    }
    if (mind->held != 0) {
        let_go(mind, client, now);
    } else if (!mind->is_peaceful) {
        press(mind, client, now);
    }
}
