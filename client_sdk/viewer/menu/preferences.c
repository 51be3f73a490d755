#include "menu/preferences.h"

#include "scene/say.h"
#include "stage/reading.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const device_keys[RP_DEVICES] = {"keys", "pad"};

void rp_preferences_usual_path(char path[RP_PATH_BYTES]) {
    const char *folder = getenv("XDG_CONFIG_HOME");
    const char *home = getenv("HOME");
    int length = 0;
    if (folder != NULL && *folder == '/') {
        length = snprintf(path, RP_PATH_BYTES, "%s/riposte/viewer.json", folder);
    } else if (home != NULL && *home == '/') {
        length = snprintf(path, RP_PATH_BYTES, "%s/.config/riposte/viewer.json", home);
    }
    path[length < RP_PATH_BYTES ? length : 0] = '\0';
}

static float read_value(rp_view_form form, const rp_setting_info *info) {
    switch (info->kind) {
    case RP_SETTING_IS_FLAG:
        return rp_view_form_flag(form, info->key, info->usual > 0) ? 1 : 0;
    case RP_SETTING_IS_WORD:
        return (float)rp_view_form_choice(form, info->key, info->words, (uint32_t)info->usual);
    default:
        return rp_view_form_number(form, info->key, info->least, info->most, info->usual);
    }
}

static void read_wishes(rp_key_wishes *wishes, rp_view_form form, rp_device device) {
    const rp_datum *table = rp_art_object(
        form.art, rp_datum_member(form.object, device_keys[device]), "table of keys", NULL);
    RP_EACH_DATUM(entry, table) {
        rp_key_wish wish;
        const char *key = rp_art_text(form.art, entry, NULL);
        if (key == NULL ||
            !rp_art_has_room(form.art, entry, wishes->count, RP_MOST_WISHES, "keys")) {
            continue;
        }
        const char *mistake = rp_wish_make(&wish, rp_datum_key(entry), device, key);
        if (mistake == NULL && rp_wishes_clash(wishes, &wish) != NULL) {
            mistake = "an earlier entry has this action or this key";
        }
        if (mistake != NULL) {
            rp_art_complain(form.art, entry, mistake);
        } else {
            rp_wishes_add(wishes, &wish);
        }
    }
}

static void read_settings(rp_settings *settings, rp_art *art, const rp_datum *root) {
    const char *keys[RP_DEVICES + RP_SETTINGS + 1] = {device_keys[0], device_keys[1]};
    for (rp_view_setting setting = 0; setting < RP_SETTINGS; setting++) {
        keys[RP_DEVICES + setting] = rp_setting_infos[setting].key;
    }
    rp_view_form form = rp_view_form_open(art, root, "settings file", keys);
    for (rp_view_setting setting = 0; setting < RP_SETTINGS; setting++) {
        settings->values[setting] = read_value(form, &rp_setting_infos[setting]);
    }
    for (rp_device device = 0; device < RP_DEVICES; device++) {
        read_wishes(&settings->wishes, form, device);
    }
}

static bool parse(rp_settings *settings, const char *path, const void *bytes, size_t size) {
    rp_art *art = rp_art_create(NULL);
    rp_art_add(art, path, bytes, size);
    read_settings(settings, art, rp_art_json(art, path));
    bool is_sound = true;
    for (const char *problem; (problem = rp_art_next_problem(art)) != NULL;) {
        is_sound = rp_say_failure("warning: %s", problem);
    }
    rp_art_destroy(art);
    return is_sound;
}

static bool read_file(rp_settings *settings, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return errno == ENOENT || rp_say_failure("warning: %s: %s", path, strerror(errno));
    }
    if (!S_ISREG(status.st_mode) || status.st_size > RP_SETTINGS_FILE_BYTES) {
        return rp_say_failure("warning: %s: not a plain file of at most 1 MiB", path);
    }
    size_t size = 0;
    void *bytes = SDL_LoadFile(path, &size);
    bool is_sound = bytes != NULL ? parse(settings, path, bytes, size)
                                  : rp_say_failure("warning: %s: %s", path, strerror(errno));
    SDL_free(bytes);
    return is_sound;
}

void rp_preferences_load(rp_preferences *preferences, const char *path) {
    *preferences = (rp_preferences){0};
    rp_settings_reset(&preferences->kept);
    SDL_strlcpy(preferences->path, path, sizeof preferences->path);
    preferences->is_broken = *path != '\0' && !read_file(&preferences->kept, path);
    if (preferences->is_broken) {
        snprintf(preferences->trouble, sizeof preferences->trouble,
                 "Nothing is saved until %.200s is mended or removed", path);
        rp_say_failure("warning: %s", preferences->trouble);
    }
    preferences->now = preferences->kept;
}

void rp_preferences_set(rp_preferences *preferences, rp_view_setting setting, float value) {
    preferences->now.values[setting] = value;
    preferences->kept.values[setting] = value;
    preferences->is_unsaved = true;
}

void rp_preferences_wish(rp_preferences *preferences, const rp_key_wish *wish) {
    rp_wishes_add(&preferences->now.wishes, wish);
    rp_wishes_add(&preferences->kept.wishes, wish);
    preferences->is_unsaved = true;
}

void rp_preferences_forget_wishes(rp_preferences *preferences) {
    preferences->now.wishes.count = 0;
    preferences->kept.wishes.count = 0;
    preferences->is_unsaved = true;
}

static void write_text(FILE *file, const char *text) {
    fputc('"', file);
    for (const unsigned char *byte = (const unsigned char *)text; *byte != '\0'; byte++) {
        fprintf(file, *byte < ' ' || *byte == '"' || *byte == '\\' ? "\\u%04x" : "%c", *byte);
    }
    fputc('"', file);
}

static void write_value(FILE *file, const rp_setting_info *info, float value) {
    fprintf(file, "  \"%s\": ", info->key);
    if (info->kind == RP_SETTING_IS_FLAG) {
        fputs(value > 0 ? "true" : "false", file);
    } else if (info->kind == RP_SETTING_IS_WORD) {
        write_text(file, info->words[(size_t)value]);
    } else {
        fprintf(file, "%g", value);
    }
    fputs(",\n", file);
}

static void write_wishes(FILE *file, const rp_key_wishes *wishes, rp_device device) {
    fprintf(file, "  \"%s\": {", device_keys[device]);
    const char *comma = "";
    for (const rp_key_wish *wish = wishes->items; wish < wishes->items + wishes->count; wish++) {
        if (wish->device == device) {
            fprintf(file, "%s\n    ", comma);
            write_text(file, wish->action);
            fputs(": ", file);
            write_text(file, wish->key != RP_KEY_NONE ? rp_key_name(wish->key).text : "none");
            comma = ",";
        }
    }
    fprintf(file, "\n  }%s\n", device + 1 < RP_DEVICES ? "," : "");
}

// Closes the descriptor.
static bool write_settings(int descriptor, const rp_settings *settings) {
    FILE *file = fdopen(descriptor, "w");
    if (file == NULL) {
        close(descriptor);
        return false;
    }
    fputs("{\n", file);
    for (rp_view_setting setting = 0; setting < RP_SETTINGS; setting++) {
        write_value(file, &rp_setting_infos[setting], settings->values[setting]);
    }
    for (rp_device device = 0; device < RP_DEVICES; device++) {
        write_wishes(file, &settings->wishes, device);
    }
    fputs("}\n", file);
    bool is_written = fflush(file) == 0 && ferror(file) == 0 && fsync(descriptor) == 0;
    return fclose(file) == 0 && is_written;
}

// A failure shows when the file is made.
static void make_folders(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
}

static bool replace_file(const char *path, const rp_settings *settings) {
    char draft[RP_PATH_BYTES + 8];
    snprintf(draft, sizeof draft, "%s.XXXXXX", path);
    make_folders(draft);
    int descriptor = mkstemp(draft);
    if (descriptor < 0) {
        return false;
    }
    if (write_settings(descriptor, settings) && rename(draft, path) == 0) {
        return true;
    }
    int cause = errno;
    unlink(draft);
    errno = cause;
    return false;
}

// A link is followed, so that it stays one.
bool rp_preferences_save(rp_preferences *preferences) {
    bool is_due = preferences->is_unsaved && preferences->path[0] != '\0';
    preferences->is_unsaved = false;
    if (!is_due || preferences->is_broken) {
        return !is_due;
    }
    char real[RP_PATH_BYTES];
    const char *path = realpath(preferences->path, real) != NULL ? real : preferences->path;
    preferences->trouble[0] = '\0';
    if (replace_file(path, &preferences->kept)) {
        return true;
    }
    snprintf(preferences->trouble, sizeof preferences->trouble, "Cannot save %.160s: %.60s", path,
             strerror(errno));
    return rp_say_failure("warning: %s", preferences->trouble);
}
