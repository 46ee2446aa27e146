/* What the files behind society.h share. */
#ifndef LOAM_GAME_SOCIETY_PARTS_H
#define LOAM_GAME_SOCIETY_PARTS_H

#include "find.h"
#include "keep.h"

#include "loam/game/body.h"
#include "loam/game/catalog.h"
#include "loam/game/comfort.h"
#include "loam/game/society.h"
#include "loam/world/move.h"
#include "loam/world/quest.h"
#include "loam/world/social.h"

/* Longer than any name of a player, a channel or a board. */
enum { WORD_SIZE = 72 };

struct Society {
    Kind *languages, *socials, *channels, *achievements, *boards;
    Template *blocks, *history, *postings, *letter, *post;
    Objects hearers; /* Scratch space. */
    Map givers;      /* The mobs' templates that quests name, by address, as of an edition. */
    uint64_t givers_edition;
    const Object *asker; /* Whose inquiry is being answered, and with what. */
    Value facts;
};

extern const Schema language_schema, social_schema, channel_schema, achievement_schema,
    board_schema, blocks_schema, history_schema, postings_schema;

static inline const char *member_text(Value record, const char *key)
{
    return value_as_text(value_member(record, key));
}

static inline int64_t member_int(Value record, const char *key)
{
    return value_as_int(value_member(record, key));
}

/* ---- Talk ---- */

typedef struct {
    const char *channel;
    Act act;       /* Its actor, or else its thing, is the speaker. Its text is the words. */
    bool spoken;   /* It is in the speaker's language, and $markup is " in Elvish" or nothing. */
    bool personal; /* Its format is a social's. */
} Talk;

/* To the speaker, the target and the audience, less all who block it. */
void talk_send(Game *game, const Talk *talk, const Objects *audience);
/* The players who are awake where it is. The list lasts until the next is asked for. */
const Objects *players_with(Game *game, Object *who);
/* The same for all in the game who pass a test, which may be NULL. */
const Objects *players_anywhere(Game *game, bool (*passes)(const Object *, const void *),
                                const void *context);
bool are_together(Object *one, Object *other);

enum { SPEAKER_UNSEEN = 1, TARGET_UNSEEN = 2 };

/* Appends what `act` takes, given a format that may be a social's. The reader may be NULL. */
void talk_add_format(Buf *out, const Act *act, const Object *reader, unsigned unseen);
/* The first $ in a social's text that means nothing, or NULL. */
const char *talk_format_fault(const char *format, bool has_target);

/* ---- Manners: what every command that reaches another player asks first. ---- */

typedef enum { LIMIT_TALK, LIMIT_SHOUTS, LIMIT_CHANNELS, LIMIT_MAIL } TalkLimit;

/* Refuses one who is muted. */
Outcome check_voice(Call *call);
/* The same, and counts it against a limit. */
Outcome spend_voice(Call *call, TalkLimit limit);
/* Refuses if these blocks, which are those of the one named, stop the actor or the class. */
Outcome check_blocks(Call *call, Value blocks, const char *name, const char *class);
/* The same for one who is in the game. */
Outcome check_welcome(Call *call, const Object *other, const char *class);
/* In the game and known to the actor, by its whole name. If not, NULL, and a refusal is worded. */
Object *player_named(Call *call, const char *name);
/* Likewise, another who is here, by any words for it. */
Object *other_here(Call *call, const char *phrase);
/* If `*args` begins with a word of one of the entries, which have spaces between their words and
 * end with NULL, moves past it and returns that entry's index. Otherwise -1. */
int take_verb(const char **args, const char *const *verbs);

/* For F_HEARD_BY or F_WRITTEN_BY of a channel or a board. */
bool has_role_for(const Object *who, const Template *place, FieldId role);

/* Adds a line to an object's F_RECENT_TALK. `to` may be NULL. */
void history_keep(Game *game, Object *keeper, const Object *speaker, const Object *to,
                  const char *words);
/* Appends its lines, less those of people whom the reader blocks. */
void history_add(Buf *out, Game *game, const Object *keeper, const Object *reader);
/* Appends "3 minutes ago". */
void add_age(Buf *out, Millis age);

/* ---- Blocks ---- */

bool blocks_class(Value blocks, const char *class);
bool blocks_account(Value blocks, int64_t account);
Value blocks_of_account(Game *game, int64_t account);
/* Sets a member of "people" or "off" for all of the character's account. Null removes it. */
void blocks_set(Game *game, const Object *character, const char *part, const char *key,
                Value value);

/* ---- Languages ---- */

/* NULL if all understand it. */
const Template *language_in_use(Game *game, const Object *speaker);
bool language_is_known(Game *game, const Object *hearer, const Template *language);
/* A word always comes out the same, and only punctuation is left as it was. */
void language_add_garbled(Buf *out, const Template *language, const char *words);

/* ---- Gates and deeds ---- */

/* The first that it fails, staff or not; null if there is none. */
Value gate_failed(const Object *who, Value gates);
/* Appends the gate's own refusal, or "You must be level 5 or higher." */
void gate_add_refusal(Buf *out, Store *store, const Object *who, Value gate);
bool gate_hides_from(const Object *who, Value gate);

/* Gives what it has newly earned. */
void achievements_review(Game *game, Object *character);

/* ---- Quests ---- */

/* The caller frees them. None if they cannot be read. */
Goals quest_goals(const Template *quest);
int64_t goal_progress(const Game *game, const Object *player, const Template *quest,
                      const Goal *goal);
/* Appends "Kill a rat: 1 of 3". */
void goal_add_progress(Buf *out, Game *game, const Object *player, const Template *quest,
                       const Goal *goal);
void quests_count_kill(Game *game, Object *player, const Object *mob);
/* Says who, where it has just come, has a quest for it or awaits one. */
void quests_hint(Game *game, Object *player);

/* Of a quest or an achievement. Appends "60 gold, a sword", or nothing. */
void reward_add_words(Buf *out, Game *game, const Template *giver);
bool reward_give(Game *game, Object *player, const Template *giver, Buf *why);

/* ---- What society.c passes on ---- */

extern const Command more_talk_commands[], channel_commands[], ignore_commands[], social_commands[],
    language_commands[], follow_commands[], party_commands[], trade_commands[], quest_commands[],
    achievement_commands[], mail_commands[], board_commands[];

LineHook channel_on_word, social_on_word, social_on_unknown;
Outcome draft_take_line(Call *call, const char *line);
void talk_end_absence(Call *call);
void follow_after_step(Game *game, const Event *step);
void draft_remind(Game *game, Object *character);
void boards_hint(Game *game, Object *character);
/* It is about to leave its party. */
void party_tell_leaving(Game *game, Object *member);

/* Each ends all that it has with others, or only what its blocks now forbid. */
void follow_drop(Game *game, Object *who, bool only_blocked);
void trades_drop(Game *game, Object *who, bool only_blocked);
/* Both of those, after its blocks have changed. */
void society_shun(Game *game, Object *character);

#endif
