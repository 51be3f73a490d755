#include "command/settings.h"

#include "command/output.h"
#include "content/json.h"
#include "content/read.h"
#include "disk/reader.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

static const char config_flag[] = "--config";

static char *key_of(rp_arena *arena, const rp_flag *flag) {
    char *key = rp_arena_format(arena, "%s", flag->name + strlen("--"));
    for (char *hyphen = strchr(key, '-'); hyphen != NULL; hyphen = strchr(hyphen, '-')) {
        *hyphen = '_';
    }
    return key;
}

static const char *variable_of(rp_arena *arena, const rp_flag *flag) {
    char *name = rp_arena_format(arena, "RIPOSTE_%s", key_of(arena, flag));
    for (char *letter = name; *letter != '\0'; letter++) {
        *letter = (char)toupper(*letter);
    }
    return name;
}

static bool is_among(const char *text, const char *const *words) {
    while (*words != NULL && strcasecmp(text, *words) != 0) {
        words++;
    }
    return *words != NULL;
}

// For a flag whose value may be left out, yes means that it is.
static bool set_from_variable(const rp_usage *usage, const rp_flag *flag, const char *name,
                              const char *text) {
    bool may_be_switch = !rp_flag_takes_value(flag) || flag->is_value != NULL;
    if (may_be_switch && is_among(text, RP_WORDS("0", "false", "no", "off"))) {
        return true;
    }
    if (may_be_switch && is_among(text, RP_WORDS("1", "true", "yes", "on"))) {
        return rp_flag_set(usage, flag, name, NULL);
    }
    if (!rp_flag_takes_value(flag)) {
        rp_usage_error(usage->command, "%s takes true or false, not \"%s\"", name, text);
        return false;
    }
    return rp_flag_set(usage, flag, name, text);
}

// An empty variable counts as none, as Compose and systemd leave them.
static bool fill_from_environment(const rp_usage *usage, bool *given) {
    bool is_sound = true;
    for (const rp_flag *flag = usage->flags; flag->name != NULL; flag++) {
        const char *name = variable_of(usage->settings, flag);
        const char *text = getenv(name);
        if (!given[flag - usage->flags] && text != NULL && text[0] != '\0') {
            given[flag - usage->flags] = true;
            is_sound &= set_from_variable(usage, flag, name, text);
        }
    }
    return is_sound;
}

// The value as it would be typed. NULL for one that is only switched on or off, or is wrong.
static const char *text_of(rp_arena *arena, rp_report *report, const rp_flag *flag,
                           const rp_value *value) {
    if (!rp_flag_takes_value(flag) || (flag->is_value != NULL && value->kind == RP_VALUE_FLAG)) {
        rp_expect_kind(report, value, RP_VALUE_FLAG);
        return NULL;
    }
    if (flag->whole != NULL) {
        return rp_arena_format(
            arena, "%u",
            rp_expect_whole(report, value, flag->minimum, flag->maximum, flag->minimum));
    }
    const char *text = rp_expect_text(report, value, NULL);
    if (text != NULL && text[0] == '\0') {
        rp_report_error(report, value->place, "this may not be empty");
        return NULL;
    }
    return text;
}

// What a flag or a variable overrides is checked all the same.
static void fill_from_object(const rp_usage *usage, const bool *given, const rp_value *object,
                             rp_report *report) {
    const char *keys[RP_MAX_FLAGS + 1] = {0};
    uint32_t key_count = 0;
    for (const rp_flag *flag = usage->flags; flag->name != NULL; flag++) {
        if (strcmp(flag->name, config_flag) == 0) {
            continue;
        }
        keys[key_count] = key_of(usage->settings, flag);
        const rp_value *value = rp_value_member(object, keys[key_count++]);
        const char *text = value != NULL ? text_of(usage->settings, report, flag, value) : NULL;
        bool is_set =
            text != NULL || (value != NULL && value->kind == RP_VALUE_FLAG && value->flag);
        if (is_set && !given[flag - usage->flags] && report->error_count == 0) {
            rp_flag_set(usage, flag, flag->name, text);
        }
    }
    rp_expect_shape(report, object, &(rp_shape){"server's settings", keys});
}

static bool fill_from_file(const rp_usage *usage, const bool *given, const char *path) {
    rp_files files = {0};
    rp_report report = {0};
    if (rp_disk_read_file(&files, "settings.json", path, &report)) {
        rp_content content = {.arena = usage->settings, .report = &report, .files = &files};
        rp_folder folder = rp_folder_open(&content, "settings");
        fill_from_object(usage, given, rp_json_read(&folder, files.list.items), &report);
        rp_folder_close(&folder);
    }
    rp_print_findings(stderr, &report);
    bool is_sound = report.error_count == 0;
    rp_report_release(&report);
    rp_files_release(&files);
    return is_sound;
}

bool rp_settings_fill(const rp_usage *usage, bool *given) {
    bool is_sound = fill_from_environment(usage, given);
    for (const rp_flag *flag = usage->flags; flag->name != NULL; flag++) {
        if (strcmp(flag->name, config_flag) == 0 && *flag->text != NULL) {
            is_sound &= fill_from_file(usage, given, *flag->text);
        }
    }
    return is_sound;
}
