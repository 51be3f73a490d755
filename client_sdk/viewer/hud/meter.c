#include "hud/hud.h"

static void sample(rp_meter *meter, const rp_link_stats *stats, double now_seconds) {
    double seconds = now_seconds - meter->since_seconds;
    double lost = (double)stats->snapshots_lost - (double)meter->before.snapshots_lost;
    double arrived = (double)(stats->snapshots - meter->before.snapshots);
    double kbps_per_byte = 8 / (1000 * seconds);
    *meter = (rp_meter){
        .since_seconds = now_seconds,
        .before = *stats,
        .frames_per_second = meter->frames / seconds,
        .down_kbps = (double)(stats->bytes_received - meter->before.bytes_received) * kbps_per_byte,
        .up_kbps = (double)(stats->bytes_sent - meter->before.bytes_sent) * kbps_per_byte,
        .loss_percent = lost > 0 ? 100 * lost / (lost + arrived) : 0};
}

void rp_meter_draw(rp_meter *meter, rp_canvas *canvas, const rp_scene *scene, bool has_frame_rate) {
    rp_link_stats stats = {0};
    rp_client_stats(scene->client, &stats);
    meter->frames++;
    if (meter->since_seconds == 0) {
        *meter = (rp_meter){.since_seconds = scene->now_seconds, .before = stats};
    } else if (scene->now_seconds - meter->since_seconds >= 1) {
        sample(meter, &stats, scene->now_seconds);
    }
    rp_pen pen = {.size = 13, .colour = RP_INK_DIM, .most_width = 252};
    rp_canvas_panel(canvas, (rp_rectangle){RP_HUD_MARGIN, 12, 270, 44}, 7, RP_BACKING);
    rp_canvas_text(canvas, RP_HUD_MARGIN + 10, 25, pen, "%.0f ms   %.0f%% loss   corrections: %ju",
                   1000 * stats.round_trip_seconds, meter->loss_percent,
                   (uintmax_t)stats.corrections);
    rp_canvas_text(canvas, RP_HUD_MARGIN + 10, 43, pen, "%.0f down, %.0f up kbit/s",
                   meter->down_kbps, meter->up_kbps);
    if (has_frame_rate) {
        pen.alignment = RP_ALIGN_RIGHT;
        rp_canvas_text(canvas, RP_HUD_MARGIN + 260, 43, pen, "%.0f fps", meter->frames_per_second);
    }
}
