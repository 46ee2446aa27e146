#ifndef LOAM_GMCP_INTERNAL_H
#define LOAM_GMCP_INTERNAL_H

#include "loam/base/json.h"
#include "loam/game/body.h"
#include "loam/game/catalog.h"
#include "loam/game/combat.h"
#include "loam/game/comfort.h"
#include "loam/game/society.h"
#include "loam/gmcp.h"

/* What a client is kept up to date on, in the order that it is told. */
typedef enum {
    ROOM_INFO,
    ROOM_LISTS,
    CHAR_INFO,
    CHAR_STATUS,
    CHAR_VITALS,
    CHAR_STATS,
    CHAR_AFFECTS,
    CHAR_INVENTORY,
    CHAR_SKILLS,
    UL_INFO,
    UL_EQUIPMENT,
    UL_LANGUAGES,
    UL_CIRCLES,
    UL_PREPARED,
    UL_STYLE,
    UL_STYLES,
    UL_TIMERS,
    DISCORD_INFO,
    DISCORD_STATUS,
    TOPIC_COUNT
} TopicId;

/* Sets of topics. */
enum {
    ALL_TOPICS = (1U << TOPIC_COUNT) - 1,
    ON_PULSE = 1U << CHAR_VITALS | 1U << CHAR_STATS | 1U << UL_TIMERS,
    /* What is carried may give affects and light, and open gates. */
    ON_CARRYING = 1U << CHAR_INVENTORY | 1U << UL_EQUIPMENT | 1U << CHAR_AFFECTS | 1U << ROOM_INFO |
                  1U << ROOM_LISTS,
};

/* ---- Scenes: what a holder holds, as it was last told. All who watch a room share its scene, so
 * a change in a crowd is worked out once. ---- */

typedef struct {
    ObjectId id;
    Value name;
    uint64_t detail; /* A thing's count, or the hash of a player's full name. */
    unsigned attributes;
    Veil veil;
} Entry;

typedef ARRAY(Entry) Entries;

typedef struct {
    Entries now;
    Entries before;                    /* During a commit that has touched it. */
    size_t same_at_start, same_at_end; /* How many entries the two have in common there. */
} Roster;

typedef struct {
    const Object *holder;
    ObjectId id;
    size_t watchers;
    Roster players, things;
    unsigned services;
    bool lit;
    bool touched; /* By this commit. */
} Scene;

struct GmcpWatch {
    Gmcp *gmcp;
    GmcpClient *client;
    const Object *character;
    Scene *room, *carried;
    const Template *area;
    Vision vision;
    bool awake;
    Value equipment, affects;
    int64_t began;              /* In Unix seconds. */
    uint64_t told[TOPIC_COUNT]; /* The hash of each message as it was last sent. */
    /* During a commit: the topics that may have changed, and those to tell even if they have not.
     */
    unsigned due, forced;
    bool looks_again; /* Its vision may have changed. */
    Vision vision_before;
    bool awake_before;
};

typedef ARRAY(const Entry *) Shown;

struct Gmcp {
    Game *game;
    GmcpClientOf *client_of;
    GmcpSend *send;
    Map watches, scenes;                /* By the id of the character, and of the holder. */
    unsigned shown_in[GAME_FIELDS_END]; /* By a character's field: the topics that follow it. */
    bool seen_by_others[GAME_FIELDS_END];
    ARRAY(GmcpWatch *) owed;
    ARRAY(Scene *) touched;
    Buf json, text, markup; /* The message being written, and scratch space. */
    Shown shown[2];         /* Scratch space. */
};

/* It is made if nobody watches that holder yet. */
Scene *scene_watch(Gmcp *gmcp, const Object *holder);
/* Accepts NULL. */
void scene_leave(Gmcp *gmcp, Scene *scene);
/* Reads the holder again, and keeps what was there before until scene_settle. */
void scene_rescan(Gmcp *gmcp, Scene *scene);
void scene_settle(Scene *scene);
/* It borrows the name. */
Entry entry_of(Gmcp *gmcp, const Object *object);
void entry_add_attributes(Buf *out, const Entry *entry);

/* Who looks at a roster. */
typedef struct {
    Vision vision;
    ObjectId self; /* Left out. */
    bool all;      /* It finds everything, if only by touch. */
} Eyes;

static inline bool eyes_see(Eyes eyes, const Entry *entry)
{
    return eyes.all || (entry->id != eyes.self && vision_pierces(eyes.vision, entry->veil));
}

typedef struct {
    enum { UNCHANGED, ONE_ADDED, ONE_REMOVED, ONE_UPDATED, SEVERAL_CHANGED } kind;
    const Entry *entry;
} Delta;

/* What this commit has changed for one who looked with `before` and now looks with `now`. */
Delta roster_delta(Gmcp *gmcp, const Roster *roster, bool touched, Eyes before, Eyes now);

/* ---- Topics ---- */

/* A member that shows a field of the character. */
typedef struct {
    const char *key;
    FieldId field;
    FieldId otherwise; /* Shown where the field has no value. */
} Member;

/* Appends a message's members, or with `is_list` its items. */
typedef void Body(Gmcp *gmcp, const GmcpWatch *watch);
/* Sends what has changed or, if `whole`, all of it. */
typedef void Teller(Gmcp *gmcp, GmcpWatch *watch, bool whole);

/* Either one message, which is made of members and a body and is sent whole when it differs from
 * the last; or a teller of several. */
typedef struct {
    const char *name;
    const Member *members; /* They end with one that has no key. */
    Body *body;
    Teller *teller;
    FieldId follows[10]; /* The character's fields that it depends on, besides its members'. */
    bool is_list;
    bool counts_down; /* The same body is news again. */
} Topic;

extern const Topic gmcp_topics[TOPIC_COUNT];

/* Begins to follow a character, in place of any other. It has been told nothing yet. */
GmcpWatch *watch_open(Gmcp *gmcp, GmcpClient *client, const Object *character);
/* Tells it of the topics that are due. */
void watch_tell(GmcpWatch *watch);

/* The empty buffer for a body, and the call that sends it. */
Buf *message_begin(Gmcp *gmcp);
void message_send(Gmcp *gmcp, const GmcpClient *client, const char *name);
/* These append a builder's text without its markup: as a member, or as an item of a list. */
void message_add_plain(Gmcp *gmcp, const char *key, const char *markup);
void message_add_plain_item(Gmcp *gmcp, const char *markup);

Body room_add_info, character_add_stats, character_add_languages, character_add_circles,
    character_add_prepared, character_add_style, character_add_styles, character_add_timers,
    skills_add_groups, discord_add_status;
Teller lists_tell_room, lists_tell_inventory, gear_tell_equipment, gear_tell_affects,
    discord_tell_info;

/* The two requests that have a body, which may be NULL. */
void lists_answer_contents(Gmcp *gmcp, GmcpWatch *watch, const json_t *body);
void skills_answer(Gmcp *gmcp, GmcpWatch *watch, const json_t *body);
void talk_tell_hearers(Gmcp *gmcp, const ChangeSet *changes, const Event *talk);

#endif
