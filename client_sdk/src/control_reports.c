#include "src/play.h"

void rp_control_report_show(rp_play *play, const rp_news *news) {
    (void)play;
    (void)news;
}
