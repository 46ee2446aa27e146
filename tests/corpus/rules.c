/* The rule reader on the specification's worlds, as they are and damaged. */
#include "test.h"

#include "loam/base/log.h"
#include "loam/base/random.h"
#include "loam/rules/realm.h"

static const char *const worlds[] = {"yard", "meadow", "den"};

static const char *read_corpus(const char *world, const char *suffix)
{
    ck_assert_msg(getenv("LOAM_CORPUS"), "run this with `make test-corpus`");
    return test_read(test_format("%s/%s/%s%s", getenv("LOAM_CORPUS"), world, world, suffix));
}

static Realm *read_world(const char *world, const char *text, const Settings *settings,
                         Faults *faults)
{
    test_write(test_format("%s.tmx", world), read_corpus(world, ".tmx"));
    return realm_read(test_write("world.q", text), settings, 1, faults);
}

TEST(the_three_worlds_compile_with_no_warning)
{
    Settings *settings = settings_new();
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        Faults faults = {0};
        Realm *realm =
            read_world(worlds[i], read_corpus(worlds[i], ".server.q"), settings, &faults);
        ck_assert(realm && faults.warnings.count == 0);
        Buf listing = {0};
        realm_add_bytecode(&listing, realm, false);
        assert_has(listing.data, "q:require condition=\"{walkable(ahead(me, dir))}\"\n");
        buf_free(&listing);
        realm_free(realm);
    }
    settings_free(settings);
}

/* One attribute's value is emptied, loses a character, or becomes that of another; or the
 * attribute goes. */
static void damage(Buf *text, Random *random)
{
    const char *spots[2];
    ck_assert_ptr_nonnull(text->data);
    for (int i = 0; i < 2; i++)
        for (spots[i] = NULL; !spots[i];)
            spots[i] = strstr(text->data + random_between(random, 0, (int64_t)text->length), "=\"");
    const char *start = spots[0] + 2, *end = start + strcspn(start, "\"");
    int64_t way = random_between(random, 0, 5);
    if (way == 0) {
        start = memrchr(text->data, ' ', (size_t)(start - text->data));
        end++;
    } else if (way == 1 && start < end) {
        start += random_between(random, 0, end - start - 1);
        end = start + 1;
    }
    Buf damaged = {0};
    buf_format(&damaged, "%.*s%.*s%s", (int)(start - text->data), text->data,
               way > 2 ? (int)strcspn(spots[1] + 2, "\"") : 0, spots[1] + 2, end);
    buf_free(text);
    *text = damaged;
}

static void play(Realm *realm, Random *random)
{
    static const char *const words[] = {"north", "square", "cheese", "rats", "hero:ana", "rat-2"};
    store_begin(realm->store);
    realm_boot(realm);
    Object *hero = store_create(realm->store, realm->hero, NULL);
    store_set_text(realm->store, hero, F_NAME, "Ana");
    store_commit(realm->store);
    realm_join(realm, hero, "ana", "Ana");
    array_each (command, &realm->commands) {
        Value args = NULL_VALUE;
        array_each (param, &command->params) {
            int64_t choice = random_between(random, 0, COUNT_OF(words));
            Value word = choice ? value_new_text(words[choice - 1]) : value_int(2);
            Value more = value_with(args, *param, word);
            value_release(word);
            value_release(args);
            args = more;
        }
        Buf reason = {0};
        realm_command(realm, hero, command->name, args, &reason);
        buf_free(&reason);
        value_release(args);
        store_advance(realm->store);
        world_tick(realm->world);
        realm_tick(realm);
    }
    realm_leave(realm, hero);
}

TEST(a_damaged_world_is_refused_with_a_line_or_plays_without_harm)
{
    enum { ROUNDS = 450 };
    Settings *settings = settings_new();
    Random random = {.state = 3};
    int played = 0;
    log_set_level(LOG_ERROR);
    for (size_t round = 0; round < ROUNDS; round++) {
        const char *world = worlds[round % COUNT_OF(worlds)];
        Buf text = {0};
        Faults faults = {0};
        buf_add(&text, read_corpus(world, ".server.q"));
        damage(&text, &random);
        Realm *realm = read_world(world, text.data, settings, &faults);
        ck_assert_int_eq(realm == NULL, faults.errors.count > 0);
        array_each (error, &faults.errors)
            ck_assert_msg(strtol(strstr(*error, "world.q:") + strlen("world.q:"), NULL, 10) > 0,
                          "%s", *error);
        if (realm) {
            play(realm, &random);
            realm_free(realm);
            played++;
        }
        faults_free(&faults);
        buf_free(&text);
    }
    ck_assert(played > ROUNDS / 10 && played < ROUNDS - ROUNDS / 10);
    settings_free(settings);
}
