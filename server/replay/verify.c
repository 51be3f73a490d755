#include "replay/verify.h"

#include "replay/rerun.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    rp_verification result;
    rp_arena arena;
    RP_LIST(const char *) paths; // the last part first
    uint64_t sound_size;
} verifier;

__attribute__((format(printf, 2, 3))) static void say(verifier *self, const char *format, ...) {
    char *text = self->result.text;
    size_t length = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + length, sizeof self->result.text - length, format, arguments);
    va_end(arguments);
}

static bool give_up(verifier *self, const char *path, const char *cause) {
    self->result.outcome = RP_REPLAY_UNREADABLE;
    if (path != self->paths.items[0]) {
        say(self, "it is part %u of a recording, and needs %s: ", self->result.heading.part, path);
    }
    say(self, "%s", cause);
    return false;
}

static const char *beside(verifier *self, const char *path, const char *name) {
    const char *slash = strrchr(path, '/');
    return rp_arena_format(&self->arena, "%.*s%s", slash != NULL ? (int)(slash + 1 - path) : 0,
                           path, name);
}

static bool check_versions(verifier *self) {
    const rp_heading *heading = &self->result.heading;
    rp_heading own = rp_heading_of_now("");
    if (heading->rules == own.rules && heading->protocol == own.protocol) {
        return true;
    }
    self->result.outcome = RP_REPLAY_OTHER_VERSION;
    say(self,
        "it was recorded by Riposte %s, with rules %u and protocol %u, but this program has rules "
        "%u and protocol %u. Verifying needs the same of both; \"riposte replay serve\" can still "
        "show it",
        heading->riposte, heading->rules, heading->protocol, own.rules, own.protocol);
    return false;
}

// Another version of the same library often moves bodies alike, so only the first word counts.
static bool check_physics(verifier *self) {
    const char *recorded = self->result.heading.physics;
    rp_heading own = rp_heading_of_now("");
    if (strncmp(recorded, own.physics, strcspn(own.physics, " ") + 1) == 0) {
        return true;
    }
    self->result.outcome = RP_REPLAY_OTHER_PHYSICS;
    say(self,
        "it was recorded with %s for physics, but this program has %s. Verifying needs a build "
        "with the same; \"riposte replay serve\" can still show it",
        recorded, own.physics);
    return false;
}

// Adds the path of the part before the last in the list, unless that is the first.
static bool look_at_part(verifier *self, rp_replay_file *file, const char *path) {
    if (!rp_replay_open(file, path)) {
        return give_up(self, path, file->error);
    }
    const rp_heading *heading = &file->heading;
    if (self->paths.count == 1) {
        self->result.heading = *heading;
        self->result.ending = file->ending;
        self->sound_size = file->sound_size;
    } else if (heading->part != self->result.heading.part + 1 - self->paths.count ||
               file->ending != RP_FILE_GOES_ON) {
        return give_up(self, path, "that is damaged, or not the part before");
    }
    if (heading->part > 1) {
        if (strchr(heading->previous, '/') != NULL) {
            return give_up(self, path, "its heading is malformed");
        }
        *RP_LIST_PUSH(self->paths) = beside(self, path, heading->previous);
    }
    return check_versions(self) && check_physics(self);
}

static bool find_parts(verifier *self, const char *path) {
    *RP_LIST_PUSH(self->paths) = path;
    bool is_found = true;
    for (uint32_t index = 0; is_found && index < self->paths.count; index++) {
        rp_replay_file file;
        is_found = look_at_part(self, &file, self->paths.items[index]);
        rp_replay_close(&file);
    }
    return is_found;
}

static void run_parts(verifier *self, const struct rp_modules *modules) {
    rp_rerun *rerun = rp_rerun_create(&self->result);
    for (uint32_t index = self->paths.count;
         index-- > 0 && self->result.outcome == RP_REPLAY_SAME;) {
        rp_replay_file file;
        bool is_open = rp_replay_open(&file, self->paths.items[index]);
        file.modules = modules;
        if (!is_open || !rp_rerun_follow(rerun, &file)) {
            give_up(self, self->paths.items[index], file.error);
        }
        rp_replay_close(&file);
    }
    rp_rerun_destroy(rerun);
}

static void explain_difference(verifier *self) {
    static const char *const subjects[] = {[RP_DIFFERS_IN_BODIES] = "the state of the bodies",
                                           [RP_DIFFERS_IN_TRACK] = "what a spectator is shown",
                                           [RP_DIFFERS_IN_WORLD] = "the hash of the whole world"};
    const rp_verification *result = &self->result;
    say(self, "tick %u differs, in %s", result->tick, subjects[result->difference]);
    if (result->agreed_tick + 1 < result->tick) {
        say(self, ", which was last compared at tick %u", result->agreed_tick);
    }
    rp_heading own = rp_heading_of_now("");
    if (strcmp(own.riposte, result->heading.riposte) != 0) {
        say(self, ". Riposte %s recorded it, so verify it with that before you doubt the file",
            result->heading.riposte);
    }
    if (strcmp(own.physics, result->heading.physics) != 0 ||
        strcmp(own.processor, result->heading.processor) != 0) {
        say(self,
            ". It was recorded with %s on %s, and this is %s on %s, so rigid bodies may differ",
            result->heading.physics, result->heading.processor, own.physics, own.processor);
    }
}

static void explain_agreement(verifier *self) {
    rp_verification *result = &self->result;
    say(self, "all %u ticks are the same", result->tick);
    if (result->ending == RP_FILE_DAMAGED) {
        result->outcome = RP_REPLAY_DAMAGED;
        say(self, " up to byte %" PRIu64 ", where the file is damaged", self->sound_size);
    } else if (result->ending == RP_FILE_CUT_SHORT) {
        say(self, "; the file is cut short there, or still being written");
    }
}

rp_verification rp_replay_verify(const char *path, const struct rp_modules *modules) {
    verifier self = {0};
    if (find_parts(&self, path)) {
        run_parts(&self, modules);
    }
    if (self.result.outcome == RP_REPLAY_DIFFERS) {
        explain_difference(&self);
    } else if (self.result.outcome == RP_REPLAY_SAME) {
        explain_agreement(&self);
    }
    rp_arena_release(&self.arena);
    free(self.paths.items);
    return self.result;
}
