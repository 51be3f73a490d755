// Flattens an ability's steps into instructions. Every branch and every `on_event` gets a thread
// of its own, and every loop a local, so a running ability has a fixed size.
#include "ability/passes.h"

const rp_shape rp_flow_shapes[RP_FLOW_COUNT] = {
    [RP_FLOW_WAIT] = {"wait step", RP_WORDS("wait")},
    [RP_FLOW_WAIT_EVENT] = {"wait_event step", RP_WORDS("wait_event", "timeout")},
    [RP_FLOW_WAIT_INPUT] = {"wait_input step", RP_WORDS("wait_input")},
    [RP_FLOW_WAIT_UNTIL] = {"wait_until step", RP_WORDS("wait_until")},
    [RP_FLOW_ON_EVENT] = {"on_event step", RP_WORDS("on_event", "do")},
    [RP_FLOW_LET] = {"let step", RP_WORDS("let")},
    [RP_FLOW_IF] = {"if step", RP_WORDS("if", "then", "else")},
    [RP_FLOW_REPEAT] = {"repeat step", RP_WORDS("repeat", "do")},
    [RP_FLOW_RACE] = {"race step", RP_WORDS("race")},
    [RP_FLOW_ALL] = {"all step", RP_WORDS("all")},
    [RP_FLOW_END] = {"end step", RP_WORDS("end")},
};

typedef struct {
    rp_compiler *compiler;
    RP_LIST(rp_instruction) code;
    uint32_t thread; // the one that runs what is being compiled
    uint32_t thread_count;
    uint32_t loop_count;
    const char *timeless_block; // the key of the enclosing block that must not wait, or NULL
} assembly;

static void assemble_block(assembly *out, const rp_value *steps);

static uint16_t here(const assembly *out) {
    return (uint16_t)out->code.count;
}

static uint32_t emit(assembly *out, rp_instruction instruction) {
    *RP_LIST_PUSH(out->code) = instruction;
    return out->code.count - 1;
}

static void land_here(assembly *out, uint32_t jumper) {
    out->code.items[jumper].jump = here(out);
}

static rp_expression value_of(const assembly *out, const rp_value *given) {
    return rp_compile_expression(out->compiler, given, 0);
}

static void forbid_if_timeless(const assembly *out, const rp_value *head) {
    if (out->timeless_block != NULL) {
        rp_report_error(out->compiler->report, head->key_place,
                        "\"%s\" can wait, and the steps of \"%s\" must not wait", head->key,
                        out->timeless_block);
    }
}

static void assemble_timeless(assembly *out, const rp_value *steps, const char *key) {
    const char *outer = out->timeless_block;
    out->timeless_block = key;
    assemble_block(out, steps);
    emit(out, (rp_instruction){.code = RP_DO_RETURN});
    out->timeless_block = outer;
}

static rp_expression seconds_of(const assembly *out, const rp_value *given) {
    rp_expression seconds = value_of(out, rp_value_says(given, "infinite") ? NULL : given);
    if (seconds.constant < 0) {
        rp_report_error(out->compiler->report, given->place, "\"%s\" cannot be less than 0 seconds",
                        given->key);
    }
    return seconds;
}

static void assemble_wait(assembly *out, rp_flow flow, const rp_value *step, const rp_value *head) {
    rp_instruction wait = {.code = RP_DO_WAIT};
    forbid_if_timeless(out, head);
    if (flow == RP_FLOW_WAIT) {
        wait.value = seconds_of(out, head);
    } else if (flow == RP_FLOW_WAIT_EVENT) {
        wait.code = RP_DO_WAIT_EVENT;
        wait.id = rp_compile_tag(out->compiler, head, RP_MENTION_EVENT_HEARD);
        wait.value = seconds_of(out, rp_value_member(step, "timeout"));
    } else if (flow == RP_FLOW_WAIT_INPUT) {
        uint32_t edge =
            rp_expect_choice(out->compiler->report, head, RP_WORDS("press", "release"), 0);
        wait.code = edge == 0 ? RP_DO_WAIT_PRESS : RP_DO_WAIT_RELEASE;
    } else {
        wait.code = RP_DO_WAIT_UNTIL;
        wait.value = value_of(out, head);
    }
    emit(out, wait);
}

static const rp_value *body_of(const assembly *out, const rp_value *step) {
    return rp_expect_member(out->compiler->report, step, "do");
}

static void assemble_on_event(assembly *out, const rp_value *step, const rp_value *head) {
    uint16_t tag = rp_compile_tag(out->compiler, head, RP_MENTION_EVENT_HEARD);
    uint16_t slot = (uint16_t)out->thread_count++;
    uint32_t listen = emit(out, (rp_instruction){.code = RP_DO_LISTEN, .id = tag, .slot = slot});
    assemble_timeless(out, body_of(out, step), "on_event");
    land_here(out, listen);
}

static void assemble_let(assembly *out, const rp_value *head) {
    RP_EACH_VALUE (member, rp_expect_object(out->compiler->report, head)) {
        uint16_t slot = (uint16_t)rp_names_find(&out->compiler->locals, member->key);
        emit(out,
             (rp_instruction){.code = RP_DO_LET, .slot = slot, .value = value_of(out, member)});
    }
}

static void assemble_if(assembly *out, const rp_value *step, const rp_value *head) {
    const rp_value *otherwise = rp_value_member(step, "else");
    uint32_t test =
        emit(out, (rp_instruction){.code = RP_DO_JUMP_UNLESS, .value = value_of(out, head)});
    assemble_block(out, rp_value_member(step, "then"));
    if (otherwise == NULL) {
        land_here(out, test);
        return;
    }
    uint32_t done = emit(out, (rp_instruction){.code = RP_DO_JUMP});
    land_here(out, test);
    assemble_block(out, otherwise);
    land_here(out, done);
}

static void assemble_repeat(assembly *out, const rp_value *step, const rp_value *head) {
    uint16_t slot = (uint16_t)(out->compiler->locals.list.count + out->loop_count++);
    if (rp_value_says(head, "forever")) {
        forbid_if_timeless(out, head);
        uint32_t top = emit(out, (rp_instruction){.code = RP_DO_BEGIN_TURN, .slot = slot});
        assemble_block(out, body_of(out, step));
        emit(out, (rp_instruction){.code = RP_DO_END_TURN, .slot = slot});
        emit(out, (rp_instruction){.code = RP_DO_LOOP, .jump = (uint16_t)top});
        return;
    }
    emit(out,
         (rp_instruction){.code = RP_DO_SET_COUNT, .slot = slot, .value = value_of(out, head)});
    uint32_t top = emit(out, (rp_instruction){.code = RP_DO_COUNT_DOWN, .slot = slot});
    assemble_block(out, body_of(out, step));
    emit(out, (rp_instruction){.code = RP_DO_LOOP, .jump = (uint16_t)top});
    land_here(out, top);
}

static void assemble_fork(assembly *out, const rp_value *head, bool is_race) {
    forbid_if_timeless(out, head);
    const rp_value *branches = rp_expect_list(out->compiler->report, head);
    if (branches != NULL && branches->count == 0) {
        rp_report_error(out->compiler->report, head->place, "\"%s\" needs at least one branch",
                        head->key);
    }
    uint32_t parent = out->thread;
    uint32_t fork =
        emit(out, (rp_instruction){
                      .code = RP_DO_FORK, .is_race = is_race, .slot = (uint16_t)out->thread_count});
    RP_EACH_VALUE (steps, branches) {
        out->thread = out->thread_count++;
        uint32_t branch =
            emit(out, (rp_instruction){.code = RP_DO_BRANCH, .slot = (uint16_t)out->thread});
        assemble_block(out, steps);
        emit(out,
             (rp_instruction){.code = RP_DO_JOIN, .id = (uint16_t)parent, .jump = (uint16_t)fork});
        land_here(out, branch);
    }
    out->thread = parent;
    out->code.items[fork].id = (uint16_t)out->thread_count;
    land_here(out, fork);
}

static void assemble_flow(assembly *out, rp_flow flow, const rp_value *step, const rp_value *head) {
    switch (flow) {
    case RP_FLOW_ON_EVENT:
        assemble_on_event(out, step, head);
        break;
    case RP_FLOW_LET:
        assemble_let(out, head);
        break;
    case RP_FLOW_IF:
        assemble_if(out, step, head);
        break;
    case RP_FLOW_REPEAT:
        assemble_repeat(out, step, head);
        break;
    case RP_FLOW_RACE:
    case RP_FLOW_ALL:
        assemble_fork(out, head, flow == RP_FLOW_RACE);
        break;
    case RP_FLOW_END:
        if (rp_expect_flag(out->compiler->report, head, false)) {
            emit(out, (rp_instruction){.code = RP_DO_END});
        }
        break;
    default:
        assemble_wait(out, flow, step, head);
    }
}

static const rp_step_kind *find_kind(const rp_step_kind *const *kinds, const char *name) {
    while (*kinds != NULL && strcmp((*kinds)->shape.keys[0], name) != 0) {
        kinds++;
    }
    return *kinds;
}

// Returns false if `head` does not name a step.
static bool assemble_as(assembly *out, const rp_value *step, const rp_value *head) {
    rp_compiler *compiler = out->compiler;
    for (rp_flow flow = 0; flow < RP_FLOW_COUNT; flow++) {
        if (strcmp(rp_flow_shapes[flow].keys[0], head->key) == 0) {
            rp_expect_shape(compiler->report, step, &rp_flow_shapes[flow]);
            assemble_flow(out, flow, step, head);
            return true;
        }
    }
    const rp_step_kind *kind = find_kind(rp_ability_steps, head->key);
    kind = kind != NULL ? kind : find_kind(compiler->added_steps, head->key);
    if (kind == NULL) {
        return false;
    }
    rp_expect_shape(compiler->report, step, &kind->shape);
    compiler->step_waits = false;
    compiler->step_then_waits = NULL;
    const void *details = kind->compile(compiler, step);
    if (compiler->step_waits || compiler->step_then_waits != NULL) {
        forbid_if_timeless(out, head);
    }
    emit(out, (rp_instruction){.code = compiler->step_waits ? RP_DO_AWAIT : RP_DO_ACT,
                               .action = kind->run,
                               .details = details});
    if (compiler->step_then_waits != NULL) {
        emit(out, (rp_instruction){.code = RP_DO_AWAIT,
                                   .action = compiler->step_then_waits,
                                   .details = details});
    }
    return true;
}

static void add_step_names(rp_names *names, const rp_step_kind *const *kinds) {
    for (; *kinds != NULL; kinds++) {
        rp_names_add(names, (*kinds)->shape.keys[0]);
    }
}

static void report_unknown_step(const assembly *out, const rp_value *step) {
    const rp_value *head = step->first;
    if (head != NULL && strcmp(head->key, "about") == 0) {
        head = head->next;
    }
    if (head == NULL) {
        rp_report_error(out->compiler->report, step->place,
                        "a step is empty: give it a key such as \"wait\" or \"apply\"");
        return;
    }
    rp_names names = {0};
    for (rp_flow flow = 0; flow < RP_FLOW_COUNT; flow++) {
        rp_names_add(&names, rp_flow_shapes[flow].keys[0]);
    }
    add_step_names(&names, rp_ability_steps);
    add_step_names(&names, out->compiler->added_steps);
    rp_report_error(out->compiler->report, head->key_place,
                    "unknown step \"%s\"; did you mean \"%s\"?", head->key,
                    rp_names_nearest(&names, head->key));
    rp_names_release(&names);
}

static void assemble_block(assembly *out, const rp_value *steps) {
    RP_EACH_VALUE (step, rp_expect_list(out->compiler->report, steps)) {
        if (!rp_expect_kind(out->compiler->report, step, RP_VALUE_OBJECT)) {
            continue;
        }
        const rp_value *head = step->first;
        while (head != NULL && !assemble_as(out, step, head)) {
            head = head->next;
        }
        if (head == NULL) {
            report_unknown_step(out, step);
        }
    }
}

// A name holds for the whole activation, so a listener may read one that a later step sets.
static void declare_locals(rp_compiler *compiler, const rp_value *value) {
    const rp_value *let = rp_value_member(value, "let");
    if (rp_value_is(let, RP_VALUE_OBJECT)) {
        RP_EACH_VALUE (member, let) {
            rp_declare_local(compiler, member);
        }
    }
    RP_EACH_VALUE (entry, value) {
        declare_locals(compiler, entry);
    }
}

static void check_size(const assembly *out, uint32_t count, uint32_t limit, const char *what) {
    if (count > limit) {
        rp_report_error(out->compiler->report, out->compiler->ability->place,
                        "the ability \"%s\" has %u %s, where the limit is %u",
                        out->compiler->ability->name, count, what, limit);
    }
}

void rp_define_steps(rp_compiler *compiler, const rp_value *steps, const rp_value *on_end) {
    rp_ability *ability = compiler->ability;
    assembly out = {.compiler = compiler, .thread_count = 1};
    declare_locals(compiler, steps);
    declare_locals(compiler, on_end);
    compiler->setting = RP_IN_STEPS;
    assemble_block(&out, steps);
    emit(&out, (rp_instruction){.code = RP_DO_END});
    ability->on_end = here(&out);
    compiler->setting = RP_IN_ON_END;
    assemble_timeless(&out, on_end, "on_end");

    check_size(&out, out.code.count, RP_MAX_INSTRUCTIONS, "compiled steps");
    check_size(&out, out.thread_count - 1, RP_MAX_BRANCHES, "branches and listeners");
    check_size(&out, out.loop_count, RP_MAX_LOCALS, "loops");
    ability->thread_count = out.thread_count;
    ability->local_count = compiler->locals.list.count + out.loop_count;
    ability->instruction_count = out.code.count;
    ability->instructions =
        rp_arena_copy(compiler->arena, out.code.items, out.code.count * sizeof(rp_instruction));
    rp_free(out.code.items);
}
