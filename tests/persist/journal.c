/* What is written to the journal, and what is made of one that is cut or damaged. */
#include "saved.h"

#include <unistd.h>

enum { HEADER = 40, SECTOR = 512, MOST_FRAMES = 40 };

/* A crashed game in which frame N, from 1, sets the weight of two items to N + 1. */
typedef struct {
    const char *folder;
    Buf database, journal;
    size_t ends[MOST_FRAMES + 1]; /* Of the header, and then of each frame. */
} Crash;

static Crash crash_after(int frames, bool synced)
{
    Game *game = game_open(test_path("data"));
    ObjectId hall = game_add(game, "t:hall", NULL)->id;
    for (int i = 0; i < 2; i++)
        game_add(game, "t:coin", store_object(game->store, hall));
    game = game_reopen(game);
    Crash crash = {.ends = {HEADER}};
    for (int frame = 1; frame <= frames; frame++) {
        store_begin(game->store);
        contents_each (coin, store_object(game->store, hall))
            store_set_int(game->store, coin, F_WEIGHT, frame + 1);
        store_commit(game->store);
        persist_flush(game->persist, game->now);
        if (synced)
            game_sync(game);
        crash.ends[frame] = HEADER + (size_t)persist_stats(game->persist, game->now).journal_bytes;
    }
    crash.folder = game_crash_copy(game);
    game_close(game);
    crash.database = read_bytes(test_format("%s/loam.db", crash.folder));
    crash.journal = read_bytes(segment_path(crash.folder, 1));
    ck_assert_uint_eq(crash.journal.length, crash.ends[frames]);
    take_log();
    return crash;
}

static void put_back(const Crash *crash, size_t journal_length)
{
    write_bytes(test_format("%s/loam.db", crash->folder), crash->database.data,
                crash->database.length);
    write_bytes(segment_path(crash->folder, 1), crash->journal.data, journal_length);
}

static void assert_recovers(const Crash *crash, int frames)
{
    Game *game = game_open(crash->folder);
    ck_assert_int_eq(object_int(store_object(game->store, 2), F_WEIGHT), frames + 1);
    ck_assert_int_eq(object_int(store_object(game->store, 3), F_WEIGHT), frames + 1);
    game_close(game);
}

static void assert_same_bytes(const char *path, const Buf *expected)
{
    Buf bytes = read_bytes(path);
    ck_assert_uint_eq(bytes.length, expected->length);
    ck_assert_mem_eq(bytes.data, expected->data, bytes.length);
}

static int whole_frames(const Crash *crash, size_t length)
{
    int frames = 0;
    while (frames < MOST_FRAMES && crash->ends[frames + 1] && crash->ends[frames + 1] <= length)
        frames++;
    return frames;
}

TEST(a_journal_cut_at_any_byte_gives_its_whole_frames)
{
    Crash crash = crash_after(3, true);
    for (size_t length = 0; length <= crash.journal.length; length++) {
        put_back(&crash, length);
        int frames = whole_frames(&crash, length);
        assert_recovers(&crash, frames);
        bool torn = length != 0 && length != crash.ends[frames];
        ck_assert_int_eq(count_of(take_log(), "torn write"), torn);
    }
}

TEST(a_flipped_byte_is_a_torn_write_in_the_last_frame_and_is_refused_before_it)
{
    Crash crash = crash_after(3, false);
    const char *segment = segment_path(crash.folder, 1);
    for (size_t at = 0; at < crash.journal.length; at++) {
        crash.journal.data[at] ^= (char)(1 << at % 8);
        put_back(&crash, crash.journal.length);
        if (at > 8 && at < 16) {
            assert_has(game_refusal(crash.folder), "newer version");
        } else if (at < HEADER) {
            assert_recovers(&crash, 3);
        } else if (at >= crash.ends[2]) {
            assert_recovers(&crash, 2);
        } else {
            assert_has(game_refusal(crash.folder),
                       test_format("%s: the journal is damaged at byte %zu:", segment,
                                   crash.ends[whole_frames(&crash, at)]));
            assert_same_bytes(segment, &crash.journal);
            assert_same_bytes(test_format("%s/loam.db", crash.folder), &crash.database);
        }
        crash.journal.data[at] ^= (char)(1 << at % 8);
    }
}

TEST(the_command_in_the_refusal_is_a_way_out)
{
    Crash crash = crash_after(6, true);
    crash.journal.data[crash.ends[4] + 70] ^= 1;
    put_back(&crash, crash.journal.length);
    char *command = test_keep(mem_copy_text(strchr(game_refusal(crash.folder), '`') + 1));
    *strchr(command, '`') = '\0';
    const char *words[5] = {0};
    for (size_t i = 0; i < 4; i++)
        words[i] = strsep(&command, " ");
    int status;
    ck_assert_str_eq(run_program(words, &status), "");
    ck_assert_int_eq(game_fold(crash.folder), 4);
    assert_recovers(&crash, 4);
}

TEST(a_zeroed_sector_among_unsynced_frames_is_a_power_cut)
{
    Crash crash = crash_after(MOST_FRAMES, false);
    Buf whole = read_bytes(segment_path(crash.folder, 1));
    for (size_t sector = 0; sector < 4; sector++) {
        memset(crash.journal.data + sector * SECTOR, 0, SECTOR);
        put_back(&crash, crash.journal.length);
        assert_recovers(&crash, whole_frames(&crash, sector * SECTOR));
        assert_has(take_log(), "a power cut left a hole");
        memcpy(crash.journal.data, whole.data, whole.length);
    }
    /* An earlier state of a sector ends after a frame. */
    memset(crash.journal.data + crash.ends[2], 0, SECTOR - crash.ends[2]);
    put_back(&crash, crash.journal.length);
    assert_recovers(&crash, 2);

    /* As if the deletion of that segment had been lost in turn. */
    write_bytes(segment_path(crash.folder, 1), whole.data, whole.length);
    assert_recovers(&crash, 2);
}

TEST(a_zeroed_sector_that_had_been_synced_is_damage)
{
    Crash crash = crash_after(20, true);
    memset(crash.journal.data + SECTOR, 0, SECTOR);
    put_back(&crash, crash.journal.length);
    assert_has(game_refusal(crash.folder), "damaged at byte");
}

/* Writes the frames after `from`, up to `to`, as a segment. */
static void write_segment(const Crash *crash, int number, int from, int to)
{
    Buf bytes = {0};
    buf_add_bytes(&bytes, crash->journal.data, HEADER);
    buf_add_bytes(&bytes, crash->journal.data + crash->ends[from],
                  crash->ends[to] - crash->ends[from]);
    write_bytes(segment_path(crash->folder, number), bytes.data, bytes.length);
    buf_free(&bytes);
}

TEST(repeated_frames_are_folded_once)
{
    Crash crash = crash_after(6, true);
    write_segment(&crash, 1, 0, 4);
    write_segment(&crash, 2, 2, 6);
    ck_assert_int_eq(game_fold(crash.folder), 6);
    ck_assert_uint_eq(segment_count(crash.folder), 0);
    /* As after a crash between a fold and its deletions. */
    write_segment(&crash, 1, 0, 4);
    ck_assert_int_eq(game_fold(crash.folder), 0);
    assert_recovers(&crash, 6);
}

TEST(a_segment_may_lose_its_end_to_a_power_cut)
{
    Crash crash = crash_after(30, false);
    write_segment(&crash, 1, 0, 2);
    write_segment(&crash, 2, 4, 6);
    assert_recovers(&crash, 2);

    /* A sync failed and lost frames; then the power went while they were being copied. */
    memset(crash.journal.data + crash.ends[2], 0, crash.ends[25] - crash.ends[2]);
    put_back(&crash, crash.journal.length);
    write_segment(&crash, 2, 0, 2);
    assert_recovers(&crash, 2);
}

TEST(a_missing_segment_is_damage)
{
    Crash crash = crash_after(6, true);
    write_segment(&crash, 1, 0, 2);
    write_segment(&crash, 3, 4, 6);
    assert_has(game_refusal(crash.folder), "00000003.log: the journal is damaged at byte 0");
    unlink(segment_path(crash.folder, 1));
    assert_has(game_refusal(crash.folder), "00000003.log: the journal is damaged at byte 40");
}

TEST(a_journal_belongs_to_one_database)
{
    Crash crash = crash_after(1, true);
    const char *other = test_path("other");
    game_close(game_open(other));
    write_bytes(segment_path(other, 1), crash.journal.data, crash.journal.length);
    assert_has(game_refusal(other), "the journal of another database");
    assert_same_bytes(segment_path(other, 1), &crash.journal);

    const char *database = test_format("%s/loam.db", crash.folder);
    unlink(database);
    assert_has(game_refusal(crash.folder), "loam.db is missing");
    ck_assert_int_ne(access(database, F_OK), 0);
}

TEST(other_files_in_the_journal_folder_are_left_alone)
{
    Crash crash = crash_after(2, true);
    const char *notes = test_format("%s/journal/00000001 copy.log", crash.folder);
    write_bytes(notes, "mine", 4);
    assert_recovers(&crash, 2);
    ck_assert_str_eq(test_read(notes), "mine");
}

TEST(what_is_not_saved_writes_nothing)
{
    Game *game = game_open(test_path("data"));
    Object *hall = game_add(game, "t:hall", NULL);
    Object *ana = game_add_record(game, "character", "Ana", 0);
    ObjectId id = ana->id;
    game_add(game, "t:coin", ana);
    int64_t before = persist_stats(game->persist, game->now).journal_bytes;

    game_set_text(game, ana, F_MOOD, "a secret");
    game_move(game, ana, hall);
    game_unload(game, ana);
    ana = game_fetch(game, id);
    store_begin(game->store);
    store_destroy(game->store, game_create(game, "t:coin", ana));
    store_commit(game->store);
    store_begin(game->store);
    store_set_int(game->store, ana, F_GOLD, 5);
    store_rollback(game->store);
    store_advance(game->store);
    game_sync(game);

    ck_assert_int_eq(persist_stats(game->persist, game->now).journal_bytes, before);
    ck_assert_uint_eq(read_bytes(segment_path(game->folder, 1)).length, HEADER + (size_t)before);
    ck_assert_str_eq(object_text(ana, F_MOOD), "");
    game_close(game);
}

TEST(the_clock_the_ids_and_the_random_source_go_on)
{
    Game *game = game_open(test_path("data"));
    store_advance(game->store);
    store_begin(game->store);
    store_random(game->store, 1, 6);
    Object *hall = game_create(game, "t:hall", NULL);
    store_commit(game->store);
    game_destroy(game, hall);
    take_log();
    StoreState before = store_state(game->store);
    Game *recovered = game_open(game_crash_copy(game));
    StoreState after = store_state(recovered->store);
    ck_assert_mem_eq(&after, &before, sizeof before);
    game_close(recovered);

    store_advance(game->store);
    game = game_reopen(game);
    ck_assert_int_eq(store_tick(game->store), 2);
    game_close(game);
}
