/* Char.Skills. Each skill is a group with itself as its one ability; a known circle is a group of
 * spells, and a known style a group of moves. */
#include "internal.h"

#include "loam/base/text.h"

typedef struct {
    const char *name, *description;
} Ability;

typedef struct {
    const Template *source;
    ARRAY(Ability) abilities; /* Those that its level allows. */
    int64_t rank, most;
} Group;

typedef ARRAY(Group) Groups;

static void offer(Group *group, const Object *character, int64_t level, Ability ability)
{
    group->most++;
    if (level <= object_int(character, F_LEVEL)) {
        group->rank++;
        array_push(&group->abilities, ability);
    }
}

static Group new_circle(Game *game, const Object *character, const Template *circle)
{
    Group group = {.source = circle};
    array_each (spell, &catalog_of(game, store_kind(game->store, "spell"))->all)
        if (strcmp(template_text(*spell, F_CIRCLE), template_id(circle)) == 0)
            offer(&group, character, template_int(*spell, F_LEVEL),
                  (Ability){template_text(*spell, F_NAME), template_text(*spell, F_DESCRIPTION)});
    return group;
}

static Group new_style(const Object *character, const Template *style)
{
    Group group = {.source = style};
    Value moves = template_get(style, F_MOVES);
    for (size_t i = 0; i < value_count(moves); i++)
        offer(&group, character, value_as_int(value_member(value_at(moves, i), "level")),
              (Ability){value_key_at(moves, i),
                        value_as_text(value_member(value_at(moves, i), "name"))});
    return group;
}

static Groups new_groups(Game *game, const Object *character)
{
    Groups groups = {0};
    array_each (skill, &catalog_of(game, skill_kind(game))->all) {
        Group group = {*skill, .rank = skill_rank(character, template_id(*skill)),
                       template_int(*skill, F_MOST_RANKS)};
        array_push(&group.abilities,
                   (Ability){template_text(*skill, F_NAME), template_text(*skill, F_DESCRIPTION)});
        array_push(&groups, group);
    }
    const Template *source;
    Value ids = object_get(character, F_CIRCLES);
    for (size_t i = 0; i < value_count(ids); i++)
        if ((source = circle_named(game, value_as_text(value_at(ids, i)))))
            array_push(&groups, new_circle(game, character, source));
    ids = object_get(character, F_STYLES);
    for (size_t i = 0; i < value_count(ids); i++)
        if ((source = style_named(game, value_as_text(value_at(ids, i)))))
            array_push(&groups, new_style(character, source));
    return groups;
}

static void groups_free(Groups *groups)
{
    array_each (group, groups)
        array_free(&group->abilities);
    array_free(groups);
}

void skills_add_groups(Gmcp *gmcp, const GmcpWatch *watch)
{
    Groups groups = new_groups(gmcp->game, watch->character);
    Buf *out = &gmcp->json;
    array_each (group, &groups) {
        json_add_comma(out);
        buf_add_char(out, '{');
        message_add_plain(gmcp, "name", template_text(group->source, F_NAME));
        buf_format(out, ",\"rank\":\"%lld/%lld\"", (long long)group->rank, (long long)group->most);
        json_add_text_member(out, "kind", group->source->schema->name);
        buf_add_char(out, '}');
    }
    groups_free(&groups);
}

static bool reads_as(Gmcp *gmcp, const char *markup, const char *text)
{
    buf_clear(&gmcp->text);
    markup_strip(&gmcp->text, markup);
    return text_equal(buf_text(&gmcp->text), text);
}

static void add_list(Gmcp *gmcp, const Group *group)
{
    buf_add(&gmcp->json, ",\"list\":[");
    array_each (ability, &group->abilities)
        message_add_plain_item(gmcp, ability->name);
    buf_add(&gmcp->json, "],\"descs\":[");
    array_each (ability, &group->abilities)
        message_add_plain_item(gmcp, ability->description);
    buf_add_char(&gmcp->json, ']');
}

static void add_info(Gmcp *gmcp, const Group *group, const char *name)
{
    const char *info = "";
    array_each (ability, &group->abilities)
        info = reads_as(gmcp, ability->name, name) ? ability->description : info;
    json_add_text_member(&gmcp->json, "skill", name);
    message_add_plain(gmcp, "info", info);
}

void skills_answer(Gmcp *gmcp, GmcpWatch *watch, const json_t *body)
{
    const char *wanted = json_string_value(json_object_get(body, "group"));
    const char *name = json_string_value(json_object_get(body, "name"));
    Groups groups = new_groups(gmcp->game, watch->character);
    const Group none = {0}, *found = &none;
    array_each (group, &groups)
        if (text_equal(template_id(group->source), wanted) ||
            reads_as(gmcp, template_text(group->source, F_NAME), wanted))
            found = group;
    buf_add_char(message_begin(gmcp), '{');
    json_add_text_member(&gmcp->json, "group", wanted);
    if (name && *name)
        add_info(gmcp, found, name);
    else
        add_list(gmcp, found);
    buf_add_char(&gmcp->json, '}');
    message_send(gmcp, watch->client, name && *name ? "Char.Skills.Info" : "Char.Skills.List");
    groups_free(&groups);
}
