// The frame of a snapshot. In order, it has a head, the states that the player predicts, any news
// of bubbles, both streams of news, the entities in view and any parcel of the ruin. One that is
// too large for a packet goes in numbered pieces.
#ifndef RP_NET_SNAPSHOT_H
#define RP_NET_SNAPSHOT_H

#include "base/compiler.h"
#include "net/wire.h"

enum {
    RP_SNAPSHOT_WRAPPING_BYTES = 20 + 8 + 20, // IP, UDP and the seal
    RP_WHOLE_HEADER_BYTES = 4,
    RP_PIECE_HEADER_BYTES = 8,
    RP_SNAPSHOT_BUDGET_BITS = (RP_MAX_PACKET_BYTES - RP_WHOLE_HEADER_BYTES) * 8,
    RP_PIECE_BYTES = RP_MAX_PACKET_BYTES - RP_PIECE_HEADER_BYTES,
    RP_MAX_PIECES = 1024,
    RP_MAX_SNAPSHOT_BYTES = RP_MAX_PIECES * RP_PIECE_BYTES,
};

typedef struct {
    // Of the ticks since the last snapshot, the one for which input was least early.
    bool has_report;
    uint32_t reported_tick;
    uint32_t newest_input; // the tick of the newest input that the server had then

    uint32_t last_command; // the low 8 bits of the sequence number of the last one run
    uint32_t usual_age;    // of entities' baselines
    rp_actor_id body;      // 0: no own state follows
    bool is_as_forecast;   // nor does one if the client has predicted it
    bool has_voice;        // as forecast but for its voice, which follows
    uint32_t body_age;     // of its baseline; 0: none
    rp_actor_id companion; // whose state follows the body's, or 0
    uint32_t companion_age;
    bool has_bubbles; // news of them follows the states
} rp_snapshot_head;

void rp_snapshot_write_head(rp_writer *writer, const rp_snapshot_head *head, uint32_t tick);
rp_snapshot_head rp_snapshot_read_head(rp_reader *reader, uint32_t tick);

// A stream of news begins with its count and, unless that is 0, the number of its first item.
enum { RP_NEWS_COUNT_ORDER = 1, RP_NEWS_NUMBER_BITS = 20 };

// Entities come in runs, of slots that follow each other and have baselines of one age. That may be
// RP_AGE_GONE.
enum { RP_AGE_GONE = RP_MAX_BASELINE_AGE + 1, RP_AGE_BITS = 5, RP_SLOT_GAP_ORDER = 2 };

typedef struct {
    uint32_t next_slot;
    uint32_t usual_age;
    uint32_t age; // these two of the run that is being read
    uint32_t left;
} rp_record_cursor;

static inline void rp_write_run(rp_writer *writer, rp_record_cursor *cursor, uint32_t slot,
                                uint32_t count, uint32_t age) {
    rp_write_number(writer, slot - cursor->next_slot + 1, RP_SLOT_GAP_ORDER);
    if (rp_write_flag(writer, count > 1 || age != cursor->usual_age)) {
        if (rp_write_flag(writer, age != cursor->usual_age)) {
            rp_write_bits(writer, age, RP_AGE_BITS);
        }
        rp_write_number(writer, count - 1, 0);
    }
    cursor->next_slot = slot + count;
}

typedef struct {
    uint32_t bits;
    uint32_t count;
} rp_short_code;

// What rp_write_run would write for one slot of the usual age.
static inline rp_short_code rp_code_lone_run(rp_record_cursor *cursor, uint32_t slot) {
    uint32_t shifted = slot - cursor->next_slot + 1 + (1U << RP_SLOT_GAP_ORDER);
    uint32_t width = rp_highest_bit(shifted);
    uint32_t zeros = width - RP_SLOT_GAP_ORDER;
    cursor->next_slot = slot + 1;
    return (rp_short_code){((shifted - (1U << width)) * 2 + 1) << zeros, zeros + width + 2};
}

// What a run of one takes. A longer one takes less than its slots would apart.
static inline uint32_t rp_record_bits(uint32_t gap, bool has_usual_age) {
    return 2 * rp_bits_for(gap + 6) - 2 + (has_usual_age ? 0 : RP_AGE_BITS + 2);
}

enum { RP_END_OF_RECORDS_BITS = 3 };

void rp_write_end_of_records(rp_writer *writer);

// False at the end, and if the reader has failed.
bool rp_read_record(rp_reader *reader, rp_record_cursor *cursor, uint32_t slot_count,
                    uint32_t *slot, uint32_t *age);

static inline uint32_t rp_snapshot_piece_count(size_t size) {
    bool is_whole = size * 8 <= RP_SNAPSHOT_BUDGET_BITS;
    return is_whole ? 1 : (uint32_t)((size + RP_PIECE_BYTES - 1) / RP_PIECE_BYTES);
}

// Fills a packet of up to RP_MAX_PACKET_BYTES, and returns its size.
size_t rp_snapshot_piece(uint32_t number, const uint8_t *bytes, size_t size, uint32_t index,
                         uint8_t *packet);

// Puts pieces together again, for a few snapshots at once. It is ready when zeroed.
typedef struct {
    struct rp_assembly {
        uint32_t number;
        uint32_t piece_count;
        uint32_t missing_count;
        uint32_t size;
        bool has_piece[RP_MAX_PIECES];
        RP_LIST(uint8_t) bytes;
    } assemblies[4];
} rp_assembler;

typedef enum { RP_PIECE_MALFORMED, RP_PIECE_TAKEN, RP_PIECE_COMPLETES } rp_piece_result;

// For a packet that completes a snapshot, gives its number and a reader on it.
rp_piece_result rp_assembler_take(rp_assembler *assembler, const uint8_t *packet, size_t size,
                                  uint32_t *number, rp_reader *reader);
void rp_assembler_release(rp_assembler *assembler);

// Of the snapshot that a packet holds, or is a piece of.
uint32_t rp_snapshot_number(const uint8_t *packet, size_t size);

#endif
