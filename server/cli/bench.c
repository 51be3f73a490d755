// The command: runs a benchmark, and prints its figures.
#include "cli/bench.h"

#include "cli/bench_client.h"
#include "cli/bench_cutscene.h"
#include "cli/bench_faces.h"
#include "cli/bench_players.h"
#include "cli/commands.h"
#include "cli/horde.h"
#include "command/output.h"

#include <stdlib.h>

enum { QUICK_HASTE = 5 };

typedef struct {
    bool is_json;
    uint32_t haste;
} manner;

typedef struct {
    const char *key;
    double value;
    const char *meaning;
} figure;

static void print_figures(const figure *figures, size_t count, bool is_json) {
    for (size_t index = 0; index < count; index++) {
        const figure *next = &figures[index];
        if (is_json) {
            printf("%s\"%s\": %.5g", index == 0 ? "{" : ", ", next->key, next->value);
        } else {
            printf("%-22s %8.5g  %s\n", next->key, next->value, next->meaning);
        }
    }
    fputs(is_json ? "}\n" : "", stdout);
}

static void print_ability_figures(const rp_crowd_figures *crowd, const rp_load_figures *load,
                                  bool is_json) {
    const figure figures[] = {
        {"actors", crowd->actors, "each with 5 lasting and 2 periodic effects"},
        {"activations", crowd->activations, "counted, for one actor in a second"},
        {"executions", crowd->executions, "periodic, counted in the same way"},
        {"state_bytes", crowd->state_bytes, "of one actor"},
        {"tick_ms", crowd->tick_seconds * 1e3, "the mean tick of all actors, at 60 Hz"},
        {"tick_p99_ms", crowd->slow_tick_seconds * 1e3, "the 99th percentile"},
        {"copy_ms", crowd->copy_seconds * 1e3, "copying all their states once"},
        {"tick_to_copy", crowd->tick_seconds / crowd->copy_seconds, "the ratio of the two"},
        {"idle_ns", crowd->idle_seconds * 1e9, "a tick of one actor with nothing due"},
        {"rollback_us", crowd->rollback_seconds * 1e6,
         "restoring one actor, and running and saving 16 ticks"},
        {"load_ms", load->large_seconds * 1e3,
         "2,000 abilities, 2,000 effects and 4,096 tags, from memory"},
        {"sample_load_ms", load->sample_seconds * 1e3, "the sample game, from memory"},
        {"sample_rules_bytes", load->sample_bytes, "its rules, as a joining client is sent them"},
    };
    print_figures(figures, RP_COUNT_OF(figures), is_json);
}

static bool bench_abilities(manner how) {
    rp_crowd_figures crowd = {0};
    rp_load_figures load = {0};
    if (!rp_bench_crowd(&crowd) || !rp_bench_loading(&load)) {
        return false;
    }
    print_ability_figures(&crowd, &load, how.is_json);
    return true;
}

static bool bench_animation(manner how) {
    rp_pose_figures pose = {0};
    if (!rp_bench_poses(&pose)) {
        return false;
    }
    const figure figures[] = {
        {"bones", pose.bones, "of a humanoid, each with keys for translation, rotation and scale"},
        {"lanes", pose.lanes, "bones at a time: 8 with AVX2, 4 with SSE2 or NEON"},
        {"pose_us", pose.fastest_seconds * 1e6, "sampling two clips, blending and local-to-model"},
        {"scalar_pose_us", pose.scalar_seconds * 1e6, "the same, one bone at a time"},
        {"speedup", pose.scalar_seconds / pose.fastest_seconds, "the ratio of the two"},
        {"narrow_pose_us", pose.narrow_seconds * 1e6, "the same, four bones at a time"},
    };
    print_figures(figures, RP_COUNT_OF(figures), how.is_json);
    return true;
}

static bool bench_combat(manner how) {
    rp_aim_figures aim = {0};
    rp_aim_figures plain = {0};
    rp_horde_figures horde = {0};
    if (!rp_bench_aim(true, how.haste, &aim) || !rp_bench_aim(false, how.haste, &plain) ||
        !rp_bench_horde(how.haste, &horde)) {
        return false;
    }
    const figure figures[] = {
        {"shots", aim.shots, "at a strafing head 20 m away; 150 ms, 20 ms of jitter and 5% loss"},
        {"hit_rate", (double)aim.head_hits / aim.shots, "of those, the share that hit the head"},
        {"hit_rate_uncompensated", (double)plain.head_hits / plain.shots,
         "the same with max_rewind_seconds 0"},
        {"rewind_ms", aim.rewind_seconds * 1e3, "how far back hits were tested, on average"},
        {"horde_ms", horde.tick_seconds * 1e3,
         "the server's mean tick, with 8 players and a swarm"},
        {"horde_p99_ms", horde.slow_tick_seconds * 1e3, "its 99th percentile"},
        {"horde_insects", horde.chasing_insects, "the fewest that were chasing a player"},
        {"horde_projectiles", horde.projectiles, "the fewest in flight"},
        {"horde_attacks", horde.attacks, "by insects, in a second"},
        {"horde_injuries", horde.injuries, "to anyone, in a second"},
        {"horde_client_bytes", horde.client_bytes, "in a second, for the client that got most"},
        {"horde_budget_bytes", horde.budget_bytes, "in a second, of one full packet a snapshot"},
        {"tenfold_cost", horde.tenfold_cost, "the mean tick of ten such fights at once, over one"},
        {"tenfold_projectiles", horde.tenfold_projectiles, "the fewest in flight in those"},
    };
    print_figures(figures, RP_COUNT_OF(figures), how.is_json);
    return true;
}

static void print_destruction_figures(const rp_standing_figures *level,
                                      const rp_collapse_figures *collapse,
                                      const rp_join_figures *join, bool is_json) {
    const double kilobits_in_byte = 8e-3;
    double added_seconds = level->tick_seconds - level->bare_tick_seconds;
    const figure figures[] = {
        {"parts", level->parts, "in a town of towers"},
        {"bytes_per_part", level->bytes_for_part, "a session's resident memory, over that"},
        {"touched_bytes_per_part", level->touched_bytes_for_part,
         "the same, once every tower has lost a bond"},
        {"bare_tick_us", level->bare_tick_seconds * 1e6,
         "of 16 running players, without the towers"},
        {"rest_added_us", added_seconds * 1e6, "what the towers add to that"},
        {"rest_share", added_seconds / level->bare_tick_seconds, "the ratio of the two"},
        {"bond_us", level->bond_seconds * 1e6, "breaking a bond and the next tick, among 5 towers"},
        {"tenfold_bond_cost", level->tenfold_bond_seconds / level->bond_seconds,
         "the same among 50, over that"},
        {"collapse_parts", collapse->parts, "of a tower that is blown up among 16 players"},
        {"collapse_awake", collapse->most_awake, "the most pieces that were awake at once"},
        {"collapse_pieces", collapse->pieces, "that came to rest"},
        {"collapse_seconds", collapse->seconds, "from the blast until the last did"},
        {"collapse_ms", collapse->tick_seconds * 1e3, "the server's mean tick in that time"},
        {"collapse_p99_ms", collapse->slow_tick_seconds * 1e3, "its 99th percentile"},
        {"collapse_kbps", collapse->most_bytes * kilobits_in_byte,
         "the most that any client got in any second, with IP headers"},
        {"before_kbps", collapse->bytes_before * kilobits_in_byte,
         "in the second before the blast"},
        {"after_kbps", collapse->bytes_after * kilobits_in_byte, "from 2 s after the last sleep"},
        {"join_bonds", join->bonds, "broken at random, all over the town"},
        {"join_pieces", join->pieces, "at rest there"},
        {"join_bytes", join->bytes, "all that a client got until it had that ruin"},
        {"join_seconds", join->seconds, "how long that took, at 100 ms"},
    };
    print_figures(figures, RP_COUNT_OF(figures), is_json);
}

static bool bench_destruction(manner how) {
    rp_standing_figures level = {0};
    rp_collapse_figures collapse = {0};
    rp_join_figures join = {0};
    if (!rp_bench_standing(how.haste, &level) || !rp_bench_collapse(&collapse) ||
        !rp_bench_join(&join)) {
        return false;
    }
    print_destruction_figures(&level, &collapse, &join, how.is_json);
    return true;
}

static bool bench_sessions(manner how) {
    rp_sessions_figures all = {0};
    if (!rp_bench_sessions(how.haste, &all)) {
        return false;
    }
    const figure figures[] = {
        {"sessions", all.sessions, "of the sample game, each with 10 fighting bots, at 60 Hz"},
        {"cores", all.cores, "for reading inputs, simulation and snapshots, in all of them"},
        {"mb_per_session", all.bytes_for_session / 1e6,
         "resident, beside the game that they share"},
        {"tick_us", all.tick_seconds * 1e6, "the mean tick of one"},
        {"hits", all.hits, "that a player lands in a second"},
        {"snapshots", all.snapshots, "for a player in a second"},
        {"kbps", all.bytes * 8e-3, "for a player, without any headers"},
        {"dropped", all.dropped, "players"},
        {"faithful_sessions", all.faithful_sessions, "that ended as the bots' own matches did"},
    };
    print_figures(figures, RP_COUNT_OF(figures), how.is_json);
    return true;
}

static bool bench_client(manner how) {
    rp_client_figures client = {0};
    if (!rp_bench_client(how.haste, &client)) {
        return false;
    }
    const figure figures[] = {
        {"players", client.players, "fighting bots in the sample game, at 60 Hz and 200 ms"},
        {"heroes", client.heroes, "different pawns that they played"},
        {"visible_actors", client.visible_actors, "others that one is shown"},
        {"update_us", client.update_seconds * 1e6,
         "one client's mean update, with its events, at 60 a second"},
        {"update_p99_us", client.slow_update_seconds * 1e6, "the 99th percentile"},
        {"listing_us", client.listing_seconds * 1e6,
         "listing all actors, projectiles and strikes, as for a frame"},
        {"thinking_us", client.thinking_seconds * 1e6,
         "a bot's own play for one update, with its queries and poses"},
        {"client_mb", client.most_bytes / 1e6, "the most heap that a client had, without a socket"},
        {"game_mb", client.game_bytes / 1e6, "the heap of the game that they share"},
        {"corrections", client.corrections, "for a player in a second"},
        {"hits", client.hits, "that a player lands in a second"},
    };
    print_figures(figures, RP_COUNT_OF(figures), how.is_json);
    return true;
}

static bool bench_faces(manner how) {
    rp_face_figures shown = {0};
    if (!rp_bench_faces(how.haste, &shown)) {
        return false;
    }
    const figure figures[] = {
        {"characters", shown.characters,
         "fighting heroes of the sample game, at 60 frames a second"},
        {"speaking", shown.speaking, "the share of them that a voice moves"},
        {"saccades", shown.saccades, "of one in a second"},
        {"pose_us", shown.pose_seconds * 1e6, "posing one, with no face and no outfit"},
        {"face_us", shown.face_seconds * 1e6, "what its face adds, with reading its morphs"},
        {"secondary_us", shown.secondary_seconds * 1e6, "what its hair, clothes and helpers add"},
        {"both_us", shown.both_seconds * 1e6, "what the two add together"},
    };
    print_figures(figures, RP_COUNT_OF(figures), how.is_json);
    return true;
}

static bool bench_cutscene(manner how) {
    rp_cutscene_figures all;
    if (!rp_bench_cutscene(how.haste, &all)) {
        return false;
    }
    const figure figures[] = {
        {"cuts", all.cuts, "of 4 seconds each"},
        {"characters", all.characters, "in every cut, each with 60 bones and keys on every frame"},
        {"delivered_mb", all.delivered_bytes / 1e6, "of glTF"},
        {"build_s", all.first.seconds, "the first build, by the clock"},
        {"build_cpu_s", all.first.processor_seconds, "its processor time"},
        {"build_files", all.first.changed_files, "that it wrote"},
        {"motion_s", all.after_motion.seconds, "a build after one motion has changed"},
        {"motion_cpu_s", all.after_motion.processor_seconds, "its processor time"},
        {"camera_s", all.after_camera.seconds, "a build after one camera has changed"},
        {"camera_cpu_s", all.after_camera.processor_seconds, "its processor time"},
        {"camera_files", all.after_camera.changed_files, "that it wrote"},
    };
    print_figures(figures, RP_COUNT_OF(figures), how.is_json);
    return true;
}

static void print_players_figures(const rp_match_figures *large, const rp_match_figures *small,
                                  const rp_match_figures *fast, bool is_json) {
    const figure figures[] = {
        {"players", large->players, "in one session on the ringway, at 30 Hz"},
        {"tick_ms", large->tick_seconds * 1e3, "reading inputs, simulation and snapshots"},
        {"tick_p99_ms", large->slow_tick_seconds * 1e3, "its 99th percentile"},
        {"joining_ms", large->joining_seconds * 1e3, "the longest tick, with 20 joining in each"},
        {"least_seen", large->least_seen, "other players in anyone's view, at any full second"},
        {"mean_seen", large->mean_seen, "the mean"},
        {"kbps", large->bytes * 8e-3, "for a player, with IP headers"},
        {"most_kbps", large->most_bytes * 8e-3, "the most that any player got in any second"},
        {"speed", large->metres, "metres that a player moves in a second"},
        {"hits", large->hits, "that a player lands in a second"},
        {"deaths", large->deaths * 60, "of a player in a minute"},
        {"player_us", large->tick_seconds / large->players * 1e6, "of a tick, for one player"},
        {"player_kb", large->resident_bytes / 1e3, "the session's resident memory, for one"},
        {"tenth_player_us", small->tick_seconds / small->players * 1e6,
         "the same with 100 players, on a tenth of the ringway"},
        {"tenth_player_kb", small->resident_bytes / 1e3, "likewise"},
        {"tenth_mean_seen", small->mean_seen, "fewer, since that has two ends"},
        {"tenth_hits", small->hits, "that a player lands there in a second"},
        {"cpu_growth",
         large->tick_seconds / large->players / (small->tick_seconds / small->players),
         "a player's time among 1,000, over that among 100"},
        {"memory_growth", large->resident_bytes / small->resident_bytes, "likewise"},
        {"ten_tick_ms", fast->tick_seconds * 1e3, "10 players in the arena, at 128 Hz"},
        {"ten_tick_p99_ms", fast->slow_tick_seconds * 1e3, "its 99th percentile"},
        {"ten_hits", fast->hits, "that a player lands there in a second"},
        {"dropped", large->dropped + small->dropped + fast->dropped, "players, in all three"},
    };
    print_figures(figures, RP_COUNT_OF(figures), is_json);
}

static bool bench_players(manner how) {
    rp_players_figures all;
    if (!rp_bench_players(how.haste, &all)) {
        return false;
    }
    print_players_figures(&all.thousand, &all.hundred, &all.ten, how.is_json);
    return true;
}

typedef struct {
    const char *name;
    bool (*run)(manner how);
} benchmark;

static const benchmark *nearest_benchmark(const char *name) {
    static const benchmark all[] = {
        {"abilities", bench_abilities}, {"anim", bench_animation},
        {"client", bench_client},       {"combat", bench_combat},
        {"cutscene", bench_cutscene},   {"destruction", bench_destruction},
        {"faces", bench_faces},         {"players", bench_players},
        {"sessions", bench_sessions}};
    const benchmark *nearest = all;
    for (size_t index = 1; index < RP_COUNT_OF(all); index++) {
        if (rp_name_distance(name, all[index].name) < rp_name_distance(name, nearest->name)) {
            nearest = &all[index];
        }
    }
    return nearest;
}

int rp_run_bench(rp_arguments arguments) {
    bool is_json = false;
    bool is_quick = false;
    const rp_flag flags[] = {
        {.name = "--json", .help = "Print the figures as one JSON object", .is_given = &is_json},
        {.name = "--quick",
         .help = "Repeat a fifth as often, for rougher figures",
         .is_given = &is_quick},
        {0},
    };
    const rp_usage usage = {
        .command = "bench",
        .operands = "abilities|anim|client|combat|cutscene|destruction|faces|players|sessions",
        .about = "Measures abilities, poses, the SDK, combat, building a cutscene, destruction, "
                 "faces, a large match or hosting on one core of this machine.",
        .fewest_operands = 1,
        .most_operands = 1,
        .flags = flags};
    if (!rp_arguments_parse(&arguments, &usage)) {
        return arguments.status;
    }
    const char *name = arguments.words[0];
    const benchmark *nearest = nearest_benchmark(name);
    if (strcmp(name, nearest->name) != 0) {
        return rp_usage_error("bench", "unknown benchmark \"%s\"; did you mean \"%s\"?", name,
                              nearest->name);
    }
    manner how = {.is_json = is_json, .haste = is_quick ? QUICK_HASTE : 1};
    return nearest->run(how) ? RP_EXIT_SUCCESS : RP_EXIT_FAILURE;
}
