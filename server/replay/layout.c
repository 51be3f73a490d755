#include "replay/layout.h"

#include "base/bits.h"

enum { MOST_TEXT_BYTES = 1024 };

static uint32_t number_in(const uint8_t *place, const rp_field *field) {
    uint32_t number = *place;
    if (field->size == sizeof(uint32_t)) {
        memcpy(&number, place, sizeof number);
    } else if (field->size == sizeof(uint16_t)) {
        number |= (uint32_t)place[1] << 8;
    }
    uint32_t sign = 1U << (8 * field->size - 1);
    return field->form == RP_FORM_SIGNED ? rp_zigzag((int32_t)((number ^ sign) - sign)) : number;
}

void rp_fields_write(rp_tape *tape, uint32_t kind, const rp_field *fields, const void *object,
                     const void *bytes, size_t size) {
    uint32_t numbers[RP_RECORD_NUMBERS];
    uint32_t count = 0;
    char texts[MOST_TEXT_BYTES];
    for (const rp_field *field = fields; field->size != 0; field++) {
        const uint8_t *place = (const uint8_t *)object + field->offset;
        if (field->form != RP_FORM_TEXT) {
            numbers[count++] = number_in(place, field);
            continue;
        }
        size_t length = strnlen((const char *)place, field->size - 1U);
        memcpy(texts + size, place, length);
        texts[size + length] = '\0';
        size += length + 1;
        bytes = texts;
    }
    rp_record_write(tape, kind, numbers, count, bytes, size);
}

static bool translate(const rp_field *field, const rp_legend *legend, uint32_t *number) {
    uint32_t first = field->form == RP_FORM_FROM_ONE;
    if (*number < first || (field->form == RP_FORM_OR_NONE && *number == RP_NONE)) {
        return true;
    }
    uint32_t found = rp_legend_number(legend, field->names, *number - first);
    *number = found + first;
    return found != RP_NO_NAME;
}

static bool read_number(uint32_t number, const rp_field *field, const rp_legend *legend,
                        uint8_t *place) {
    if (field->names != RP_UNNAMED && !translate(field, legend, &number)) {
        return false;
    }
    if (field->form == RP_FORM_SIGNED) {
        number = (uint32_t)rp_unzigzag(number);
    } else if (field->form == RP_FORM_FLAG) {
        number = number != 0;
    }
    memcpy(place, &number, field->size);
    return true;
}

// One that is missing is empty.
static bool read_text(rp_record_reader *texts, const rp_field *field, uint8_t *place) {
    size_t length = strnlen((const char *)texts->next, texts->left);
    if (length >= field->size) {
        return false;
    }
    memcpy(place, texts->next, length);
    place[length] = '\0';
    length += length < texts->left;
    texts->next += length;
    texts->left -= length;
    return true;
}

bool rp_fields_read(const rp_record *record, const rp_field *fields, const rp_legend *legend,
                    void *object) {
    rp_record_reader texts = {.next = record->bytes, .left = record->size};
    const uint32_t *number = record->numbers;
    for (const rp_field *field = fields; field->size != 0; field++) {
        uint8_t *place = (uint8_t *)object + field->offset;
        if (!(field->form == RP_FORM_TEXT ? read_text(&texts, field, place)
                                          : read_number(*number++, field, legend, place))) {
            return false;
        }
    }
    return true;
}
