/* What people do together in the text game: talk, languages, blocks, gates, deeds, quests, parties,
 * trades and boards. Whatever changes the store needs an open transaction. */
#ifndef LOAM_GAME_SOCIETY_H
#define LOAM_GAME_SOCIETY_H

#include "loam/game.h"

enum {
    /* Characters */
    F_LANGUAGE = SOCIETY_FIELDS,
    F_LANGUAGES,
    F_STUDIES,
    F_DEEDS,
    F_ACHIEVEMENTS,
    F_QUEST_LOG,
    F_QUESTS_DONE,
    F_BLOCKS,
    F_RECENT_TALK,
    F_AWAY,
    F_LEADER,
    F_FOLLOWERS,
    F_DRAFT,
    F_BOARDS_READ,
    F_LETTERS_READ,
    F_TRADE_HOLD,
    /* Mobs and items */
    F_TEACHES_LANGUAGES,
    F_BOARD,
    /* Languages, socials, channels, achievements and boards */
    F_UNIVERSAL,
    F_SYLLABLES,
    F_TUITION,
    F_ALONE,
    F_AT_OTHER,
    F_AT_SELF,
    F_TINT,
    F_HEARD_BY,
    F_WRITTEN_BY,
    F_SECRET,
    F_LAST_POST,
    /* Letters and posts */
    F_RECIPIENT,
    F_SHELF,
    F_AUTHOR,
    F_SUBJECT,
    F_BODY,
    F_WRITTEN_AT,
    SOCIETY_FIELDS_END
};

_Static_assert((int)SOCIETY_FIELDS_END <= COMFORT_FIELDS, "the next part's fields must move up");

enum {
    EVENT_TALK = SOCIETY_EVENTS, /* News. See talk_heard. */
    EVENT_INQUIRY,               /* News. See inquiry_answer. */
    /* Only after-hooks hear these. */
    EVENT_DEED,        /* `detail` is its name. */
    EVENT_QUEST_TAKEN, /* `detail` is its key, and `target` its giver if it has one. */
    EVENT_QUEST_DONE,
};

// clang-format off
#define SOCIETY_RACE_FIELDS                                                                        \
    {F_LANGUAGES, "languages", FIELD_WORDS,                                                        \
     .help = "The languages that it knows, besides those that are universal."}

#define SOCIETY_ITEM_FIELDS                                                                        \
    {F_DEED, "deed", FIELD_WORD, .help = "The deed of first picking one up."},                     \
    {F_BOARD, "board", FIELD_WORD, .help = "The id of a board, which can be used where it lies."}

#define SOCIETY_MOB_FIELDS                                                                         \
    {F_DEED, "deed", FIELD_WORD, .help = "The deed of killing one."},                              \
    {F_LANGUAGE, "language", FIELD_WORD, .help = "What it speaks. Without one, all understand it."},\
    {F_TEACHES_LANGUAGES, "teaches_languages", FIELD_WORDS,                                        \
     .help = "The languages that players can study with it."},                                     \
    {F_LEADER, "leader", FIELD_ANY, FIELD_STATE | FIELD_UNSAVED, .help = "Whom it follows."},      \
    {F_FOLLOWERS, "followers", FIELD_ANY, FIELD_STATE | FIELD_UNSAVED, .help = "Who follow it."}

#define SOCIETY_CHARACTER_FIELDS                                                                   \
    {F_LANGUAGE, "language", FIELD_WORD, .help = "What it speaks, if not the universal language."},\
    {F_LANGUAGES, "languages", FIELD_WORDS, .help = "Those that it has learnt."},                  \
    {F_STUDIES, "studies", FIELD_ANY, .help = "How many lessons it has had, by language."},        \
    {F_DEEDS, "deeds", FIELD_ANY, .help = "How often it has done each deed."},                     \
    {F_ACHIEVEMENTS, "achievements", FIELD_WORDS, .help = "Those that it has earned."},            \
    {F_QUEST_LOG, "quest_log", FIELD_ANY, .help = "Its progress, by quest and goal."},             \
    {F_QUESTS_DONE, "quests_done", FIELD_ANY, .help = "When it last finished each quest."},        \
    {F_BOARDS_READ, "boards_read", FIELD_ANY, .help = "The last post that it read, by board."},    \
    {F_LETTERS_READ, "letters_read", FIELD_ANY, .help = "The ids of the letters it has read."},    \
    {F_TRADE_HOLD, "trade_hold", FIELD_ANY, FIELD_UNSAVED, .help = "When it may accept again."},   \
    {F_DRAFT, "writing", FIELD_ANY, .help = "The letter or post that it is writing."},             \
    {F_BLOCKS, "blocks", FIELD_ANY, FIELD_UNSAVED, .help = "A copy of its account's blocks."},     \
    {F_RECENT_TALK, "recent_talk", FIELD_ANY, FIELD_UNSAVED, .help = "Its last tells."},           \
    {F_AWAY, "away", FIELD_TEXT, FIELD_UNSAVED, .help = "Why it is away from the keyboard."},      \
    {F_LEADER, "leader", FIELD_ANY, FIELD_UNSAVED, .help = "The id of whom it follows."},          \
    {F_FOLLOWERS, "followers", FIELD_ANY, FIELD_UNSAVED, .help = "The ids of who follow it."}
// clang-format on

/* For game_new, once the game's own kinds are defined, and for game_free. */
void society_open(Game *game);
void society_close(Game *game);
/* After the commands whose abbreviations they must not take. */
void society_add_commands(Game *game);
/* For game_join once the place is shown, game_lose_link, and game_leave before all else. */
void society_join(Game *game, Object *character);
void society_lose_link(Game *game, Object *character);
void society_leave(Game *game, Object *character);

/* ---- Talk ---- */

/* An EVENT_TALK. Each of the messages has one hearer, and the words as that hearer got them. The
 * speaker's own is among them, and nobody who blocks the speaker or the channel is. */
typedef struct {
    const char *channel; /* "say", "tell", "whisper", "shout", "emote", "party", or a channel. */
    const char *talker;  /* Markup. */
    const Message *messages;
    size_t count;
} Heard;

Heard talk_heard(const ChangeSet *changes, const Event *talk);

/* A mob or a character speaks or acts where it is. The words are plain text. No limit applies, and
 * no hook hears of it. */
void talk_say(Game *game, Object *speaker, const char *words);
void talk_emote(Game *game, Object *actor, const char *action);
void talk_tell(Game *game, Object *speaker, Object *hearer, const char *words);

/* Whether the hearer's account ignores the other's. Either may be a mob. */
bool blocks_person(const Object *hearer, const Object *other);

/* ---- Languages. They change with F_LANGUAGE, F_LANGUAGES and F_RACE. ---- */

/* Its id: "common". "" in a world that has no languages. */
const char *language_spoken(Game *game, const Object *speaker);
/* A list of ids. */
Value language_new_known(Game *game, const Object *character);

/* ---- Gates and windows. Mobs and staff pass every gate. ---- */

/* Takes the `gates` of a room, an exit, a detail or a quest. Null admits all. */
bool gates_admit(const Object *who, Value gates);
/* As exit_is_obvious, but a gate hides it only from those who fail. */
bool exit_is_obvious_to(const Exit *exit, const Object *viewer);
/* Whether a gate hides it from this one, who must then not find it even by name. */
bool exit_is_veiled_to(const Exit *exit, const Object *viewer);
/* Whether a window or a gate stops it; if so, appends the refusal. It does not mind doors. */
bool exit_bars(Store *store, const Exit *exit, const Object *mover, Buf *why);
/* Appends the room's name and who is in it, as seen through a window that is not shuttered. */
void window_add_view(Buf *out, Game *game, const Exit *window, const Object *viewer);

/* ---- Deeds. A deed is a word, with a count for each character. ---- */

/* Counts it once more, which may earn achievements and advance quests. It ignores a mob, and "". */
void deed_note(Game *game, Object *character, const char *deed);
/* The same, but only if it has not been done before: for a detail that has just been read. */
void deed_note_first(Game *game, Object *character, const char *deed);

static inline int64_t deed_count(const Object *character, const char *deed)
{
    return value_as_int(value_member(object_get(character, F_DEEDS), deed));
}

/* ---- Quests. Each call tells the player, or appends to `why`; roll back after a refusal. ---- */

typedef enum {
    QUEST_UNTAKEN, /* Or finished, and ready to be taken again. */
    QUEST_UNDER_WAY,
    QUEST_READY, /* Its goals are met. */
    QUEST_FINISHED
} QuestState;

QuestState quest_state(const Game *game, const Object *player, const Template *quest);
/* Neither minds the quest's level, gates or giver. Finishing needs its goals to be met. */
bool quest_start(Game *game, Object *player, Template *quest, Buf *why);
bool quest_finish(Game *game, Object *player, Template *quest, Buf *why);

/* ---- Inquiries: how a command learns what is on the disk. ---- */

/* An EVENT_INQUIRY's detail is {line, round, questions}, and its actor is who asks. The server adds
 * `answers`, by the same keys as the questions, and gives all that back as an input:
 *
 *     person   a character's name     {id, account, name}, or null
 *     shelf    an owner's id          the {id, name} of each of its records, oldest first
 *     box      the asker's id         the same
 *     papers   a list of records' ids each one's fields by name, or null
 *
 * In round 0 nobody waits for the answer, and an empty box needs none. */
void inquiry_answer(Game *game, Object *asker, Value facts);

/* Their objects are in the store only for a moment, and are no part of the world. */
extern const Schema letter_schema, post_schema;

/* ---- Parties ---- */

bool party_is_shared(const Object *one, const Object *other);
/* Appends who share what it earns: itself, then those of its party who are with it. */
void party_find_present(Game *game, Object *earner, Objects *present);
/* One's part of a kill's experience. The parts follow their levels, and each companion adds a
 * tenth to the whole. */
int64_t party_share(const Objects *present, const Object *member, int64_t experience);

#endif
