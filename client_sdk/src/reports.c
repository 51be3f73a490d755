// Hands news that is never predicted to the file that shows it.
#include "src/play.h"

bool rp_report_show(rp_play *play, const rp_news *news) {
    static void (*const shows[RP_NEWS_KIND_COUNT])(rp_play * play, const rp_news *news) = {
        [RP_NEWS_HIT] = rp_shots_hit,
        [RP_NEWS_DAMAGE] = rp_damage_report_show,
        [RP_NEWS_BOX] = rp_box_report_show,
        [RP_NEWS_CONTROL] = rp_control_report_show,
    };
    if (shows[news->kind] == NULL) {
        return false;
    }
    shows[news->kind](play, news);
    return true;
}
