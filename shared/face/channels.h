// What moves in a face that speaks and feels. Each channel goes from 0 to 1, and adds to a neutral
// face whose lips are shut.
#ifndef RP_FACE_CHANNELS_H
#define RP_FACE_CHANNELS_H

// The mouth shapes come first. They move lips and tongue, and leave the jaw to its own channel.
typedef enum {
    RP_CHANNEL_MOUTH_PBM,
    RP_CHANNEL_MOUTH_FV,
    RP_CHANNEL_MOUTH_TH,
    RP_CHANNEL_MOUTH_TD,
    RP_CHANNEL_MOUTH_KG,
    RP_CHANNEL_MOUTH_SS,
    RP_CHANNEL_MOUTH_SH,
    RP_CHANNEL_MOUTH_AA,
    RP_CHANNEL_MOUTH_EH,
    RP_CHANNEL_MOUTH_EE,
    RP_CHANNEL_MOUTH_OH,
    RP_CHANNEL_MOUTH_OO,
    RP_CHANNEL_JAW_OPEN,
    RP_CHANNEL_SMILE,
    RP_CHANNEL_FROWN,
    RP_CHANNEL_SNEER,
    RP_CHANNEL_BROW_RAISE,
    RP_CHANNEL_BROW_LOWER,
    RP_CHANNEL_BROW_INNER_RAISE,
    RP_CHANNEL_EYE_WIDE,
    RP_CHANNEL_EYE_SQUINT,
    RP_CHANNEL_BLINK,
    RP_CHANNEL_LOOK_LEFT,
    RP_CHANNEL_LOOK_RIGHT,
    RP_CHANNEL_LOOK_UP,
    RP_CHANNEL_LOOK_DOWN,
    RP_CHANNEL_COUNT
} rp_face_channel;

// A mouth shape has the number of its channel. The mouth at rest has no channel.
enum { RP_SHAPE_REST = RP_CHANNEL_JAW_OPEN, RP_SHAPE_COUNT };

// Both end with NULL. A channel's name is also that of its morph, unless a face gives another.
extern const char *const rp_channel_names[RP_CHANNEL_COUNT + 1];
extern const char *const rp_mouth_shape_names[RP_SHAPE_COUNT + 1];

#endif
