/* Who keeps a shop, and what a room offers. */
#include "body_parts.h"

static bool trades_in(const Template *shop, const Object *room)
{
    Value premises = template_get(shop, F_PREMISES);
    for (size_t i = 0; i < value_count(premises); i++)
        if (value_equal(value_member(value_at(premises, i), "room"), room->template->key))
            return true;
    return value_count(premises) == 0;
}

typedef struct {
    size_t count;
    Template *shops[];
} Kept;

/* Each step asks this of each mob, for GMCP. The answer lasts until any template changes. */
static const Kept *shops_of(Game *game, Template *mob)
{
    Bodies *body = game->body;
    if (body->shops_edition != store_edition(game->store)) {
        shops_forget(game);
        array_each (shop, &body->shops->templates) {
            Template *keeper = kind_template(game->mobs, template_text(*shop, F_KEEPER));
            if (!keeper || (*shop)->missing)
                continue;
            Kept *kept = map_get_id(&body->shops_by_keeper, (uintptr_t)keeper);
            size_t count = kept ? kept->count : 0;
            kept = mem_resize(kept, sizeof *kept + (count + 1) * sizeof(Template *));
            kept->shops[count] = *shop;
            kept->count = count + 1;
            map_put_id(&body->shops_by_keeper, (uintptr_t)keeper, kept);
        }
        body->shops_edition = store_edition(game->store);
    }
    return map_get_id(&body->shops_by_keeper, (uintptr_t)mob);
}

void shops_forget(Game *game)
{
    map_each (entry, &game->body->shops_by_keeper)
        free(entry->value);
    map_free(&game->body->shops_by_keeper);
}

Template *shop_kept_by(Game *game, const Object *mob)
{
    const Kept *kept = object_is(mob, &mob_schema) ? shops_of(game, mob->template) : NULL;
    for (size_t i = 0; kept && i < kept->count; i++)
        if (trades_in(kept->shops[i], mob->holder))
            return kept->shops[i];
    return NULL;
}

unsigned services_in(Game *game, const Object *room)
{
    unsigned services = object_bool(room, F_BANK) ? SERVICE_BANK : 0;
    contents_each (object, room) {
        if (is_player(object))
            continue;
        services |= object_bool(object, F_BANK) ? SERVICE_BANK : 0;
        if (!is_item(object))
            services |= (shop_kept_by(game, object) ? SERVICE_SHOP : 0) |
                        (value_count(object_get(object, F_TRAINS)) ? SERVICE_TRAINER : 0);
    }
    return services;
}
