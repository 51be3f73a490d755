// Every capacity of the engine. docs/limits.md states them for users.
#ifndef RP_BASE_LIMITS_H
#define RP_BASE_LIMITS_H

// A game's files.
enum {
    RP_MAX_FILES = 65536,
    RP_MAX_FILE_BYTES = 16 << 20,
    RP_MAX_GAME_BYTES = 64 << 20,
    RP_MAX_BUNDLE_BYTES = 2 * RP_MAX_GAME_BYTES, // deflate can grow things, and paths come on top
    RP_MAX_PATH_BYTES = 1024,
    RP_MAX_NESTING = 100,
    RP_MAX_ASSET_VALUES = 100000,
    RP_MAX_FOLDER_VALUES = 1 << 22, // those read and those made by inheritance and parameters
    RP_MAX_EXPANDED_TEXT_BYTES = 1 << 16,
    RP_MAX_LEVEL_TRIANGLES = 1 << 20,
    RP_MAX_COORDINATE_METRES = 4000,
};

// What a game declares.
enum {
    RP_MAX_TAGS = 32768,
    RP_MAX_TAG_BYTES = 256,
    RP_MAX_ATTRIBUTES = 128,
    RP_MAX_EFFECTS = 32768,
    RP_MAX_ABILITIES = 32768,
    RP_MAX_CURVES = 32768,
    RP_MAX_CALLER_NAMES = 32768,
    RP_MAX_BUTTONS = 64,
    RP_MAX_PAWNS = 256,
    RP_MAX_LEVELS = 256,
    RP_MAX_SPEED = 200, // metres a second
    RP_MAX_TEAMS = 16,
    RP_MAX_MESSAGES = 256,
    RP_MAX_LOADOUTS = 1024,
    RP_MAX_LOADOUT_NAME_BYTES = 64,
    RP_MAX_PLAYER_LEVELS = 1000,
    RP_MAX_POINTS = 2000000000,
};

// One effect, ability or expression.
enum {
    RP_MAX_MODIFIERS = 128,
    RP_MAX_LOCALS = 64,
    RP_MAX_CALLER_VALUES = 16,
    RP_MAX_CUES_OF_EFFECT = 16,
    RP_MAX_EVENTS_OF_EFFECT = 16,
    RP_MAX_COSTS = 16,
    RP_MAX_CHARGES = 1000,
    RP_MAX_TRIGGERS = 16,
    RP_MAX_BRANCHES = 64,
    RP_MAX_INSTRUCTIONS = 8192,
    RP_MAX_EXPRESSION_DEPTH = 64,
    RP_MAX_OPERATIONS = 4096,
    RP_MAX_STACKS = 65535,
    RP_MAX_SWEEP_TARGETS = 64,
};

// Animation.
enum {
    RP_MAX_BONES = 1024,
    RP_MAX_RIGS = 256,
    RP_MAX_CLIPS = 8192,
    RP_MAX_CLIP_SECONDS = 600,
    RP_MAX_STATES = 64,
    RP_MAX_LAYERS = 4,
    RP_MAX_PACKS = 16,
    RP_MAX_GAIT_CLIPS = 32,
    RP_MAX_SWITCHES = 8,
    RP_MAX_NOTIFIES = 32,
    RP_MAX_WINDOWS = 32,
    RP_MAX_SECTIONS = 32,
    RP_MAX_MATCH_BONES = 16,
    RP_MAX_REQUESTS = 4, // of one actor, in one tick
};

// Models. The bytes are those that reading and baking allocate or go through.
enum {
    RP_MAX_MODEL_IMAGES = 256,
    RP_MAX_MODEL_BYTES = 256 << 20, // for one file, or for baking one animation
    RP_MAX_ALL_MODEL_BYTES = 1 << 30,
    RP_MAX_MODEL_NUMBER = 1000000000,
};

// One actor.
enum {
    RP_MAX_GRANTED = 256,
    RP_MAX_RUNNING = 16,
    RP_MAX_ACTIVE_EFFECTS = 64,
    RP_MAX_HOLDS = 256,
    RP_MAX_STATE_WORDS = 1 << 17,
};

// One chain of things that cause one another within a tick.
enum {
    RP_MAX_CHAIN_DEPTH = 64,
    RP_MAX_CHAIN_WORK = 100000,
};

// A session.
enum {
    RP_MIN_TICK_RATE = 20,
    RP_MAX_TICK_RATE = 128,
    RP_MAX_PLAYERS = 1024,
    RP_MAX_SPECTATORS = 256,
    RP_MAX_ACTORS = 16384,
    RP_MAX_PROJECTILES = 32768,
    RP_MAX_PLAYER_NAME_BYTES = 32,
    RP_MAX_MESSAGE_BYTES = 512,
    RP_MAX_CHAT_BYTES = 256,
    RP_MAX_GRACE_SECONDS = 600,
    RP_MAX_ACCOUNT_BYTES = 64,
    RP_MAX_SESSION_NAME_BYTES = 64,
};

// The wire.
enum {
    RP_MAX_PACKET_BYTES = 1140,
    RP_MAX_COMMANDS_IN_TICK = 8,
    RP_MAX_PENDING_COMMANDS = 64,
};

_Static_assert(RP_MAX_PLAYERS <= RP_MAX_ACTORS, "every player can have a body");
_Static_assert((int)RP_MAX_MESSAGE_BYTES < (int)RP_MAX_PACKET_BYTES,
               "a message is never fragmented");
_Static_assert(RP_MAX_COMMANDS_IN_TICK <= RP_MAX_PENDING_COMMANDS, "a tick's commands can wait");

#endif
