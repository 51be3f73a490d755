// Replaces a rig's control rig on one client.
#include "src/stagecraft.h"

// NULL after an error. The text is read as a game's only control rig, so it has nothing to extend.
static const rp_control *compile(const rp_play *play, const rp_rig *rig, const rp_files *files,
                                 rp_arena *arena, rp_report *report) {
    rp_content content = {.files = files, .arena = arena, .report = report};
    rp_assets assets = rp_content_assets(&content, "controls", "control rig");
    if (assets.count == 0 || report->error_count > 0) {
        return NULL;
    }
    if (assets.items[0].is_abstract) {
        rp_report_error(report, assets.items[0].place, "an abstract control rig cannot be used");
        return NULL;
    }
    rp_control_compiler compiler = {.arena = arena,
                                    .report = report,
                                    .rules = rp_play_rules(play),
                                    .rig = rig,
                                    .switch_count = rig->switch_count,
                                    .is_closed = true};
    memcpy(compiler.switch_tags, rig->switch_tags, sizeof compiler.switch_tags);
    const rp_control *control = rp_control_compile(&compiler, assets.items[0].value);
    return report->error_count == 0 ? control : NULL;
}

static rp_result fail_with_first_error(const rp_inner_client *client, rp_report *report) {
    rp_report_tidy(report);
    const rp_finding *finding = report->findings.items;
    while (finding->is_warning) {
        finding++;
    }
    return rp_client_fail(client, RP_ERROR_ARGUMENT, "%u:%u: %s", finding->place.line,
                          finding->place.column, finding->message);
}

rp_result rp_inner_client_reload_control(rp_inner_client *client, rp_id rig, const char *text,
                                         size_t size) {
    rp_result result = rp_client_check_pointer(client, text);
    result = result == RP_OK ? rp_client_check_id(client, rig, RP_KIND_RIG) : result;
    if (result != RP_OK) {
        return result;
    }
    if (size > RP_MAX_FILE_BYTES) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT, "a file has at most %d bytes",
                              RP_MAX_FILE_BYTES);
    }
    rp_troupe *troupe = rp_troupe_of(client->play, rp_id_number(client->play, rig));
    rp_files files = {0};
    rp_files_add(&files, "controls/reloaded.json", NULL, text, size);
    rp_arena arena = {0};
    rp_report report = {0};
    const rp_control *control = compile(client->play, &troupe->rig, &files, &arena, &report);
    if (control != NULL) {
        rp_arena_release(&troupe->control_arena);
        troupe->control_arena = arena;
        troupe->rig.control = control;
        troupe->reloads++;
    } else {
        result = fail_with_first_error(client, &report);
        rp_arena_release(&arena);
    }
    rp_report_release(&report);
    rp_files_release(&files);
    return result;
}
