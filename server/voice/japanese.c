#include "voice/japanese.h"

#include "base/memory.h"
#include "base/utf8.h"
#include "content/text.h"
#include "voice/text_programs.h"

#include <ctype.h>
#include <string.h>

#define DIGITS "0123456789"

// From ァ to ヶ. A plus marks a small kana, which takes the place of the vowel before it.
static const char *const kana_sounds[] = {
    "+a", "a",  "+i",  "i",   "+ɯ", "ɯ",   "+e",  "e",  "+o",  "o",  "ka",  "ɡa", "ki", "ɡi", "kɯ",
    "ɡɯ", "ke", "ɡe",  "ko",  "ɡo", "sa",  "za",  "ɕi", "dʑi", "sɯ", "zɯ",  "se", "ze", "so", "zo",
    "ta", "da", "tɕi", "dʑi", "",   "tsɯ", "zɯ",  "te", "de",  "to", "do",  "na", "ni", "nɯ", "ne",
    "no", "ha", "ba",  "pa",  "çi", "bi",  "pi",  "ɸɯ", "bɯ",  "pɯ", "he",  "be", "pe", "ho", "bo",
    "po", "ma", "mi",  "mɯ",  "me", "mo",  "+ja", "ja", "+jɯ", "jɯ", "+jo", "jo", "ɽa", "ɽi", "ɽɯ",
    "ɽe", "ɽo", "+wa", "wa",  "i",  "e",   "o",   "ɴ",  "bɯ",  "ka", "ke"};
_Static_assert(RP_COUNT_OF(kana_sounds) == u'ヶ' - u'ァ' + 1, "a sound for each kana");

static bool ends_with(const rp_text *text, const char *end) {
    size_t size = strlen(end);
    return text->count >= size && memcmp(text->items + text->count - size, end, size) == 0;
}

static bool remove_end(rp_text *text, const char *end) {
    bool is_there = ends_with(text, end);
    text->count -= is_there ? (uint32_t)strlen(end) : 0;
    return is_there;
}

static char *move_to_arena(rp_arena *arena, rp_text *text) {
    rp_text_add(text, "");
    char *copy = rp_arena_copy(arena, text->items, text->count);
    rp_free(text->items);
    return copy;
}

bool rp_is_kana_or_kanji(uint32_t character) {
    return (character >= u'ぁ' && character <= 0x9fff && character != u'・') ||
           (character >= u'ｦ' && character <= u'ﾟ') ||
           (character >= 0xf900 && character < 0xfb00) || character >= 0x20000;
}

static void append_numeral(rp_text *text, char digit) {
    static const char *const numerals[] = {"ゼロ", "一", "二", "三", "四",
                                           "五",   "六", "七", "八", "九"};
    rp_text_add(text, numerals[digit - '0']);
}

// MeCab has no reading for digits, but it has for 二千二十四.
static void append_number(rp_text *text, const char *digits, size_t count, bool is_fraction) {
    static const char *const places[] = {"", "十", "百", "千"};
    static const char *const groups[] = {"", "万", "億", "兆"};
    bool is_spelled_out = is_fraction || digits[0] == '0' || count > 4 * RP_COUNT_OF(groups);
    bool group_has_digits = false;
    for (size_t index = 0; index < count; index++) {
        size_t power = count - 1 - index;
        if (is_spelled_out || digits[index] > '1' || (digits[index] == '1' && power % 4 == 0)) {
            append_numeral(text, digits[index]);
        }
        if (!is_spelled_out && digits[index] != '0') {
            rp_text_add(text, places[power % 4]);
            group_has_digits = true;
        }
        if (group_has_digits && power % 4 == 0) {
            rp_text_add(text, groups[power / 4]);
            group_has_digits = false;
        }
    }
}

// Makes wide letters and digits plain, and drops the commas between thousands.
static const char *narrow(rp_arena *arena, const char *text) {
    rp_text plain = {0};
    for (const uint8_t *next = (const uint8_t *)text; *next != '\0';) {
        const char *start = (const char *)next;
        uint32_t character = rp_utf8_next(&next);
        if (character >= u'！' && character <= u'ｚ') {
            rp_text_add_bytes(&plain, &(char){(char)(character - u'！' + '!')}, 1);
        } else if (character != ',' || strspn((const char *)next, DIGITS) != 3) {
            rp_text_add_bytes(&plain, start, (size_t)((const char *)next - start));
        }
    }
    return move_to_arena(arena, &plain);
}

static const char *spell_numbers(rp_arena *arena, const char *text) {
    rp_text spelled = {0};
    for (const char *next = text; *next != '\0';) {
        size_t count = strspn(next, DIGITS);
        bool is_fraction = next > text + 1 && next[-1] == '.' && isdigit((uint8_t)next[-2]);
        if (count == 0) {
            rp_text_add_bytes(&spelled, next++, 1);
            continue;
        }
        rp_text_add(&spelled, is_fraction && remove_end(&spelled, ".") ? "点" : "");
        append_number(&spelled, next, count, is_fraction);
        next += count;
    }
    return move_to_arena(arena, &spelled);
}

// NULL for what is no kana.
static const char *sound_of(uint32_t character) {
    if (character >= u'ぁ' && character <= u'ゖ') {
        return kana_sounds[character - u'ぁ'];
    }
    if (character >= u'ァ' && character <= u'ヶ') {
        return kana_sounds[character - u'ァ'];
    }
    return character == u'ー' ? "ː" : NULL;
}

static void append_sound(rp_text *ipa, const char *sound) {
    if (sound[0] == '+') {
        sound++;
        bool lost_vowel = remove_end(ipa, "i") || remove_end(ipa, "ɯ") ||
                          (sound[0] != 'a' && sound[0] != 'e' && sound[0] != 'o' &&
                           (remove_end(ipa, "e") || remove_end(ipa, "o")));
        bool is_palatal = ends_with(ipa, "ɕ") || ends_with(ipa, "ʑ");
        sound += is_palatal && sound[0] == 'j';
        rp_text_add(ipa, lost_vowel && ends_with(ipa, "_") ? "w" : "");
    } else if (strcmp(sound, "ː") != 0) {
        // The lips close early for ン.
        rp_text_add(ipa, strspn(sound, "pbm") > 0 && remove_end(ipa, "ɴ") ? "m_" : "_");
    }
    rp_text_add(ipa, sound);
}

// Returns NULL, or what is wrong. Words in Latin letters are said as in English.
static const char *append_reading(rp_arena *arena, rp_text *ipa, const char *reading) {
    const char *problem = NULL;
    if (isalpha((uint8_t)reading[0])) {
        const char *english = rp_espeak_to_ipa(arena, "en-us", reading, &problem);
        for (const char *next = english; next != NULL && *next != '\0'; next++) {
            rp_text_add_bytes(ipa, isspace((uint8_t)*next) ? "_" : next, 1);
        }
        return problem;
    }
    for (const uint8_t *next = (const uint8_t *)reading; *next != '\0';) {
        uint32_t character = rp_utf8_next(&next);
        if (sound_of(character) != NULL) {
            append_sound(ipa, sound_of(character));
        } else if (character == 0) {
            return "mecab's dictionary is not in UTF-8; install mecab-ipadic-utf8";
        } else if (rp_is_kana_or_kanji(character)) {
            return rp_arena_format(arena, "mecab cannot read \"%s\"; write it in full-width kana",
                                   reading);
        }
    }
    return NULL;
}

// MeCab may cut an unknown word before a kana that cannot start one.
static bool continues_word(const char *reading) {
    const char *sound = sound_of(rp_utf8_next(&(const uint8_t *){(const uint8_t *)reading}));
    return sound != NULL && (sound[0] == '+' || sound[0] == '\0' || strcmp(sound, "ː") == 0);
}

const char *rp_japanese_to_ipa(rp_arena *arena, const char **text, const char **problem) {
    char *rows = rp_mecab_to_readings(arena, spell_numbers(arena, narrow(arena, *text)), problem);
    rp_text ipa = {0};
    rp_text written = {0};
    while (rows != NULL && *problem == NULL) {
        char *reading = strsep(&rows, "\n");
        const char *word = strsep(&reading, "\t");
        if (reading != NULL) {
            const char *kana = reading[0] != '\0' ? reading : word;
            const char *gap = continues_word(kana) ? "" : " ";
            rp_text_add(&written, gap);
            rp_text_add(&written, word);
            rp_text_add(&ipa, gap);
            *problem = append_reading(arena, &ipa, kana);
        }
    }
    *text = move_to_arena(arena, &written);
    const char *words = move_to_arena(arena, &ipa);
    return *problem == NULL ? words : NULL;
}
