/* Words one happening for each who witnesses it. */
#ifndef LOAM_WORLD_ACT_H
#define LOAM_WORLD_ACT_H

#include "loam/world.h"

typedef enum { TO_ALL, TO_ACTOR, TO_BOTH /* The actor and the target. */, TO_OTHERS } Audience;

/* The format is ours, never a player's or a builder's. Its first letter is made a capital.
 *
 *     $actor $target     a name; "you" for that reader, and "someone" for one who cannot see it
 *     $their             the actor's "his" or "her", or "your"
 *     $thing             a name, with `count` if that is above 1
 *     $(give) $(are|is)  a verb whose subject is the actor
 *     $text              `text`, exactly as it is
 *     $markup            `markup`, a builder's text, in its colours
 */
typedef struct {
    const char *format;
    const char *to_target; /* A format for the target alone. May be NULL. */
    Object *actor, *thing, *target;
    Object *room; /* Where it is seen. NULL means where the actor is. */
    int64_t count;
    const char *text, *markup;
    Audience audience;
} Act;

/* What a reader misses of an act. */
enum { MISSES_ACTOR = 1, MISSES_THING = 2, MISSES_TARGET = 4, MISSES_ALL = 8 };

struct Senses {
    void *context;
    /* `notes` is 0 for an act's first reader, and keeps what holds for all who are in its room. */
    unsigned (*missed)(void *context, const Act *act, const Object *reader, unsigned *notes);
    const char *(*possessive)(const Object *who);
};

void world_act(World *world, const Act *act);
#define act(world, ...) world_act(world, &(Act){.format = __VA_ARGS__})

/* For an audience of your own choosing: call it for each in turn, with `worded` false at first
 * and no other message in between. Each gets all of it, with every name. */
void act_tell_bystander(World *world, const Act *act, Object *reader, bool *worded);

/* Appends an object's name in its colours, with the count if that is above 1. */
void act_add_name(Buf *out, const Object *object, int64_t count);

#endif
