/* Parts of an area's file, as builders read them. */
#include "spelling.h"

static const char *const owner_attributes[] = {"room", "item", "mob", "region", NULL};

static bool names_owner(const Rules *rules, const Template *area, const NodeAttribute *attribute,
                        const Template *owner)
{
    Buf id = {0};
    bool found = false;
    const char *rest = text_equal(attribute->name, owner->schema->name) ? attribute->text : NULL;
    while (!found && list_next(&rest, &id))
        found = owner == (owner->kind == rules->world->rooms
                              ? world_find_room(rules->world, id.data, area)
                              : world_template(owner->kind, id.data, area));
    buf_free(&id);
    return found;
}

static bool is_chosen(const Rules *rules, const Template *area, const Node *node, RuleChoice choice)
{
    if (!choice.owner && (!choice.name || text_equal(node->name + strlen("q:"), choice.name)))
        return true;
    array_each (attribute, &node->attributes)
        if (choice.owner ? names_owner(rules, area, attribute, choice.owner)
                         : text_equal(attribute->text, choice.name) &&
                               (text_equal(attribute->name, "name") || *choice.name == '*'))
            return true;
    return false;
}

bool *choice_new_marks(const Rules *rules, const char *area_id, const Node *root, RuleChoice choice)
{
    const Template *area = kind_template(rules->world->areas, area_id);
    size_t count = root->children.count;
    bool *chosen = mem_new(count + 1);
    chosen[count] = !choice.owner && !choice.name;
    for (size_t i = count; i-- > 0;)
        chosen[i] = node_is_comment(root->children.items[i])
                        ? chosen[i + 1]
                        : is_chosen(rules, area, root->children.items[i], choice);
    return chosen;
}

void choice_fill_in(Node *typed, RuleChoice choice)
{
    array_each (each, &typed->children) {
        Node *node = *each;
        bool lacks_owner = choice.owner && !node_attribute(node, "name") &&
                           (text_equal(node->name, "q:on") || text_equal(node->name, "q:brain"));
        array_each (attribute, &node->attributes)
            lacks_owner &= choice_index(owner_attributes, attribute->name) < 0;
        if (lacks_owner)
            node_add_attribute(node, choice.owner->schema->name, template_id(choice.owner));
    }
}

/* NULL if the area has no rules. */
static Node *new_tree(const Rules *rules, const char *area)
{
    Buf text = {0};
    rules_add_text(&text, rules, area);
    Node *root = tree_read_whole(&text);
    buf_free(&text);
    return root;
}

void rules_add_spelling(Buf *out, const Rules *rules, const char *area, RuleChoice choice)
{
    Node *root = new_tree(rules, area);
    if (!root)
        return;
    bool *chosen = choice_new_marks(rules, area, root, choice), after_block = false;
    for (size_t i = 0; i < root->children.count; i++) {
        if (!chosen[i])
            continue;
        buf_add(out, after_block ? "\n" : "");
        spell_node(out, rules, root->children.items[i], 0);
        after_block = root->children.items[i]->children.count > 0;
    }
    free(chosen);
    node_free(root);
}

void rules_add_headings(Buf *out, const Rules *rules, const char *area)
{
    Node *root = new_tree(rules, area);
    for (size_t i = 0; root && i < root->children.count; i++) {
        if (node_is_comment(root->children.items[i]))
            continue;
        buf_format(out, "%4d: ", root->children.items[i]->line);
        spell_heading(out, rules, root->children.items[i]);
        buf_add_char(out, '\n');
    }
    node_free(root);
}

void rules_add_spelling_of_part(Buf *out, const Rules *rules, const char *part)
{
    Buf text = {0};
    buf_format(&text, "<q:rules>%s</q:rules>", part);
    Node *root = tree_read_whole(&text);
    for (size_t i = 0; root && i < root->children.count; i++)
        spell_node(out, rules, root->children.items[i], 0);
    node_free(root);
    buf_free(&text);
}

static const Node *node_on_line(const Node *parent, int line)
{
    const Node *found = NULL;
    for (size_t i = 0; !found && i < parent->children.count; i++) {
        const Node *child = parent->children.items[i];
        found = child->line == line && !node_is_comment(child) ? child : node_on_line(child, line);
    }
    return found;
}

bool rules_add_spelling_of_line(Buf *out, const Rules *rules, const Buf *text, int line)
{
    Node *root = tree_read_whole(text);
    const Node *node = root ? node_on_line(root, line) : NULL;
    bool found = node != NULL;
    if (found)
        spell_heading(out, rules, node);
    node_free(root);
    return found;
}
