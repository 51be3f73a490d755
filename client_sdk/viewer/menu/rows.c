// What each page of the menu holds.
#include "menu/menu.h"

static rp_menu_row *add(rp_menu *menu, rp_row_kind kind, uint32_t subject, const char *title) {
    rp_menu_row *row = &menu->rows[menu->row_count++];
    *row = (rp_menu_row){.kind = kind, .subject = subject, .title = rp_title_of(title)};
    return row;
}

static rp_id own_pawn(const rp_scene *scene) {
    const rp_actor_info *body = rp_scene_own_body(scene);
    return body != NULL ? body->pawn : 0;
}

static const rp_player_info *own_player(const rp_scene *scene) {
    return rp_scene_player(scene, rp_client_player(scene->client));
}

static const char *own_loadout(const rp_client *client) {
    rp_profile_info profile;
    return rp_client_profile(client, &profile) == RP_OK ? profile.loadout : "";
}

static void list_choices(rp_menu *menu, const rp_scene *scene, const rp_player_info *own) {
    const rp_client *client = scene->client;
    if (scene->match.needs_ready && scene->match.phase == RP_MATCH_LOBBY) {
        add(menu, RP_ROW_READY, 0, "Ready")->note = rp_title_of(own->is_ready ? "yes" : "no");
    }
    if (scene->match.choose_pawn != 0) {
        add(menu, RP_ROW_PAGE, RP_PAGE_PAWNS, "Character")->note =
            rp_title_of(rp_client_name(client, own_pawn(scene)));
    }
    if (scene->match.choose_team != 0) {
        add(menu, RP_ROW_PAGE, RP_PAGE_TEAMS, "Team")->note =
            rp_title_of(rp_client_name(client, own->team));
    }
    if (rp_client_loadouts(client, 0, NULL, 0) > 0) {
        add(menu, RP_ROW_PAGE, RP_PAGE_LOADOUTS, "Loadout")->note =
            rp_title_of(own_loadout(client));
    }
}

static void list_main(rp_menu *menu, rp_menu_context context) {
    add(menu, RP_ROW_PAGE, RP_PAGE_NONE, "Resume");
    const rp_player_info *own = own_player(context.scene);
    if (own != NULL) {
        list_choices(menu, context.scene, own);
    }
    add(menu, RP_ROW_PAGE, RP_PAGE_SETTINGS, "Settings");
    add(menu, RP_ROW_PAGE, RP_PAGE_CONTROLS, "Controls");
    add(menu, RP_ROW_QUIT, 0, "Quit");
}

static void list_pawns(rp_menu *menu, rp_menu_context context) {
    const rp_scene *scene = context.scene;
    rp_id pawns[RP_MENU_CHOICES];
    size_t count = rp_client_ids(scene->client, RP_KIND_PAWN, pawns, RP_MENU_CHOICES);
    for (size_t index = 0; index < rp_at_most(count, RP_MENU_CHOICES); index++) {
        rp_id pawn = pawns[index];
        if (scene->match.choose_pawn != 0 && rp_choices_is_playable(scene->client, pawn)) {
            add(menu, RP_ROW_PAWN, pawn, rp_client_name(scene->client, pawn))->is_current =
                pawn == own_pawn(scene);
        }
    }
}

static void list_teams(rp_menu *menu, rp_menu_context context) {
    const rp_scene *scene = context.scene;
    const rp_player_info *own = own_player(scene);
    rp_id teams[RP_MENU_CHOICES];
    size_t count = rp_client_open_teams(scene->client, teams, RP_MENU_CHOICES);
    for (size_t index = 0; index < rp_at_most(count, RP_MENU_CHOICES); index++) {
        size_t members = 0;
        for (size_t player = 0; player < scene->player_count; player++) {
            members += scene->players[player].team == teams[index];
        }
        rp_menu_row *row =
            add(menu, RP_ROW_TEAM, teams[index], rp_client_name(scene->client, teams[index]));
        row->is_current = own != NULL && own->team == teams[index];
        snprintf(row->note.text, sizeof row->note.text, "%zu playing", members);
    }
}

static bool is_among(const char *name, const rp_loadout_info *loadouts, size_t count) {
    for (size_t index = 0; index < rp_at_most(count, RP_MENU_CHOICES); index++) {
        if (strcmp(loadouts[index].name, name) == 0) {
            return true;
        }
    }
    return false;
}

// One for another pawn may be chosen, since the next body may be that pawn.
static void list_loadouts(rp_menu *menu, rp_menu_context context) {
    const rp_client *client = context.scene->client;
    rp_loadout_info all[RP_MENU_CHOICES];
    rp_loadout_info fitting[RP_MENU_CHOICES];
    size_t count = rp_client_loadouts(client, 0, all, RP_MENU_CHOICES);
    size_t fitting_count =
        rp_client_loadouts(client, own_pawn(context.scene), fitting, RP_MENU_CHOICES);
    const char *worn = own_loadout(client);
    add(menu, RP_ROW_LOADOUT, 0, "None")->is_current = *worn == '\0';
    for (uint32_t index = 0; index < rp_at_most(count, RP_MENU_CHOICES); index++) {
        rp_menu_row *row = add(menu, RP_ROW_LOADOUT, index + 1, all[index].name);
        row->is_current = strcmp(worn, all[index].name) == 0;
        row->is_locked = !all[index].is_unlocked;
        if (row->is_locked) {
            snprintf(row->note.text, sizeof row->note.text, "Needs level %u", all[index].level);
        } else if (!is_among(all[index].name, fitting, fitting_count)) {
            row->note = rp_title_of("For other characters");
        }
    }
}

static void list_settings(rp_menu *menu, rp_menu_context context) {
    for (rp_view_setting setting = 0; setting < RP_SETTINGS; setting++) {
        const rp_setting_info *info = &rp_setting_infos[setting];
        float value = context.preferences->now.values[setting];
        rp_menu_row *row = add(menu, RP_ROW_SETTING, setting, info->title);
        if (info->kind == RP_SETTING_IS_NUMBER) {
            snprintf(row->note.text, sizeof row->note.text, "%g%s", value, info->unit);
        } else {
            row->note = rp_title_of(info->words[(size_t)value]);
        }
    }
}

static void list_buttons(rp_menu *menu, rp_menu_context context, bool are_in_use) {
    const rp_bindings *bindings = context.bindings;
    for (const rp_binding *each = bindings->items; each < bindings->items + bindings->count;
         each++) {
        if (each->is_in_use == are_in_use) {
            const char *name = rp_client_name(context.scene->client, each->button);
            memcpy(add(menu, RP_ROW_BUTTON, each->button, name)->keys, each->keys,
                   sizeof each->keys);
        }
    }
}

static void list_controls(rp_menu *menu, rp_menu_context context) {
    list_buttons(menu, context, true);
    for (rp_view_command command = 0; command < RP_COMMANDS; command++) {
        rp_menu_row *row = add(menu, RP_ROW_COMMAND, command, rp_commands[command].title);
        memcpy(row->keys, context.bindings->commands[command], sizeof row->keys);
    }
    list_buttons(menu, context, false);
    add(menu, RP_ROW_RESET_KEYS, 0, "Reset all controls");
}

static void list_ending(rp_menu *menu, rp_menu_context context) {
    (void)context;
    if (menu->can_retry) {
        add(menu, RP_ROW_RETRY, 0, "Try again");
    }
    add(menu, RP_ROW_QUIT, 0, "Quit");
}

void rp_menu_list_rows(rp_menu *menu, rp_menu_context context) {
    static void (*const listers[])(rp_menu *, rp_menu_context) = {
        [RP_PAGE_MAIN] = list_main,         [RP_PAGE_PAWNS] = list_pawns,
        [RP_PAGE_TEAMS] = list_teams,       [RP_PAGE_LOADOUTS] = list_loadouts,
        [RP_PAGE_SETTINGS] = list_settings, [RP_PAGE_CONTROLS] = list_controls,
        [RP_PAGE_ENDED] = list_ending};
    menu->row_count = 0;
    if (menu->page != RP_PAGE_NONE) {
        listers[menu->page](menu, context);
    }
    size_t shown = rp_at_most(menu->row_count, RP_MENU_SHOWN_ROWS);
    menu->marked = menu->marked < menu->row_count ? menu->marked : 0;
    menu->first_shown =
        rp_at_most(rp_at_most(menu->first_shown, menu->marked), menu->row_count - shown);
    if (menu->marked >= menu->first_shown + RP_MENU_SHOWN_ROWS) {
        menu->first_shown = menu->marked + 1 - RP_MENU_SHOWN_ROWS;
    }
}
