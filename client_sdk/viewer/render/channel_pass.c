#include "render/channel_pass.h"

const char *const rp_surface_channel_names[RP_CHANNELS] = {
    "model",      "albedo",       "normal",       "metal",       "roughness", "depth",
    "tint",       "glow",         "fixed-shadow", "shadow-mask", "highlight", "lighting",
    "subsurface", "depth-offset", "outline",      "position"};

_Static_assert(RP_CHANNELS == RP_SHEET_SIDE * RP_SHEET_SIDE, "the channels fill the sheet");

void rp_channel_pass_draw(rp_gpu *gpu, const rp_view *view, const rp_inspection *inspection) {
    if (inspection->channels == RP_SHOWS_NO_CHANNEL) {
        return;
    }
    bool is_sheet = inspection->channels == RP_SHOWS_ALL_CHANNELS;
    rp_begin_pass(gpu, "debug");
    rp_use(gpu, "screen.vert", "channel.frag");
    rp_view_set_surfaces(view, gpu);
    rp_set_int(gpu, "first_channel", is_sheet ? 0 : inspection->channels - RP_SHOWS_FIRST_CHANNEL);
    rp_set_int(gpu, "tiles_across", is_sheet ? RP_SHEET_SIDE : 1);
    rp_draw_screen(gpu);
}
