/* Who may change what, and the wall around a draft. */
#include "internal.h"

#include "loam/game/catalog.h"
#include "loam/world/act.h"

static bool is_admin(const Object *character)
{
    return object_int(character, F_RANK) >= ROLE_ADMIN;
}

bool may_edit_area(const Object *builder, const Template *area)
{
    return area_has_builder(area, object_text(builder, F_NAME)) || is_admin(builder);
}

const char *signature_of(const Object *builder)
{
    return is_admin(builder) ? NULL : object_text(builder, F_NAME);
}

Template *area_of_key(const World *world, const char *key)
{
    char *id = mem_copy(key, strcspn(key, ":"));
    Template *area = kind_template(world->areas, id);
    free(id);
    return area;
}

/* The other kinds, such as races and spells, hold in all areas alike. */
static bool is_local_kind(const Kind *kind)
{
    static const char *const local[] = {"area", "room", "item",   "mob",        "shop", "quest",
                                        "path", "help", "region", "wilderness", NULL};
    return choice_index(local, kind->schema->name) >= 0;
}

static bool changes(const Part *part, const char *field)
{
    const json_t *before = json_object_get(part->before, field);
    const json_t *after = json_object_get(part->now.json, field);
    return (before || after) && !json_equal(before, after);
}

Outcome rights_check_area(Call *call, const Template *area)
{
    if (!area || template_is_base(area))
        return refuse(call, area ? "The base set cannot be changed." : "That area is gone.");
    return may_edit_area(call->actor, area)
               ? DONE
               : refuse(call,
                        "You are not a builder of %s. An admin can make you one: zedit %s "
                        "builders %s",
                        template_key(area), template_key(area), object_text(call->actor, F_NAME));
}

static Outcome check_part(const Part *part, Call *call)
{
    const Schema *schema = part->now.kind->schema;
    const Template *area = area_of_key(call->world, part->now.key);
    bool is_area = schema == &area_schema, stays = part->before && part->now.json;
    if (area ? template_is_base(area) : text_begins(part->now.key, "loam-"))
        return refuse(call, "The base set cannot be changed. Use the same id in an area of your "
                            "own, and yours takes its place.");
    if (!area && !is_area)
        return refuse(call, "There is no such area. \"zedit ID name NAME\" makes one.");
    if (stays && (changes(part, "num") || (schema == &wilderness_schema && changes(part, "size"))))
        return refuse(call, "Players' maps rest on that, so it never changes.");
    if (is_admin(call->actor))
        return DONE;
    if (area && rights_check_area(call, area) == REFUSED)
        return REFUSED;
    if (!is_local_kind(part->now.kind))
        return refuse(call, "Only an admin can change %s, which hold in every area.",
                      schema->section);
    if (is_area && part->now.json &&
        (changes(part, "start") || changes(part, "replaces") ||
         (!json_bool_at(part->now.json, "draft") && (!part->before || changes(part, "draft")))))
        return refuse(call,
                      "Only an admin can open an area, or change its start or what it replaces.");
    return DONE;
}

Outcome rights_check_parts(const Edit *edit, Call *call)
{
    array_each (part, &edit->parts)
        if (check_part(*part, call) == REFUSED)
            return REFUSED;
    array_each (part, &edit->rules)
        if (rights_check_area(call, area_of_key(call->world, part->area)) == REFUSED)
            return REFUSED;
    return DONE;
}

typedef struct {
    Call *call;
    const Edit *edit;
    Outcome outcome;
} Reach;

static bool was_there(const Edit *edit, const char *key)
{
    bool found = false;
    char *quoted = mem_format("\"%s\"", key);
    array_each (part, &edit->parts) {
        char *text = (*part)->before ? json_dumps((*part)->before, JSON_ENCODE_ANY) : NULL;
        found |= text && strstr(text, quoted);
        free(text);
    }
    free(quoted);
    return found;
}

/* An exit may lead anywhere, and a spawn make anything. Nothing may be put in another's place, or
 * give another's mob a shop or a quest. */
static void check_reference(void *context, const Reference *reference)
{
    Reach *reach = context;
    const FieldSpec *field = reference->field;
    bool is_place = field->flags & FIELD_TAKES_TILE || strcmp(field->refers_to, "room") == 0;
    bool reaches =
        is_place ? strcmp(field->name, "to") != 0
                 : strcmp(field->refers_to, "mob") == 0 && reference->from->schema != &spawn_schema;
    const Template *area = area_of_key(reach->call->world, reference->key);
    if (reaches && area != reference->from->area && !may_edit_area(reach->call->actor, area) &&
        !was_there(reach->edit, reference->key))
        reach->outcome =
            refuse(reach->call, "The %s %s is in an area of which you are not a builder.",
                   field->refers_to, reference->key);
}

Outcome rights_check_reach(const Edit *edit, Call *call, const Templates *touched)
{
    Reach reach = {call, edit, DONE};
    for (size_t i = 0; !is_admin(call->actor) && i < touched->count; i++)
        area_visit_references(touched->items[i], check_reference, &reach);
    return reach.outcome;
}

/* ---- Drafts ---- */

static const Template *draft_of(const Object *object)
{
    const Template *area = object ? object->template->area : NULL;
    return area && value_as_bool(template_get(area, F_DRAFTED)) ? area : NULL;
}

static bool has_drafts(Olc *olc)
{
    if (olc->drafts_edition != store_edition(olc->store)) {
        olc->drafts_edition = store_edition(olc->store);
        olc->has_drafts = false;
        array_each (area, &olc->game->world->areas->templates)
            olc->has_drafts |= value_as_bool(template_get(*area, F_DRAFTED));
    }
    return olc->has_drafts;
}

static bool is_kept_out(const Object *mover, const Object *room)
{
    if (is_player(mover))
        return draft_of(room) && object_int(mover, F_RANK) == ROLE_PLAYER;
    return draft_of(room) != draft_of(mover->holder);
}

static HookResult bar_entry(void *context, const Event *action)
{
    Olc *olc = context;
    if (action->kind != EVENT_ENTER || !has_drafts(olc) ||
        !is_kept_out(action->actor, action->target))
        return HOOK_PASS;
    act(olc->game->world, "You cannot go there: it is still being built.", .actor = action->actor,
        .audience = TO_ACTOR);
    return HOOK_VETO;
}

static void take_strays(World *world, Object *thing, const Object *room)
{
    for (Object *held = thing->first, *next; held; held = next) {
        next = held->next;
        take_strays(world, held, room);
    }
    if (!draft_of(thing) || draft_of(thing) == room->template->area)
        return;
    act(world, "$thing fades away: it belongs to a draft.", .thing = thing, .room = (Object *)room);
    while (thing->first)
        world_transfer(world, thing->first, object_count(thing->first), thing->holder);
    world_remove(world, thing);
}

static void enforce(Olc *olc, Object *moved)
{
    World *world = olc->game->world;
    Object *room = world_room_of(moved), *start;
    if (room && is_player(moved) && is_kept_out(moved, room) &&
        !draft_of(start = world_start_room(world))) {
        act(world, "That place is still being built.", .actor = moved, .audience = TO_ACTOR);
        world_put(world, moved, start);
        world_happened(world, (Event){EVENT_MOVED, .actor = moved});
    } else if (room) {
        take_strays(world, moved, room);
    }
}

static HookResult after_moving(void *context, const Event *action)
{
    if ((action->kind == EVENT_MOVED || action->kind == EVENT_MADE) && has_drafts(context))
        enforce(context, action->kind == EVENT_MADE ? action->thing : action->actor);
    return HOOK_PASS;
}

void drafts_guard(Olc *olc)
{
    world_add_hook(olc->game->world, HOOK_BEFORE, bar_entry, olc);
    world_add_hook(olc->game->world, HOOK_AFTER, after_moving, olc);
}
