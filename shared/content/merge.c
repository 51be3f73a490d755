#include "content/merge.h"

#include "base/limits.h"
#include "content/build.h"
#include "content/layers.h"
#include "content/read.h"

static bool is_edit(const rp_value *member) {
    return member->key != NULL && (member->key[0] == '+' || member->key[0] == '-');
}

static bool has_edits(const rp_value *value) {
    RP_EACH_VALUE (entry, value) {
        if (is_edit(entry) || has_edits(entry)) {
            return true;
        }
    }
    return false;
}

// Few games take entries out of lists, so the tags are read only then. Their mistakes are reported
// where they are declared.
static void read_redirects(rp_folder *folder) {
    rp_report unheard = {0};
    rp_content quiet = *folder->content;
    quiet.report = &unheard;
    const rp_value *redirects = NULL;
    rp_content_tags(&quiet, &redirects);
    rp_report_release(&unheard);
    RP_EACH_VALUE (redirect, redirects) {
        if (rp_names_add(&folder->old_tags, redirect->key) == folder->new_tags.count) {
            *RP_LIST_PUSH(folder->new_tags) = redirect->text;
        }
    }
    folder->has_redirects = true;
}

static const char *newest_name(rp_folder *folder, const char *name) {
    if (!folder->has_redirects) {
        read_redirects(folder);
    }
    for (uint32_t hops = 0; hops < RP_MAX_NESTING; hops++) {
        uint32_t number = rp_names_find(&folder->old_tags, name);
        if (number == RP_NO_NAME) {
            break;
        }
        name = folder->new_tags.items[number];
    }
    return name;
}

static bool are_equal(rp_folder *folder, const rp_value *first, const rp_value *second) {
    if (second == NULL || !rp_folder_spend(folder, 1, first->place) ||
        first->kind != second->kind || first->count != second->count) {
        return false;
    }
    if (first->kind == RP_VALUE_TEXT) {
        return rp_name_compare(newest_name(folder, first->text),
                               newest_name(folder, second->text)) == 0;
    }
    const rp_value *other = second->first;
    RP_EACH_VALUE (entry, first) {
        if (first->kind == RP_VALUE_OBJECT) {
            rp_folder_spend(folder, second->count, first->place);
            other = rp_value_member(second, entry->key);
        }
        if (!are_equal(folder, entry, other)) {
            return false;
        }
        other = other->next;
    }
    return first->flag == second->flag && first->number == second->number;
}

static bool is_among(rp_folder *folder, const rp_value *value, const rp_value *list) {
    RP_EACH_VALUE (entry, list) {
        if (!rp_folder_spend(folder, 1, entry->place)) {
            break;
        }
        if (are_equal(folder, entry, value)) {
            return true;
        }
    }
    return false;
}

// Names are found in a table, since lists of them can be long.
static void append_others(rp_folder *folder, rp_value *list, const rp_value *entries,
                          const rp_value *unwanted) {
    rp_names names = {0};
    RP_EACH_VALUE (entry, unwanted) {
        if (entry->kind == RP_VALUE_TEXT && rp_folder_spend(folder, 1, entry->place)) {
            rp_names_add(&names, newest_name(folder, entry->text));
        }
    }
    RP_EACH_VALUE (entry, entries) {
        bool is_unwanted =
            entry->kind == RP_VALUE_TEXT
                ? rp_names_find(&names, newest_name(folder, entry->text)) != RP_NO_NAME
                : is_among(folder, entry, unwanted);
        if (!is_unwanted) {
            rp_value_append(list, rp_value_share(folder->arena, entry));
        }
    }
    rp_names_release(&names);
}

static void append_merged(rp_folder *folder, rp_value *list, const rp_value *entries) {
    RP_EACH_VALUE (entry, entries) {
        rp_value_append(list, rp_value_share(folder->arena, rp_value_merge(folder, NULL, entry)));
    }
}

static void edit_list(rp_layers *members, const rp_value *edit) {
    rp_folder *folder = members->folder;
    const char *key = edit->key + 1;
    bool is_new = rp_names_find(&members->names, key) == RP_NO_NAME;
    if (!rp_expect_kind(folder->report, edit, RP_VALUE_LIST) || (is_new && edit->key[0] == '-')) {
        return;
    }
    rp_value *member = rp_layers_define(members, key, edit->key_place);
    if (member == NULL || !rp_folder_spend(folder, member->count, edit->place)) {
        return;
    }
    if (!is_new && member->kind != RP_VALUE_LIST) {
        rp_report_error(folder->report, edit->key_place, "\"%s\" needs \"%s\" to be a list, not %s",
                        edit->key, key, rp_value_kind_name(member->kind));
        return;
    }
    rp_value list = {.kind = RP_VALUE_LIST, .place = edit->place};
    append_others(folder, &list, member, edit->key[0] == '-' ? edit : NULL);
    if (edit->key[0] == '+') {
        append_merged(folder, &list, edit);
    }
    rp_value_assign(member, &list);
}

static void edit_lists(rp_layers *members, const rp_value *child, char sign) {
    members->layer++;
    RP_EACH_VALUE (edit, child) {
        if (edit->key[0] == sign) {
            edit_list(members, edit);
        }
    }
}

static const rp_value *merge_objects(rp_folder *folder, const rp_value *parent,
                                     const rp_value *child) {
    rp_layers members = rp_layers_begin(folder, "key", child->place);
    RP_EACH_VALUE (inherited, parent) {
        rp_value *member = rp_layers_define(&members, inherited->key, inherited->key_place);
        if (member != NULL) {
            rp_value_assign(member, inherited);
        }
    }
    members.layer++;
    RP_EACH_VALUE (own, child) {
        rp_value *member =
            is_edit(own) ? NULL : rp_layers_define(&members, own->key, own->key_place);
        if (member != NULL) {
            rp_value_assign(member, rp_value_merge(folder, member, own));
            member->key = own->key;
            member->key_place = own->key_place;
        }
    }
    edit_lists(&members, child, '-');
    edit_lists(&members, child, '+');
    return rp_layers_finish(&members);
}

const rp_value *rp_value_merge(rp_folder *folder, const rp_value *parent, const rp_value *child) {
    if (child->kind != RP_VALUE_OBJECT || !rp_value_is(parent, RP_VALUE_OBJECT)) {
        parent = NULL;
    }
    if ((parent == NULL && !has_edits(child)) ||
        !rp_folder_spend(folder, rp_value_count(parent) + child->count, child->place)) {
        return child;
    }
    if (child->kind == RP_VALUE_OBJECT) {
        return merge_objects(folder, parent, child);
    }
    rp_value *list = rp_value_new(folder->arena, RP_VALUE_LIST, child->place);
    append_merged(folder, list, child);
    return list;
}
