/* CircleMUD 3 and its descendant tbaMUD: a folder for each kind of record, each with an index. */
#ifndef LOAM_IMPORT_CIRCLE_H
#define LOAM_IMPORT_CIRCLE_H

#include "parts.h"

#include <inttypes.h>

enum { CIRCLE_FLAG_WORDS = 4 };

typedef struct {
    DraftArea *area;
    size_t order;        /* In the index. */
    int64_t bottom, top; /* The numbers of its records. */
} CircleZone;

typedef struct {
    Lexer lexer;

    ARRAY(CircleZone) zones; /* By `top`, once they are all read. */
    bool has_new_shops;      /* The file being read has lists that end with -1. */
} Circle;

/* ---- Each reads the record whose header was just read. False if nothing came of it. ---- */

bool circle_read_zone(Circle *circle);
bool circle_read_room(Circle *circle);
bool circle_read_item(Circle *circle);
bool circle_read_mob(Circle *circle);
bool circle_read_shop(Circle *circle);
bool circle_read_trigger(Circle *circle);

/* ---- circle_zone.c ---- */

/* Once zones are read. */
void circle_order_zones(Circle *circle);
/* The zone that a number lies in, or else the next. */
const CircleZone *circle_zone_of(const Circle *circle, int64_t number);

/* ---- circle_home.c ---- */

/* Once the world is read: its help, its start and its special procedures, which lie beside it. */
void circle_read_home(Circle *circle);

#endif
