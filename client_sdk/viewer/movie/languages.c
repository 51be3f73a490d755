#include "movie/languages.h"

#include "stage/reading.h"

#include <SDL.h>
#include <dirent.h>
#include <limits.h>

static void add(rp_language_list *list, const char *name, const char *ending) {
    size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");
    if (length == 0 || length >= RP_MOVIE_LANGUAGE_BYTES || strcmp(name + length, ending) != 0 ||
        list->count == RP_MOVIE_LANGUAGES) {
        return;
    }
    char *added = list->names[list->count];
    SDL_strlcpy(added, name, length + 1);
    size_t index = 0;
    while (strcmp(list->names[index], added) != 0) {
        index++;
    }
    list->count += index == list->count;
}

static void add_folder(rp_language_list *list, const char *game, const char *folder,
                       const char *ending) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/art/%s", game, folder);
    DIR *listing = opendir(path);
    if (listing == NULL) {
        return;
    }
    for (const struct dirent *entry; (entry = readdir(listing)) != NULL;) {
        add(list, entry->d_name, ending);
    }
    closedir(listing);
}

static void add_tracks(rp_language_list *list, const rp_datum *holder) {
    for (const rp_datum *track = rp_datum_first(rp_datum_member(holder, "tracks")); track != NULL;
         track = rp_datum_next(track)) {
        for (const rp_datum *text = rp_datum_first(rp_datum_member(track, "text")); text != NULL;
             text = rp_datum_next(text)) {
            add(list, rp_datum_key(text), "");
        }
    }
}

static void add_file(rp_language_list *list, rp_art *art, const char *path) {
    const rp_datum *file = rp_art_json(art, path);
    add_tracks(list, file);
    add_tracks(list, rp_datum_member(file, "generated"));
}

static int compare_names(const void *one, const void *other) {
    return strcmp(one, other);
}

rp_language_list rp_languages_find(rp_art *art, const rp_cutscene *cutscene, const char *game) {
    rp_language_list list = {0};
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/master.json", cutscene->folder);
    add_file(&list, art, path);
    for (uint32_t cut = 0; cut < cutscene->cut_count; cut++) {
        for (const char *const *name = RP_KEYS("cut", "characters", "effects", "lighting");
             *name != NULL; name++) {
            snprintf(path, sizeof path, "%s/cuts/%s/%s.json", cutscene->folder,
                     cutscene->cuts[cut].name, *name);
            add_file(&list, art, path);
        }
    }
    add_folder(&list, game, "voices", "");
    add_folder(&list, game, "subtitles", ".json");
    qsort(list.names, list.count, sizeof list.names[0], compare_names);
    return list;
}

const char *rp_language_code(const char *language) {
    static const char *const codes[][2] = {
        {"ar", "ara"}, {"cs", "ces"}, {"da", "dan"}, {"de", "deu"}, {"el", "ell"}, {"en", "eng"},
        {"es", "spa"}, {"fi", "fin"}, {"fr", "fra"}, {"he", "heb"}, {"hi", "hin"}, {"hu", "hun"},
        {"id", "ind"}, {"it", "ita"}, {"ja", "jpn"}, {"ko", "kor"}, {"nl", "nld"}, {"no", "nor"},
        {"pl", "pol"}, {"pt", "por"}, {"ro", "ron"}, {"ru", "rus"}, {"sv", "swe"}, {"th", "tha"},
        {"tr", "tur"}, {"uk", "ukr"}, {"vi", "vie"}, {"zh", "zho"}};
    for (size_t index = 0; strcspn(language, "-_") == 2 && index < SDL_arraysize(codes); index++) {
        if (strncmp(language, codes[index][0], 2) == 0) {
            return codes[index][1];
        }
    }
    return "und";
}
