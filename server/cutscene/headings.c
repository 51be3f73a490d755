#include "cutscene/headings.h"

#include <string.h>

enum { MOST_WORD_BYTES = 64, POINTS_FOR_COLUMN = 100 };

// NOLINTBEGIN(bugprone-suspicious-missing-comma): each runs over several lines.
const char *const rp_asset_headings[RP_ASSET_COLUMNS] = {
    "name|assetname|assetcode|charactername|asset|character|role|actor|assetid|characterid|id|who|"
    "char|"
    "characters|assets|names|cast|名前|アセット名|キャラクター名|キャラ名|アセット|キャラクター|"
    "キャラ|名称",
    "type|kind|category|class|assettype|what|種類|種別|タイプ",
    "model|mesh|file|path|modelfile|modelpath|filename|source|gltf|glb|モデル|ファイル",
    "pawn|ポーン",
    "face",
    "secondary|cloth",
    "root|rootbone",
};

const char *const rp_cut_headings[RP_CUT_COLUMNS] = {
    "cut|cutid|shot|shotid|cutname|shotname|cutno|shotno|cutnumber|shotnumber|shotcode|cutcode|id|"
    "name|cuts|shots|"
    "number|no|カット|カット番号|カットid|カット名|カットno|ショット",
    "frames|length|duration|framecount|framerange|range|frame|numframes|nframes|totalframes|"
    "lengthframes|lengthinframes|durationframes|cutlength|cutduration|shotlength|shotduration|len|"
    "フレーム|フレーム数|尺|長さ",
    "cast|characters|character|actors|actor|who|whoisinit|assets|asset|roles|role|chars|props|"
    "participants|appears|members|登場|登場人物|登場キャラ|登場キャラクター|キャラクター|キャラ|"
    "出演|出演者",
    "start|startframe|framestart|first|firstframe|in|framein|cutin|from|begin|開始|開始フレーム",
    "end|endframe|frameend|last|lastframe|out|frameout|cutout|to|stop|終了|終了フレーム",
    "scene|scenename|sceneid|sequence|seq|シーン|シーン名",
    "fps|rate|framerate|フレームレート",
};
// NOLINTEND(bugprone-suspicious-missing-comma)

uint32_t rp_word_rank(const char *words, const char *text) {
    char word[MOST_WORD_BYTES];
    size_t size = 0;
    for (; *text != '\0' && *text != '(' && *text != '[' && size < sizeof word; text++) {
        char lower = (char)(*text | 0x20);
        if ((*text & 0x80) != 0) {
            word[size++] = *text;
        } else if (lower >= 'a' && lower <= 'z') {
            word[size++] = lower;
        }
    }
    for (uint32_t rank = 1; *words != '\0'; rank++) {
        size_t length = strcspn(words, "|");
        if (length == size && memcmp(words, word, size) == 0) {
            return rank;
        }
        words += length + (words[length] != '\0');
    }
    return 0;
}

uint32_t rp_find_columns(const rp_value *row, const char *const *headings, uint32_t kind_count,
                         uint32_t *columns) {
    uint32_t points = 0;
    for (uint32_t kind = 0; kind < kind_count; kind++) {
        uint32_t best = POINTS_FOR_COLUMN;
        uint32_t column = 0;
        columns[kind] = RP_NO_NAME;
        RP_EACH_VALUE (cell, row) {
            // "cut010" and "actor2" are names, but "Actor 2" may head a column of the cast.
            bool may_be_heading = kind != 0 || strpbrk(cell->text, "0123456789") == NULL;
            uint32_t rank = may_be_heading ? rp_word_rank(headings[kind], cell->text) : 0;
            if (rank != 0 && rank < best) {
                best = rank;
                columns[kind] = column;
            }
            column++;
        }
        points += POINTS_FOR_COLUMN - best;
    }
    return columns[0] != RP_NO_NAME ? points : 0;
}
