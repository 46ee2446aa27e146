/* Races, spells, socials and the like are templates in area files. A base set ships in lib/base,
 * in areas whose ids begin with "loam-". A world adds its own, replaces one by using its id, or
 * drops a whole base section by listing it under its area's "replaces". */
#ifndef LOAM_GAME_CATALOG_H
#define LOAM_GAME_CATALOG_H

#include "loam/game.h"

/* Those of one kind that are in force. */
struct Catalog {
    const Kind *kind;
    uint64_t edition;
    ARRAY(Template *) all; /* By id. */
    Map by_id;
};

/* Lasts until any template changes. */
const Catalog *catalog_of(Game *game, const Kind *kind);
/* By its bare id; NULL if there is none. */
Template *catalog_find(Game *game, const Kind *kind, const char *id);
/* The one that a player means by its id, its name or their beginnings; or NULL. */
Template *catalog_match(Game *game, const Kind *kind, const char *phrase);
void catalogs_free(Game *game);

/* Whether it is an area of lib/base, or is in one. */
bool template_is_base(const Template *template);

#endif
