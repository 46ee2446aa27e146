/* How far confined rules reach: their own area and, unless either is a draft, their builder's
 * others. They may read anything, and speak wherever their owner is. */
#include "reading.h"

bool area_has_builder(const Template *area, const char *name)
{
    Value builders = area ? template_get(area, F_BUILDERS) : NULL_VALUE;
    for (size_t i = 0; i < value_count(builders); i++)
        if (text_equal(value_as_text(value_at(builders, i)), name))
            return true;
    return false;
}

const char *rule_builder(const RuleCall *call)
{
    return call->machine->run.entry->builder;
}

bool reach_covers(const RuleFile *source, const char *builder, const Template *area)
{
    if (area == source->area)
        return true;
    return !area_is_draft(source->area) &&
           (!builder || (!area_is_draft(area) && area_has_builder(area, builder)));
}

static bool covers_room(const Code *code, const Object *room)
{
    return room && reach_covers(code->source, code->builder, room->template->area);
}

bool reach_covers_place_of(const Rules *rules, const Code *code, const Object *entity)
{
    return !code_is_confined(rules, code) || covers_room(code, world_room_of((Object *)entity));
}

bool rules_command_reaches(const Rules *rules, const RuleCommand *command, const Object *player)
{
    return reach_covers_place_of(rules, command->code, player);
}

void reach_spread_to_callers(RuleFile *source)
{
    for (bool spread = true; spread;) {
        spread = false;
        array_each (code, &source->codes) {
            array_each (at, &(*code)->instructions) {
                if (at->operation == OP_CALL && at->code->builder && !(*code)->builder) {
                    (*code)->builder = at->code->builder;
                    spread = true;
                }
            }
        }
    }
}

/* ---- As they run ---- */

static bool is_named(const Tag *tag, const char *const *names)
{
    return choice_index(names, tag->name) >= 0;
}

bool tag_acts_on(const Tag *tag, char letter)
{
    static const char *const only_naming[] = {"q:take", "q:quest", NULL};
    return strchr("ZEIQ", letter) && !is_named(tag, only_naming);
}

static bool fail_beyond(Machine *machine, const Template *area)
{
    return machine_fail(machine, "%s%s is out of this rule's reach", area ? "the area " : "that",
                        area ? template_key(area) : "");
}

static bool allows_place(Machine *machine, const Object *room)
{
    return covers_room(machine->run.entry, room) ||
           fail_beyond(machine, room ? room->template->area : NULL);
}

static bool allows_template(Machine *machine, const Template *template)
{
    const Code *code = machine->run.entry;
    return !template || area_is_base(template->area) ||
           reach_covers(code->source, code->builder, template->area) ||
           fail_beyond(machine, template->area);
}

/* What is the builder's stays so wherever it is, and an item may act on its bearer. */
bool reach_allows_change(Machine *machine, const Object *entity)
{
    const Code *code = machine->run.entry;
    const Object *self = machine->run.self, *room = world_room_of((Object *)entity);
    return entity->template->kind == machine->rules->variables ||
           reach_covers(code->source, code->builder, entity->template->area) ||
           (self && self != entity && is_player(entity) && object_within(self, entity)) ||
           allows_place(machine, room);
}

/* These move things, or do anything at all: all that they name must be in the builder's rooms. */
static bool is_about_places(const Tag *tag)
{
    static const char *const names[] = {"q:move", "q:travel", "q:load", "q:door",
                                        "q:do",   "q:cast",   NULL};
    return is_named(tag, names);
}

static bool allows_argument(RuleCall *call, const Tag *tag, char letter, Value value)
{
    Machine *machine = call->machine;
    if (letter == 'Z') {
        const Object *room = rule_room(call, value);
        return !room || room == (is_about_places(tag) ? NULL : rule_here(call)) ||
               allows_place(machine, room);
    }
    if (letter && tag_acts_on(tag, letter))
        return allows_template(machine, value.type == VALUE_OBJECT
                                            ? value.object->template
                                            : area_template_named(call->world, call->area, letter,
                                                                  value_as_text(value)));
    if ((letter != 'e' && letter != 'o') || value.type != VALUE_OBJECT ||
        value.object->life != OBJECT_LIVE)
        return true;
    return is_about_places(tag) ? allows_place(machine, world_room_of(value.object))
                                : reach_allows_change(machine, value.object);
}

bool reach_allows_statement(RuleCall *call, const Tag *tag)
{
    static const char *const speaking[] = {"q:say", "q:emote", "q:echo", NULL};
    Object *here = rule_here(call);
    attributes_each (attribute, tag) {
        size_t index = (size_t)(attribute - tag->attributes);
        Value value = call->args[index];
        if (!rule_given(call, index)) {
            /* Without its room, it acts where `self` is. */
            if (attribute->takes == 'Z' && is_about_places(tag) && here &&
                !allows_place(call->machine, here))
                return false;
        } else if (strcmp(attribute->name, "all") == 0) {
            if (strcmp(attribute->choices[value.integer], "area") != 0)
                return machine_fail(call->machine, "the whole world is out of this rule's reach");
            if (here && !allows_place(call->machine, here))
                return false;
        } else if (!(is_named(tag, speaking) && value.type == VALUE_OBJECT &&
                     world_room_of(value.object) == here) &&
                   !allows_argument(call, tag, attribute->takes, value)) {
            return false;
        }
    }
    return true;
}
