// The public functions of speech: a client's languages, and what the art has for a line in them.
#include "base/display.h"
#include "content/content.h"
#include "src/art.h"
#include "src/speech.h"

#include <stdio.h>

enum { PATH_BYTES = 512, SUBTITLES_VERSION = 1 };

static const rp_shape table_shape = {"table of subtitles", RP_WORDS("version", "lines")};
static const rp_line_art no_art = {"", "", "", "", "", {0}};

static bool is_language(const char *text) {
    size_t length =
        strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");
    return length > 0 && length < RP_LANGUAGE_BYTES && text[length] == '\0';
}

bool rp_languages_complete(const rp_languages *given, rp_languages *languages) {
    if (given == NULL || given->size < sizeof *given) {
        return false;
    }
    *languages = *given;
    languages->fallback = given->fallback != NULL ? given->fallback : "en";
    languages->voice = given->voice != NULL ? given->voice : languages->fallback;
    languages->subtitles = given->subtitles != NULL ? given->subtitles : languages->voice;
    return is_language(languages->voice) && is_language(languages->subtitles) &&
           is_language(languages->fallback);
}

rp_result rp_inner_client_set_languages(rp_inner_client *client, const rp_languages *languages) {
    rp_languages chosen;
    if (client == NULL || !rp_languages_complete(languages, &chosen)) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT,
                              "it needs the struct's size, and languages of 1 to %d letters, "
                              "digits, hyphens and underscores",
                              RP_LANGUAGE_BYTES - 1);
    }
    const char *texts[] = {chosen.voice, chosen.subtitles, chosen.fallback};
    for (size_t index = 0; index < RP_COUNT_OF(texts); index++) {
        memcpy(client->languages[index], texts[index], strlen(texts[index]) + 1);
    }
    return RP_OK;
}

rp_languages rp_client_languages(const rp_inner_client *client) {
    rp_languages languages = {.size = sizeof languages};
    if (client->languages[0][0] != '\0') {
        languages.voice = client->languages[0];
        languages.subtitles = client->languages[1];
        languages.fallback = client->languages[2];
    }
    return languages;
}

static const char *lasting(rp_inner_art *art, const char *text) {
    return rp_arena_copy(&art->arena, text, strlen(text));
}

static const void *remember(rp_inner_art *art, const char *key, const void *answer) {
    rp_names_add(&art->questions, lasting(art, key));
    *RP_LIST_PUSH(art->answers) = answer;
    return answer;
}

// Its path, or "".
static const char *find_voice_file(rp_inner_art *art, const char *language, const char *line,
                                   const char *ending) {
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "art/voices/%s/%s%s", language, line, ending);
    return rp_files_find(&art->files, path) != NULL ? lasting(art, path) : "";
}

// False if the language has neither sound nor track.
static bool find_voice(rp_inner_art *art, const char *language, const char *line,
                       rp_line_art *found) {
    found->sound = find_voice_file(art, language, line, ".ogg");
    if (found->sound[0] == '\0') {
        found->sound = find_voice_file(art, language, line, ".wav");
    }
    found->track = find_voice_file(art, language, line, ".voice.json");
    bool has_voice = found->sound[0] != '\0' || found->track[0] != '\0';
    found->voice_language = has_voice ? lasting(art, language) : "";
    return has_voice;
}

static const rp_value *read_json(rp_inner_art *art, const char *path) {
    return (const rp_value *)rp_inner_art_json(art, path);
}

// Its "lines", or NULL.
static const rp_value *table_of(rp_inner_art *art, const char *language) {
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "art/subtitles/%s.json", language);
    uint32_t known = rp_names_find(&art->questions, path);
    if (known != RP_NO_NAME) {
        return art->answers.items[known];
    }
    rp_report *report = &art->report;
    const rp_value *table = read_json(art, path);
    bool is_sound = rp_expect_shape(report, table, &table_shape) &&
                    rp_expect_whole(report, rp_expect_member(report, table, "version"),
                                    SUBTITLES_VERSION, SUBTITLES_VERSION, 0) != 0;
    const rp_value *lines = is_sound ? rp_expect_member(report, table, "lines") : NULL;
    return remember(art, path, rp_expect_object(report, lines));
}

static bool find_subtitle(rp_inner_art *art, const char *language, const char *line,
                          rp_line_art *found) {
    const rp_value *text = rp_value_member(table_of(art, language), line);
    if (text == NULL) {
        const char *track = find_voice_file(art, language, line, ".voice.json");
        text = rp_value_member(read_json(art, track), "text");
    }
    found->subtitle = rp_expect_text(&art->report, text, "");
    found->subtitle_language = found->subtitle[0] != '\0' ? lasting(art, language) : "";
    return found->subtitle[0] != '\0';
}

static const rp_line_art *search(rp_inner_art *art, const char *line,
                                 const rp_languages *languages) {
    rp_line_art *found = RP_ARENA_NEW(&art->arena, rp_line_art, 1);
    if (!find_voice(art, languages->voice, line, found)) {
        find_voice(art, languages->fallback, line, found);
    }
    if (!find_subtitle(art, languages->subtitles, line, found)) {
        find_subtitle(art, languages->fallback, line, found);
    }
    return found;
}

rp_result rp_inner_art_line(rp_inner_art *art, const char *line, const rp_languages *languages,
                            rp_line_art *found) {
    rp_languages chosen;
    if (found != NULL) {
        *found = no_art;
    }
    if (art == NULL || line == NULL || found == NULL ||
        !rp_languages_complete(languages, &chosen)) {
        return RP_ERROR_ARGUMENT;
    }
    char key[PATH_BYTES];
    snprintf(key, sizeof key, "%s %s %s %s", chosen.voice, chosen.subtitles, chosen.fallback, line);
    uint32_t known = rp_names_find(&art->questions, key);
    const rp_line_art *answer = known != RP_NO_NAME
                                    ? art->answers.items[known]
                                    : remember(art, key, search(art, line, &chosen));
    *found = *answer;
    return RP_OK;
}

rp_result rp_inner_client_speech(const rp_inner_client *client, rp_art *art, rp_actor_id actor,
                                 rp_speech_info *info) {
    rp_result result = rp_client_check_pointer(client, info);
    if (result != RP_OK) {
        return result;
    }
    *info = (rp_speech_info){.art = no_art};
    rp_face_causes causes;
    if (!rp_face_causes_of(client->play, actor, &causes)) {
        return rp_client_fail(client, RP_ERROR_NO_SUCH_ACTOR, "the actor %u is not in view", actor);
    }
    *info =
        (rp_speech_info){.line = causes.line,
                         .seconds = causes.line != 0 ? (float)(causes.now - causes.line_began) : 0,
                         .length_seconds = causes.line_seconds,
                         .listener = causes.listener,
                         .emotion = causes.line_emotion,
                         .art = no_art,
                         .looks_at = causes.looks_at,
                         .mood = causes.mood};
    if (!RP_HAS_DISPLAY || art == NULL || causes.line == 0) {
        return RP_OK;
    }
    rp_languages languages = rp_client_languages(client);
    result = rp_art_line(art, causes.line_name, &languages, &info->art);
    return result == RP_OK ? RP_OK : rp_client_fail(client, result, "the art cannot be read");
}
