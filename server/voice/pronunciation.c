#include "voice/pronunciation.h"

#include "base/utf8.h"
#include "voice/alignment.h"
#include "voice/japanese.h"
#include "voice/text_programs.h"

#include <ctype.h>
#include <string.h>

#define SPACES " \n"

static bool skip(const char **text, const char *prefix) {
    bool is_there = strncmp(*text, prefix, strlen(prefix)) == 0;
    *text += is_there ? strlen(prefix) : 0;
    return is_there;
}

// Passes over what is no phoneme: a separator, an unknown mark, or a change of language as "(en)".
static const char *after_mark(const char *ipa) {
    return ipa + (*ipa == '(' ? strcspn(ipa, ")" SPACES) : 1);
}

static void parse_word(rp_arena *arena, const rp_language *language, const char *ipa,
                       rp_pronunciation *line) {
    bool awaits_stress = false;
    while (*ipa != '\0') {
        awaits_stress |= skip(&ipa, "ˈ");
        // espeak-ng has no IPA for the "ur" of German "Sturm".
        const char *start = skip(&ipa, "??") ? "ʊ" : ipa;
        const rp_ipa_letter *letter = rp_ipa_letter_at(language, start);
        if (letter == NULL) {
            ipa = *ipa != '\0' ? after_mark(ipa) : ipa;
            continue;
        }
        ipa += start == ipa ? strlen(letter->symbol) : 0;
        bool is_vowel = rp_phone_is_vowel(letter->nearest);
        line->phonemes[line->phoneme_count++] = (rp_text_phoneme){
            .symbol = rp_arena_format(arena, "%s%s", letter->symbol, skip(&ipa, "ː") ? "ː" : ""),
            .letter = letter,
            .is_stressed = awaits_stress && is_vowel,
        };
        awaits_stress &= !is_vowel;
    }
}

// Moves past the next word and returns a copy, or NULL at the end.
static char *take_word(rp_arena *arena, const char **text) {
    *text += strspn(*text, SPACES);
    size_t size = strcspn(*text, SPACES);
    *text += size;
    return size > 0 ? rp_arena_copy(arena, *text - size, size) : NULL;
}

static const char *spell_in_ipa(rp_arena *arena, const rp_pronunciation *line, uint32_t first) {
    const uint32_t most_shown = 30;
    const char *spelling = "";
    for (uint32_t index = first; index < line->phoneme_count && index < first + most_shown;
         index++) {
        spelling = rp_arena_format(arena, "%s%s", spelling, line->phonemes[index].symbol);
    }
    return spelling;
}

rp_pronunciation rp_pronunciation_parse(rp_arena *arena, const rp_language *language,
                                        const char *ipa) {
    rp_pronunciation line = {
        .phonemes = RP_ARENA_NEW(arena, rp_text_phoneme, strlen(ipa) + 1),
        .words = RP_ARENA_NEW(arena, rp_text_word, strlen(ipa) + 1),
    };
    for (const char *word; (word = take_word(arena, &ipa)) != NULL;) {
        uint32_t first = line.phoneme_count;
        parse_word(arena, language, word, &line);
        if (line.phoneme_count > first) {
            line.words[line.word_count++] = (rp_text_word){spell_in_ipa(arena, &line, first), first,
                                                           line.phoneme_count - first};
        }
    }
    return line;
}

static bool is_spoken(const char *word) {
    for (const uint8_t *next = (const uint8_t *)word; *next != '\0';) {
        uint32_t character = rp_utf8_next(&next);
        bool is_punctuation = character >= u'\u2000' && character <= u'〿';
        if (character < u'À' ? character < 0x80 && isalnum((int)character) : !is_punctuation) {
            return true;
        }
    }
    return false;
}

// The written words can be named only if each became one spoken word.
static void name_words(rp_arena *arena, const char *text, rp_pronunciation *line) {
    const char **written = RP_ARENA_NEW(arena, const char *, strlen(text) + 1);
    uint32_t count = 0;
    for (const char *word; (word = take_word(arena, &text)) != NULL;) {
        written[count] = word;
        count += is_spoken(word);
    }
    for (uint32_t index = 0; count == line->word_count && index < count; index++) {
        line->words[index].spelling = written[index];
    }
}

// Blanks what espeak-ng would take for a command, or read out though no actor does.
static const char *without_markup(rp_arena *arena, const char *text) {
    char *plain = rp_arena_copy(arena, text, strlen(text));
    for (char *next = plain; *next != '\0'; next++) {
        if ((uint8_t)*next < ' ' || strchr("[]<>{}*_~|\\^", *next) != NULL) {
            *next = ' ';
        }
    }
    return plain;
}

static const char *find_unreadable(rp_arena *arena, const rp_language *language, const char *text) {
    if (strlen(text) > RP_MAX_ALIGNED_TEXT_BYTES) {
        return rp_arena_format(arena, "the text is longer than %d bytes; split the line",
                               RP_MAX_ALIGNED_TEXT_BYTES);
    }
    for (const uint8_t *next = (const uint8_t *)text; *next != '\0';) {
        const char *start = (const char *)next;
        uint32_t character = rp_utf8_next(&next);
        if (character == 0) {
            return rp_arena_format(arena, "the text is not UTF-8, at byte %td", start - text + 1);
        }
        if (language->espeak_voice != NULL && rp_is_kana_or_kanji(character)) {
            return rp_arena_format(arena,
                                   "the text has the Japanese \"%.3s\", but its language is %s",
                                   start, language->code);
        }
    }
    return NULL;
}

// English runs words such as "of the" into one, unless a space of no width stands between.
static const char *keep_words_apart(rp_arena *arena, const char *text) {
    const char gap[] = "\u200b ";
    char *marked = rp_arena_take(arena, strlen(text) * strlen(gap) + 1);
    char *end = marked;
    for (const char *next = text; *next != '\0'; next++) {
        if (*next == ' ' && next > text && isalpha((uint8_t)next[-1])) {
            end = stpcpy(end, gap);
        } else {
            *end++ = *next;
        }
    }
    return marked;
}

const char *rp_pronounce(rp_arena *arena, const rp_language *language, const char *text,
                         rp_pronunciation *pronunciation) {
    const char *problem = find_unreadable(arena, language, text);
    if (problem != NULL) {
        return problem;
    }
    const char *written = without_markup(arena, text);
    const char *ipa = NULL;
    if (language->espeak_voice == NULL) {
        ipa = rp_japanese_to_ipa(arena, &written, &problem);
    } else {
        bool is_english = strcmp(language->code, "en") == 0;
        ipa = rp_espeak_to_ipa(arena, language->espeak_voice,
                               is_english ? keep_words_apart(arena, written) : written, &problem);
    }
    if (ipa == NULL) {
        return problem;
    }
    *pronunciation = rp_pronunciation_parse(arena, language, ipa);
    if (pronunciation->phoneme_count == 0) {
        return "the text is empty, or has nothing to pronounce";
    }
    if (pronunciation->phoneme_count > RP_MAX_LINE_PHONEMES) {
        return rp_arena_format(arena, "the text has more than %d phonemes; split the line",
                               RP_MAX_LINE_PHONEMES);
    }
    name_words(arena, written, pronunciation);
    return NULL;
}
