/* Boards. Each has one lasting object, which owns its posts and numbers them for good. */
#include "comfort_parts.h"
#include "paper.h"

#include <inttypes.h>

enum { MOST_POSTS = 200, POSTS_LISTED = 20 };

typedef struct {
    const Template *template;
    const char *id;
    Value shelf;
} Board;

static Object *postings_of(Game *game, const Template *board, bool make)
{
    return keeper(game->store, game->society->postings, template_id(board), make);
}

static bool stands_beside(const Object *reader, const Template *board)
{
    contents_each (thing, reader->holder)
        if (strcmp(object_text(thing, F_BOARD), template_id(board)) == 0)
            return true;
    return false;
}

static bool is_at_hand(const Object *reader, const Template *board)
{
    return has_role_for(reader, board, F_HEARD_BY) &&
           (value_as_bool(template_get(board, F_UNIVERSAL)) || stands_beside(reader, board));
}

/* With "", the one that stands here. NULL after a refusal. */
static const Template *board_named(Call *call, const char *name)
{
    array_each (board, &catalog_of(call->game, call->game->society->boards)->all)
        if (is_at_hand(call->actor, *board) &&
            (*name ? text_equal(template_id(*board), name) : stands_beside(call->actor, *board)))
            return *board;
    refuse(call, "There is no such board here. \"boards\" lists those that are.");
    return NULL;
}

static int64_t last_read(const Object *reader, const Template *board)
{
    return member_int(object_get(reader, F_BOARDS_READ), template_id(board));
}

static bool has_news(Game *game, const Object *reader, const Template *board)
{
    const Object *postings = postings_of(game, board, false);
    return postings && object_int(postings, F_LAST_POST) > last_read(reader, board);
}

static void read_up_to(Call *call, const Template *board, int64_t number)
{
    if (number > last_read(call->actor, board))
        keep_member(call->store, call->actor, F_BOARDS_READ, template_id(board), value_int(number));
}

void boards_hint(Game *game, Object *character)
{
    if (!game->society->postings->first_instance)
        return;
    array_each (board, &catalog_of(game, game->society->boards)->all)
        if (is_at_hand(character, *board) && has_news(game, character, *board))
            act(game->world, "There are new posts. Type \"board $text\".", .actor = character,
                .text = template_id(*board), .audience = TO_ACTOR);
}

/* False if the server must be asked first. */
static bool board_open(Call *call, const Template *template, Board *board)
{
    const Object *postings = postings_of(call->game, template, false);
    *board = (Board){template, template_id(template), NULL_VALUE};
    return !postings || inquiry_list(call, postings->id, &board->shelf);
}

static int64_t number_at(const Board *board, size_t index)
{
    const char *slash = strrchr(member_text(value_at(board->shelf, index), "name"), '/');
    int64_t number = 0;
    return slash && text_to_int(slash + 1, &number) ? number : 0;
}

/* Of the first post whose number is at least this; or the count. */
static size_t index_from(const Board *board, int64_t number)
{
    size_t index = 0;
    while (index < value_count(board->shelf) && number_at(board, index) < number)
        index++;
    return index;
}

static bool is_shunned(const Call *call, Value post)
{
    return blocks_account(object_get(call->actor, F_BLOCKS), member_int(post, "account"));
}

static Outcome list_boards(Call *call)
{
    Buf *out = reply_begin(call);
    array_each (board, &catalog_of(call->game, call->game->society->boards)->all)
        if (is_at_hand(call->actor, *board))
            buf_format(out, "%s  %s%s: %s\n", out->length ? "" : "Boards (\"board NAME\"):\n",
                       template_id(*board),
                       has_news(call->game, call->actor, *board) ? " (new posts)" : "",
                       rendered(call, template_text(*board, F_DESCRIPTION)));
    return out->length ? reply_send(call) : reply(call, "There is no board here.");
}

/* From that number, or with 0 the newest. */
static Outcome list_posts(Call *call, const Board *board, int64_t from)
{
    int64_t total = (int64_t)value_count(board->shelf);
    size_t first = from ? index_from(board, from) : (size_t)max_int(0, total - POSTS_LISTED);
    size_t count = (size_t)min_int(POSTS_LISTED, total - (int64_t)first);
    Value posts;
    if (count == 0)
        return reply(call, "There are no posts on %s%s.", board->id, total ? " from there on" : "");
    if (!inquiry_open(call, board->shelf, first, count, &posts))
        return DONE;
    Buf *out = reply_begin(call);
    buf_format(out, "Posts (\"board %s NUMBER\"):\n", board->id);
    for (size_t i = 0; i < count; i++) {
        int64_t number = number_at(board, first + i);
        if (!is_shunned(call, value_at(posts, i)))
            paper_add_row(out, call->game, number, number > last_read(call->actor, board->template),
                          value_at(posts, i));
    }
    if (first > 0)
        buf_format(out, "For earlier ones: board %s list %" PRId64, board->id,
                   number_at(board, (size_t)max_int(0, (int64_t)first - POSTS_LISTED)));
    return reply_send(call);
}

static Outcome catch_up(Call *call, const Board *board)
{
    const Object *postings = postings_of(call->game, board->template, false);
    read_up_to(call, board->template, postings ? object_int(postings, F_LAST_POST) : 0);
    return reply(call, "There is nothing new for you on %s.", board->id);
}

static Outcome show_post(Call *call, const Board *board, size_t index, Value post)
{
    read_up_to(call, board->template, number_at(board, index));
    if (is_shunned(call, post))
        return reply(call, "Post %" PRId64 " is by someone whom you ignore.",
                     number_at(board, index));
    paper_add_whole(reply_begin(call), call->game, "Post", number_at(board, index), post);
    return reply_send(call);
}

static Outcome remove_post(Call *call, const Board *board, size_t index, Value post)
{
    bool is_own = member_int(post, "account") == object_int(call->actor, F_ACCOUNT);
    if (!is_own && role_of(call->actor) < ROLE_ADMIN)
        return refuse(call, "Only its author or an admin can remove a post.");
    if (!is_own)
        audit_note(call);
    paper_destroy(call, call->game->society->post, value_at(board->shelf, index));
    return reply(call, "You remove post %" PRId64 ".", number_at(board, index));
}

static Outcome board_run(Call *call)
{
    enum { READ, LIST, REMOVE, CATCH_UP };
    static const char *const verbs[] = {"read next", "list", "remove delete", "catchup", NULL};
    char name[WORD_SIZE] = "";
    const char *words = call->args;
    int64_t number = 0;
    if (!*words)
        return list_boards(call);
    int verb = take_verb(&words, verbs);
    if (verb < 0 && !text_to_int(words, &number) && text_next_word(&words, name, sizeof name))
        verb = take_verb(&words, verbs);
    if (*words ? !text_to_int(words, &number) || number < 1 : verb == REMOVE)
        return refuse_with_usage(call);
    const Template *template = board_named(call, name);
    Board board;
    if (!template || !board_open(call, template, &board))
        return template ? DONE : REFUSED;
    if (verb == LIST || (verb < 0 && !number))
        return list_posts(call, &board, number);
    size_t index = index_from(&board, number ? number : last_read(call->actor, template) + 1);
    bool is_past = index == value_count(board.shelf);
    if (verb == CATCH_UP || (is_past && !number))
        return catch_up(call, &board);
    if (number && (is_past || number_at(&board, index) != number))
        return refuse(call, "There is no post %" PRId64 " on %s.", number, board.id);
    Value posts;
    if (!inquiry_open(call, board.shelf, index, 1, &posts))
        return DONE;
    return (verb == REMOVE ? remove_post : show_post)(call, &board, index, value_at(posts, 0));
}

static Outcome send_post(Call *call, const Writing *writing)
{
    const Template *template = board_named(call, writing->to);
    Board board;
    if (!template)
        return REFUSED;
    if (!has_role_for(call->actor, template, F_WRITTEN_BY))
        return refuse(call, "Only the staff post on %s.", template_id(template));
    if (!*writing->body)
        return draft_begin(call, template_id(template), NULL);
    if (!board_open(call, template, &board))
        return DONE;
    if (spend_voice(call, LIMIT_MAIL) == REFUSED)
        return REFUSED;
    for (size_t i = 0; i + MOST_POSTS <= value_count(board.shelf); i++)
        paper_destroy(call, call->game->society->post, value_at(board.shelf, i));
    Object *postings = postings_of(call->game, template, true);
    int64_t number = object_int(postings, F_LAST_POST) + 1;
    if (!has_news(call->game, call->actor, template))
        read_up_to(call, template, number);
    store_set_int(call->store, postings, F_LAST_POST, number);
    char *name = mem_format("%s/%" PRId64, board.id, number);
    paper_file(call, call->game->society->post, name,
               (Slot){F_SHELF, value_int((int64_t)postings->id)}, writing);
    free(name);
    reply(call, "Your post is number %" PRId64 " on %s.", number, board.id);
    deed_note(call->game, call->actor, "posts");
    return DONE;
}

static Outcome post_run(Call *call)
{
    return paper_write(call, call->args, send_post);
}

const Command board_commands[] = {
    {"board", "boards", "[NAME [N | next | list N | remove N | catchup]]", "Letters and boards",
     "Lists the boards that you can read here, lists the newest posts on one, or shows a post. "
     "\"next\" is the first that you have not read, and \"catchup\" counts them all as read. "
     "Beside "
     "a board that stands in a room, you can leave its name out.\n"
     "Examples: board general, board general 12, board news next",
     board_run, .needs = NEEDS_PLAYER | NEEDS_NOTHING},
    {"post", NULL, "BOARD [WORDS]", "Letters and boards",
     "Writes on a board. With only its name, you go on to type a subject and as many lines as you "
     "need. A board keeps its last 200 posts.\nExample: post general Who is for the caves tonight?",
     post_run, .needs = NEEDS_PLAYER | NEEDS_NOTHING, .needs_args = true},
    {0},
};
