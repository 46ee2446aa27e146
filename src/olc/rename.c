/* What follows from a new id: things that were made under the old one, and absent characters. */
#include "internal.h"

enum { LONGEST_CHAIN = 100 };

/* An object never changes its template, so another takes its place. */
static void remake(Olc *olc, Object *old, Template *template)
{
    Store *store = olc->store;
    Object *made = store_create(store, template, old->holder);
    for (uint32_t i = 0; i < old->fields.count; i++)
        store_set(store, made, old->fields.items[i].field, old->fields.items[i].value);
    for (Object *held; (held = old->first);)
        if (is_player(held))
            world_put(olc->game->world, held, made);
        else
            store_move(store, held, made);
    store_destroy(store, old);
}

void renaming_follow(Olc *olc, const json_t *renaming)
{
    const char *kind_name, *from, *to;
    json_unpack((json_t *)renaming, "[sss]", &kind_name, &from, &to);
    Kind *kind = store_kind(olc->store, kind_name);
    Objects instances = {0};
    for (Object *old = kind_template_or_stand_in(kind, from)->first_instance; old;
         old = old->next_instance)
        array_push(&instances, old);
    objects_sort(&instances);
    array_each (old, &instances)
        remake(olc, *old, kind_template(kind, to));
    array_free(&instances);

    char *entry = mem_format("%s %s", kind_name, from);
    Value key = value_new_text(to);
    Value renames = value_with(object_get(workshop_of(olc), olc->field.renames), entry, key);
    store_set(olc->store, workshop_of(olc), olc->field.renames, renames);
    value_release(renames);
    value_release(key);
    free(entry);
}

/* NULL if it is gone for good. */
static Template *successor(Olc *olc, const Kind *kind, const char *key)
{
    Value renames = object_get(olc->workshop->first_instance, olc->field.renames);
    for (int i = 0; i < LONGEST_CHAIN && *key && !kind_template(kind, key); i++) {
        char *entry = mem_format("%s %s", kind->schema->name, key);
        key = value_as_text(value_member(renames, entry));
        free(entry);
    }
    return kind_template(kind, key);
}

void olc_prepare_character(Olc *olc, Object *character, Role role)
{
    World *world = olc->game->world;
    Objects orphans = {0};
    bool is_placed = character->holder;
    for (Object *thing = character; olc->workshop->first_instance && thing;
         thing = object_walk(thing, character))
        if (thing->template->missing)
            array_push(&orphans, thing);
    array_each (orphan, &orphans) {
        Template *template =
            successor(olc, (*orphan)->template->kind, template_key((*orphan)->template));
        if (template)
            remake(olc, *orphan, template);
    }
    array_free(&orphans);
    if (is_placed)
        return;
    const char *place = object_text(character, F_PLACE);
    const Template *room =
        olc->workshop->first_instance ? successor(olc, world->rooms, place) : NULL;
    if (room)
        store_set(olc->store, character, F_PLACE, room->key);
    const Template *area = area_of_key(world, object_text(character, F_PLACE));
    if (area && role == ROLE_PLAYER && value_as_bool(template_get(area, F_DRAFTED)))
        store_set(olc->store, character, F_PLACE, world->start_key);
}
