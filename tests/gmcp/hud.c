#include "hud.h"

static Gmcp *gmcp;
static ARRAY(Hud *) huds;

static const char *text_at(const json_t *json, const char *key)
{
    const char *text = json_string_value(json_object_get(json, key));
    insist(text, "\"%s\" is missing", key);
    return text;
}

static void replace_list(Hud *hud, const char *name, json_t *entries, const char *key)
{
    json_t *list = json_object();
    insist(json_is_array(entries), "%s is no list", name);
    for (size_t i = 0; i < json_array_size(entries); i++)
        json_object_set(list, text_at(json_array_get(entries, i), key), json_array_get(entries, i));
    insist(json_object_size(list) == json_array_size(entries), "%s has an entry twice", name);
    json_object_set_new(hud->lists, name, list);
}

/* An entry that is NULL is removed. */
static void change_list(Hud *hud, const char *name, const char *key, json_t *entry, bool known)
{
    json_t *list = json_object_get(hud->lists, name);
    insist((json_object_get(list, key) != NULL) == known, "%s in %s: wrongly %s", key, name,
           known ? "unknown" : "known");
    if (entry)
        json_object_set(list, key, entry);
    else
        json_object_del(list, key);
}

static void take_items(Hud *hud, const char *verb, json_t *body)
{
    const char *location = text_at(body, "location");
    json_t *item = json_object_get(body, "item");
    if (strcmp(verb, "List") == 0)
        replace_list(hud, location, json_object_get(body, "items"), "id");
    else
        change_list(hud, location, text_at(item, "id"), strcmp(verb, "Remove") ? item : NULL,
                    strcmp(verb, "Add") != 0);
}

static void take(Hud *hud, const char *name, json_t *body)
{
    json_t *slots = json_object_get(hud->lists, "slots");
    if (strncmp(name, "Char.Items.", strlen("Char.Items.")) == 0) {
        take_items(hud, name + strlen("Char.Items."), body);
    } else if (strcmp(name, "Room.Players") == 0) {
        replace_list(hud, "players", body, "name");
    } else if (strcmp(name, "Room.AddPlayer") == 0) {
        json_t *player = json_array_get(body, 0);
        change_list(hud, "players", text_at(player, "name"), player, false);
    } else if (strcmp(name, "Room.RemovePlayer") == 0) {
        change_list(hud, "players", json_string_value(body), NULL, true);
    } else if (strcmp(name, "Char.Affects.Set") == 0) {
        replace_list(hud, "affects", json_object_get(body, "affects"), "id");
    } else if (strcmp(name, "Char.Affects.Add") == 0) {
        json_object_set(json_object_get(hud->lists, "affects"), text_at(body, "id"), body);
    } else if (strcmp(name, "Char.Affects.Remove") == 0) {
        change_list(hud, "affects", text_at(body, "id"), NULL, true);
    } else if (strcmp(name, "UL.Equipment.Set") == 0) {
        json_object_update(slots, json_object_get(body, "slots"));
    } else if (strcmp(name, "UL.Equipment.Remove") == 0) {
        ck_assert_str_eq(text_at(slots, text_at(body, "slot")), text_at(body, "item"));
    } else if (strcmp(name, "UL.Timers") == 0) {
        hud->told_at = store_tick(hud->seat->play->game->store);
    }
}

static void on_message(Conn *conn, const char *name, const char *text, size_t length)
{
    Hud *hud = (Hud *)conn;
    json_t *body = json_loadb(text, length, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, NULL);
    insist(body && !memchr(text, '\033', length) && !strstr(text, "\\u001b"),
           "%s is not clean JSON: %s", name, text);
    const char *location = json_string_value(json_object_get(body, "location"));
    char *key = mem_format("%s %s", name, location ? location : "");
    insist(!json_object_get(hud->commit, key) || strcmp(name, "Comm.Channel.Text") == 0,
           "%s came twice in one commit", name);
    json_object_set_new(hud->commit, key, json_true());
    free(key);
    size_t start = hud->heard.length;
    buf_format(&hud->heard, "%s %s\n", name, text);
    for (char *quote = hud->heard.data + start; (quote = strchr(quote, '"'));)
        *quote = '\'';
    take(hud, name, body);
    json_object_set_new(hud->last, name, body);
}

static GmcpClient *client_of(const Object *character)
{
    array_each (hud, &huds)
        if (strcmp((*hud)->name, object_text(character, F_NAME)) == 0) {
            (*hud)->seat = character->observer;
            return &(*hud)->client;
        }
    return NULL;
}

static void end_commit(void *context, const ChangeSet *changes)
{
    (void)context, (void)changes;
    array_each (hud, &huds) {
        json_object_clear((*hud)->commit);
        if ((*hud)->seat && !(*hud)->seat->character)
            gmcp_part(&(*hud)->client);
    }
}

Play *manor_new(void)
{
    Play *play = play_new(
        "'wilderness': {'num': 1000, 'size': 64, 'seed': 7},"
        "'rooms': {"
        " 'hall': {'num': 1, 'name': 'The <red>Hall</>', 'description': 'It is wide.', 'exits': {"
        "   'north': 'yard', 'down': 'cellar', 'west': {'to': 'study', 'door': 'closed'},"
        "   'east': {'to': 'vault', 'gates': [{'item': 'token', 'hides': true}]}}},"
        " 'yard': {'num': 2, 'name': 'The Yard', 'terrain': 'field', 'arena': true,"
        "   'exits': {'south': 'hall', 'east': 'maze'}},"
        " 'cellar': {'num': 3, 'name': 'The Cellar', 'description': 'Casks.', 'dark': true,"
        "   'exits': {'up': 'hall'}},"
        " 'study': {'num': 4, 'name': 'The Study',"
        "   'exits': {'east': {'to': 'hall', 'door': 'closed', 'hidden': true}, 'north': 'yard'}},"
        " 'vault': {'num': 5, 'name': 'The Vault', 'bank': true, 'exits': {'west': 'hall'}},"
        " 'maze': {'num': 6, 'name': 'The Maze', 'unmappable': true, 'exits': {'west': 'yard'}}},"
        "'items': {'token': {'name': 'a token'}, 'nail': {'name': 'a nail', 'stacks': true},"
        " 'torch': {'name': 'a torch', 'category': 'light', 'burns': '2m'},"
        " 'sword': {'name': 'a <bold>sword</>', 'damage': '2d6'},"
        " 'ring': {'name': 'a ring', 'wear': ['finger'], 'affects': ['invisibility']},"
        " 'band': {'name': 'a band', 'wear': ['finger'], 'affects': ['true-sight', 'night-sight']},"
        " 'bag': {'name': 'a bag', 'capacity': 50, 'lid': 'open'},"
        " 'bun': {'name': 'a bun', 'nourishes': 5}, 'wisp': {'name': 'a wisp', 'unseen': true},"
        " 'potion': {'name': 'a potion', 'category': 'potion', 'spells': ['blindness']},"
        " 'tonic': {'name': 'a tonic', 'category': 'potion', 'spells': ['bless', 'glow']}},"
        "'mobs': {'rat': {'name': 'a rat', 'hit_dice': '8', 'coins': '5', 'wanders': 'area'},"
        " 'ogre': {'name': 'an ogre', 'level': 6, 'damage': '30', 'hit_dice': '300'},"
        " 'sage': {'name': 'a sage', 'protected': true, 'trains': ['all']}},"
        "'spawns': [{'item': 'token', 'in': 'hall'}, {'item': 'nail', 'in': 'hall', 'count': 5},"
        " {'item': 'torch', 'in': 'hall'}, {'item': 'sword', 'in': 'hall'},"
        " {'item': 'ring', 'in': 'hall'}, {'item': 'band', 'in': 'hall'},"
        " {'item': 'bag', 'in': 'hall'}, {'item': 'wisp', 'in': 'hall'},"
        " {'item': 'bun', 'in': 'cellar'}, {'item': 'potion', 'in': 'hall'},"
        " {'item': 'tonic', 'in': 'hall'}, {'mob': 'rat', 'in': 'maze', 'respawn': '10s'},"
        " {'mob': 'ogre', 'in': 'yard'}, {'mob': 'sage', 'in': 'study'}]");
    gmcp = gmcp_new(play->game, client_of, on_message);
    store_listen(play->game->store, end_commit, NULL);
    return play;
}

void manor_free(Play *play)
{
    array_each (hud, &huds) {
        gmcp_part(&(*hud)->client);
        json_decref((*hud)->last);
        json_decref((*hud)->lists);
        json_decref((*hud)->commit);
        buf_free(&(*hud)->heard);
        free(*hud);
    }
    array_free(&huds);
    gmcp_free(gmcp);
    play_free(play);
}

static void clear_heard(void)
{
    array_each (hud, &huds)
        buf_clear(&(*hud)->heard);
}

Hud *hud_join(Play *play, const char *name, Role role)
{
    clear_heard();
    Hud *hud = mem_new(sizeof *hud);
    *hud = (Hud){name, .client.conn = (Conn *)hud, .last = json_object(),
                 json_pack("{s{}}", "slots"), json_object()};
    array_push(&huds, hud);
    play_join_as(play, name, (Player){role, .exempt = true});
    return hud;
}

const char *hud_heard(const Hud *hud)
{
    return buf_text(&hud->heard);
}

const char *hud_type(Hud *hud, const char *line)
{
    clear_heard();
    play_type(hud->seat, line);
    return hud_heard(hud);
}

const char *hud_send(Hud *hud, const char *name, const char *body)
{
    clear_heard();
    gmcp_receive(gmcp, &hud->client, name, body, strlen(body));
    json_object_clear(hud->commit);
    return hud_heard(hud);
}

const char *hud_wait(Hud *hud, Millis time)
{
    clear_heard();
    play_wait(hud->seat->play, time);
    return hud_heard(hud);
}
