// The less usual ways to play a clip, as additions to the puppets' game.
#include "link/puppet.h"

static const struct {
    const char *path;
    const char *text;
} assets[] = {
    {"clips/draw.json",
     "{'animation': 'reach', 'notifies': [{'at': 0.4, 'tag': 'Turn'}, {'at': 1, 'tag': 'Drink'}],"
     " 'windows': [{'from': 0.2, 'tag': 'Safe'}],"
     " 'sections': {'pull': {'to': 0.25}, 'whole': {}, 'loose': {'from': 0.25}}}"},
    {"clips/wheel.json",
     "{'animation': 'left', 'root_motion': 'ground',"
     " 'sections': {'in': {'to': 0.25, 'next': 'out'}, 'out': {'from': 0.25}}}"},
    {"clips/spin.json", "{'animation': 'still', 'state': 'wave', 'loop': true,"
                        " 'notifies': [{'at': 0, 'tag': 'Turn'}],"
                        " 'windows': [{'from': 0.985, 'to': 0.99, 'tag': 'Free'}]}"},
    {"clips/corner.json", "{'root_motion': 'ground', 'loop': true}"},
    {"abilities/round.json",
     "{'input': 'round', 'steps': [{'play': {'clip': 'corner'}}, {'wait': 3.5}]}"},
    {"clips/leap.json",
     "{'animation': 'vault', 'root_motion': 'free', 'windows': [{'warp': 'target'}]}"},
    {"abilities/pull.json",
     "{'input': 'pull', 'steps': [{'play': {'clip': 'draw', 'section': 'pull', 'hold': true}},"
     " {'wait': 2}]}"},
    {"abilities/wheel.json", "{'input': 'wheel', 'steps': [{'play': {'clip': 'wheel'}}]}"},
    {"abilities/spin.json",
     "{'input': 'spin', 'steps': [{'play': {'clip': 'spin'}}, {'wait': 1.5}]}"},
    {"abilities/leap.json",
     "{'input': 'leap', 'steps': [{'play': {'clip': 'leap', 'warp': {'to': 'target'}}},"
     " {'wait_clip': true}]}"},
    {"abilities/bow.json",
     "{'input': 'bow', 'steps': [{'play': {'clip': 'drink', 'hold': true}}]}"},
    {"abilities/linger.json",
     "{'input': 'linger', 'steps': [{'wait': 0.1}], 'on_end': [{'play': {'clip': 'limp'}},"
     " {'play': {'clip': 'wave', 'hold': true}}]}"},
    {"abilities/twice.json",
     "{'input': 'twice', 'steps': [{'play': {'clip': 'drink'}}, {'wait_clip': true},"
     " {'play': {'clip': 'drink'}}, {'wait_notify': 'Drink'}, {'apply': 'hit'}]}"},
    {"abilities/quit.json",
     "{'input': 'quit', 'steps': [{'play': {'clip': 'limp'}}, {'all': ["
     " [{'wait_clip': true}, {'apply': 'hit'}], [{'wait': 0.5}, {'stop_clip': true}]]}]}"},
    {"abilities/juggle.json",
     "{'input': 'juggle', 'steps': [{'play': {'clip': 'spin'}}, {'wait': 0.2},"
     " {'play': {'clip': 'limp'}}, {'wait_notify': 'Turn'}, {'apply': 'hit'}]}"},
    {"abilities/blur.json",
     "{'input': 'blur', 'steps': [{'play': {'clip': 'chant', 'rate': 16}},"
     " {'play': {'clip': 'spin', 'rate': 16}}, {'wait': 0.5},"
     " {'play': {'clip': 'dodge', 'rate': '1 / 256'}}, {'wait': 0.3}, {'stop_clip': true}]}"},
    {"abilities/dawdle.json",
     "{'input': 'dawdle', 'steps': [{'time_scale': 0.3, 'seconds': 0.7}]}"},
    {"abilities/freeze.json", "{'input': 'freeze', 'steps': [{'time_scale': 0, 'seconds': 0.2}]}"},
    {"abilities/hurry.json", "{'input': 'hurry', 'steps': [{'time_scale': 2.7, 'seconds': 0.5}]}"},
    {"abilities/blast.json", "{'requestable': false, 'triggers': [{'event': 'Safe'}],"
                             " 'steps': [{'play': {'clip': 'hurt', 'to': 'target'}},"
                             " {'launch': {'forward': 12, 'to': 'target'}}]}"},
};

static void add_stunts(rp_files *files) {
    rp_arena arena = {0};
    add_puppet_model(files);
    for (size_t index = 0; index < RP_COUNT_OF(assets); index++) {
        char *json = with_double_quotes(rp_arena_format(&arena, "%s", assets[index].text));
        rp_files_add(files, assets[index].path, NULL, json, strlen(json));
    }
    rp_arena_release(&arena);
}

table *open_stunts(uint32_t tick_rate) {
    return open_puppets_with(tick_rate, add_stunts);
}
