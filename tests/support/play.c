#include "play.h"

#include "loam/area.h"
#include "loam/view.h"

enum { SEED = 1 };

static void show(Seat *seat, const char *text, size_t length)
{
    Buf shown = {0};
    view_add_text(&shown, text, length, (Style){0});
    if (seat->screen.length)
        buf_add_char(&seat->screen, '\n');
    for (size_t i = 0; i + strlen("\r\n") < shown.length; i++)
        if (shown.data[i] != '\r')
            buf_add_char(&seat->screen, shown.data[i]);
    buf_free(&shown);
}

static void on_commit(void *context, const ChangeSet *changes)
{
    Play *play = context;
    play->changes += changes->changes.count;
    array_each (event, &changes->events)
        buf_add_char(&play->events, (char)event->kind);
    array_each (message, &changes->messages)
        if (message->reader->observer)
            show(message->reader->observer, changes->words.data + message->offset, message->length);
    array_each (change, &changes->changes)
        if ((change->what & CHANGE_UNLOADED) && change->object->observer)
            ((Seat *)change->object->observer)->character = NULL;
}

static void clear_screens(Play *play)
{
    array_each (seat, &play->seats)
        buf_clear(&(*seat)->screen);
    buf_clear(&play->events);
    play->changes = 0;
}

static const char *write_area(const char *sections)
{
    test_write_json("areas/test.json",
                    test_format("{'format': 1, 'id': 'test', 'name': 'The Test', %s}", sections));
    return test_path("areas");
}

static Game *read_areas(const Play *play, const char *folder)
{
    Game *game = game_new(play->settings, SEED);
    Faults faults = {0};
    bool loaded = area_load_folder(game->store, "lib/base", &faults) &&
                  area_load_folder(game->store, folder, &faults) &&
                  area_load_rules(game->rules, "lib/base", &faults) &&
                  area_load_rules(game->rules, folder, &faults);
    ck_assert_msg(loaded, "%s", faults.errors.count ? faults.errors.items[0] : "");
    faults_free(&faults);
    Buf error = {0};
    ck_assert_msg(world_choose_start(game->world, &error), "%s", error.data);
    return game;
}

static void boot(Play *play, Game *game)
{
    play->game = game;
    store_listen(game->store, on_commit, play);
    clear_screens(play);
    store_begin(game->store);
    world_boot(game->world);
    store_commit(game->store);
}

Play *play_open(const char *folder)
{
    Play *play = mem_new(sizeof *play);
    play->settings = settings_new();
    boot(play, read_areas(play, folder));
    return play;
}

Play *play_new(const char *sections)
{
    return play_open(write_area(sections));
}

static void load_copy(Store *to, const Store *from, const Object *object, Object *holder)
{
    if (is_player(object))
        return;
    ARRAY(Slot) fields = {0};
    array_each (slot, &object->fields)
        if (object_saves(object, slot->field))
            array_push(&fields, (Slot){store_field(to, store_field_name(from, slot->field)),
                                       value_retain(slot->value)});
    Template *template = kind_template_or_stand_in(store_kind(to, object->template->schema->name),
                                                   template_key(object->template));
    Object *copy =
        store_load(to, object->id, template, holder, object->position, fields.items, fields.count);
    array_free(&fields);
    contents_each (inner, object)
        load_copy(to, from, inner, copy);
}

void play_restart(Play *play, const char *sections)
{
    Game *game = read_areas(play, write_area(sections));
    const Store *old = play->game->store;
    store_resume(game->store, store_state(old));
    store_begin(game->store);
    const Kind *kind;
    for (size_t i = 0; (kind = store_kind_at(old, i)); i++)
        array_each (template, &kind->templates)
            for (Object *root = (*template)->first_instance; root; root = root->next_instance)
                if (!root->holder)
                    load_copy(game->store, old, root, NULL);
    store_commit(game->store);
    array_each (seat, &play->seats)
        (*seat)->character = NULL;
    game_free(play->game);
    boot(play, game);
}

void play_free(Play *play)
{
    game_free(play->game);
    settings_free(play->settings);
    array_each (seat, &play->seats) {
        buf_free(&(*seat)->screen);
        free(*seat);
    }
    array_free(&play->seats);
    buf_free(&play->events);
    free(play);
}

void play_set(Play *play, const char *key, const char *value)
{
    Buf error = {0};
    ck_assert_msg(settings_set(play->settings, key, value, &error), "%s", error.data);
}

static Game *begin(Play *play)
{
    clear_screens(play);
    store_begin(play->game->store);
    return play->game;
}

Seat *play_join_as(Play *play, const char *name, Player player)
{
    Game *game = begin(play);
    Seat *seat = mem_new(sizeof *seat);
    array_push(&play->seats, seat);
    seat->play = play;
    seat->character = game_create_character(game, name, play->seats.count);
    seat->character->observer = seat;
    game_join(game, seat->character, player);
    store_commit(game->store);
    return seat;
}

Seat *play_join(Play *play, const char *name)
{
    return play_join_as(play, name, (Player){.role = ROLE_PLAYER});
}

void play_lose_link(Seat *seat)
{
    Game *game = begin(seat->play);
    game_lose_link(game, seat->character);
    store_commit(game->store);
}

void play_reconnect(Seat *seat)
{
    Game *game = begin(seat->play);
    Object *character = seat->character;
    game_join(
        game, character,
        (Player){(Role)object_int(character, F_RANK), .exempt = object_bool(character, F_EXEMPT)});
    store_commit(game->store);
}

void play_type(Seat *seat, const char *line)
{
    ck_assert_msg(seat->character, "\"%s\" was typed by someone who has left", line);
    clear_screens(seat->play);
    game_command(seat->play->game, seat->character, line);
}

void play_wait(Play *play, Millis time)
{
    clear_screens(play);
    for (; time > 0; time -= TICK_MILLIS) {
        store_advance(play->game->store);
        game_tick(play->game);
    }
}

const char *play_reply(const Seat *seat)
{
    return buf_text(&seat->screen);
}

const char *play_ask(Seat *seat, const char *line)
{
    play_type(seat, line);
    return play_reply(seat);
}

const char *play_ask_in_vain(Seat *seat, const char *line)
{
    play_type(seat, line);
    ck_assert_msg(seat->play->changes == 0, "\"%s\" changed the world: %s", line, play_reply(seat));
    array_each (other, &seat->play->seats)
        ck_assert_msg(*other == seat || !*play_reply(*other), "after \"%s\" another read: %s", line,
                      play_reply(*other));
    return play_reply(seat);
}

int64_t play_count(const Play *play, const char *key)
{
    const Template *template = kind_template(play->game->items, key);
    if (!template)
        template = kind_template(play->game->mobs, key);
    ck_assert_msg(template, "there is no item or mob %s", key);
    int64_t count = 0;
    for (const Object *thing = template->first_instance; thing; thing = thing->next_instance)
        count += object_count(thing);
    return count;
}
