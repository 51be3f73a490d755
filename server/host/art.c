// Packs the game's art, and hands it to the workers' couriers.
#include "disk/reader.h"
#include "host/parts.h"

void rp_host_give_art(rp_host *host, const rp_files *files) {
    rp_edition *art = rp_edition_create(NULL, files);
    uv_mutex_lock(&host->lock);
    if (host->art == NULL || host->art->bundle.hash != art->bundle.hash) {
        rp_edition *former = host->art;
        host->art = art;
        art = former;
        host->art_revision++;
    }
    uv_mutex_unlock(&host->lock);
    rp_edition_let_go(art);
    host->has_freed_much = true;
}

void rp_host_read_art(rp_host *host, const char *game_folder) {
    rp_files files = {0};
    rp_report report = {0};
    rp_disk_read_art(&files, game_folder, &report);
    for (uint32_t index = 0; index < report.findings.count; index++) {
        rp_log_write(host->log, RP_LOG_WARNING, NULL, "%s",
                     rp_report_describe(&report, &report.findings.items[index]));
    }
    rp_host_give_art(host, &files);
    rp_report_release(&report);
    rp_files_release(&files);
}

void rp_worker_deliver_art(rp_worker *worker) {
    rp_host *host = worker->host;
    if (worker->art_revision != host->art_revision) {
        uv_mutex_lock(&host->lock);
        worker->art_revision = host->art_revision;
        rp_edition *art = rp_edition_hold(host->art);
        uv_mutex_unlock(&host->lock);
        rp_courier_stock(&worker->courier, art);
    }
    rp_outlet outlet = rp_worker_outlet(worker);
    rp_courier_deliver(&worker->courier, &outlet);
}
