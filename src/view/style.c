#include "loam/view.h"

#include "loam/game/comfort.h"

enum { UNKNOWN_WIDTH = 80 };

Style view_style(const Terminal *terminal, const Object *character)
{
    Style style = {terminal->width ? terminal->width : UNKNOWN_WIDTH, terminal->colour,
                   terminal->screen_reader, terminal->ascii, terminal->tiles};
    /* Only a character's own fields are its choices, and most have made none. */
    const Slots none = {0}, *choices = character ? &character->fields : &none;
    const Slot *choice;
    if ((choice = slots_find(choices, F_SCREEN_READER)))
        style.screen_reader = value_as_bool(choice->value);
    style.width = (int)max_int(style.width, NARROWEST_WIDTH);
    if (style.screen_reader)
        style = (Style){.screen_reader = true};
    if ((choice = slots_find(choices, F_WIDTH)))
        style.width = (int)value_as_int(choice->value);
    if ((choice = slots_find(choices, F_COLOUR))) {
        int chosen = choice_index(colour_choices, value_as_text(choice->value));
        style.colour = chosen > 0 ? (ColourDepth)(chosen - 1) : style.colour;
    }
    return style;
}

static void add_own_prompt(Buf *out, Game *game, const Object *character, Style style)
{
    Buf prompt = {0};
    prompt_add_own(&prompt, game, character);
    style.width = 0;
    if (prompt.length) {
        view_add_text(out, prompt.data, prompt.length, style);
        buf_add_char(out, ' ');
    }
    buf_free(&prompt);
}

void view_add_prompt(Buf *out, Game *game, const Object *character, Style style)
{
    static const struct {
        FieldId field;
        const char *after, *spoken;
    } parts[] = {
        {F_VITALITY, "hp ", " vitality, "},
        {F_ESSENCE, "ep ", " essence, "},
        {F_STAMINA, "sp> ", " stamina. "},
    };
    if (slots_find(&character->fields, F_TASK_PROMPT)) {
        buf_add(out, object_text(character, F_TASK_PROMPT));
        return;
    }
    if (slots_find(&character->fields, F_PROMPT)) {
        add_own_prompt(out, game, character, style);
        return;
    }
    if (!style.screen_reader)
        buf_add_char(out, '<');
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        buf_add_int(out, object_int(character, parts[i].field));
        buf_add(out, style.screen_reader ? parts[i].spoken : parts[i].after);
    }
}
