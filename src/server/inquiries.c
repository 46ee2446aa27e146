#include "inquiries.h"

#include "loam/game/society.h"
#include "loam/world/social.h"

typedef struct Inquiry Inquiry;

typedef struct {
    Inquiry *inquiry;
    Value fields;
} Paper;

struct Inquiry {
    Inquiries *inquiries;
    ObjectId asker;
    SessionId waiting; /* 0 if none does. */
    Value request;
    Paper *papers;
    size_t paper_count, papers_due;
};

struct Inquiries {
    Server *server;
    ARRAY(Inquiry *) asked;
    size_t unanswered;
};

static void on_commit(void *context, const ChangeSet *changes)
{
    Inquiries *inquiries = context;
    array_each (event, &changes->events) {
        if (event->kind != EVENT_INQUIRY)
            continue;
        Inquiry *inquiry = mem_new(sizeof *inquiry);
        *inquiry = (Inquiry){inquiries, event->actor->id, .request = value_retain(event->detail)};
        array_push(&inquiries->asked, inquiry);
        inquiries->unanswered++;
    }
}

Inquiries *inquiries_new(Server *server)
{
    Inquiries *inquiries = mem_new(sizeof *inquiries);
    inquiries->server = server;
    store_listen(server->store, on_commit, inquiries);
    return inquiries;
}

static void inquiry_free(Inquiry *inquiry)
{
    for (size_t i = 0; i < inquiry->paper_count; i++)
        value_release(inquiry->papers[i].fields);
    inquiry->inquiries->unanswered--;
    free(inquiry->papers);
    value_release(inquiry->request);
    free(inquiry);
}

void inquiries_free(Inquiries *inquiries)
{
    if (!inquiries)
        return;
    array_each (inquiry, &inquiries->asked)
        inquiry_free(*inquiry);
    array_free(&inquiries->asked);
    free(inquiries);
}

static Value question(const Inquiry *inquiry, const char *topic)
{
    return value_member(value_member(inquiry->request, "questions"), topic);
}

static Value new_person(const Server *server, const char *name)
{
    const RecordName *found = persist_find(server->persist, character_schema.name, name);
    return found ? NEW_RECORD({"id", value_int((int64_t)found->id)},
                              {"account", value_int((int64_t)found->owner)},
                              {"name", value_new_text(found->name)})
                 : NULL_VALUE;
}

static Value new_shelf(const Server *server, Value owner)
{
    ARRAY(Value) entries = {0};
    for (const RecordName *owned =
             persist_first_owned(server->persist, (ObjectId)value_as_int(owner));
         owned; owned = owned->next_owned)
        array_push(&entries, NEW_RECORD({"id", value_int((int64_t)owned->id)},
                                        {"name", value_new_text(owned->name)}));
    Value shelf = value_new_list(entries.items, entries.count);
    array_free(&entries);
    return shelf;
}

/* What the index says is read only now, so it is still true when the game acts on it. */
static Value new_answers(const Inquiry *inquiry)
{
    const Server *server = inquiry->inquiries->server;
    ARRAY(Value) papers = {0};
    for (size_t i = 0; i < inquiry->paper_count; i++)
        array_push(&papers, value_retain(inquiry->papers[i].fields));
    Value answers =
        NEW_RECORD({"person", new_person(server, value_as_text(question(inquiry, "person")))},
                   {"shelf", new_shelf(server, question(inquiry, "shelf"))},
                   {"box", new_shelf(server, question(inquiry, "box"))},
                   {"papers", value_new_list(papers.items, papers.count)});
    array_free(&papers);
    return answers;
}

static void finish(Inquiry *inquiry)
{
    Server *server = inquiry->inquiries->server;
    Object *asker = store_object(server->store, inquiry->asker);
    Value answers = new_answers(inquiry), facts = value_with(inquiry->request, "answers", answers);
    bool is_needed = value_as_int(value_member(inquiry->request, "round")) > 0 ||
                     value_count(value_member(answers, "box")) > 0;
    if (asker && asker->holder && is_needed && !server->stopping)
        server_apply(server, (Input){INPUT_ANSWER, asker, .args = facts}, NULL);
    Session *session = session_find(server, inquiry->waiting);
    if (session && --session->inquiries == 0) {
        conn_pause(session->conn, session->stepping);
        session_owe_prompt(session);
    }
    value_release(facts);
    value_release(answers);
    inquiry_free(inquiry);
}

static Value new_fields(Server *server, const SavedRecord *record)
{
    store_begin(server->store);
    const Object *paper = persist_restore(server->persist, record);
    ARRAY(Member) members = {0};
    if (object_is(paper, &letter_schema) || object_is(paper, &post_schema))
        array_each (slot, &paper->fields)
            array_push(&members, (Member){store_field_name(server->store, slot->field),
                                          value_retain(slot->value)});
    Value fields = social_new_record(members.items, members.count);
    array_free(&members);
    store_rollback(server->store);
    return fields;
}

static void on_fetched(void *context, const SavedRecord *record)
{
    Paper *paper = context;
    if (record)
        paper->fields = new_fields(paper->inquiry->inquiries->server, record);
    if (--paper->inquiry->papers_due == 0)
        finish(paper->inquiry);
}

static void start(Inquiry *inquiry)
{
    Server *server = inquiry->inquiries->server;
    Value ids = question(inquiry, "papers");
    inquiry->paper_count = inquiry->papers_due = value_count(ids);
    if (inquiry->paper_count == 0) {
        finish(inquiry);
        return;
    }
    const Object *asker = store_object(server->store, inquiry->asker);
    Session *session = asker ? asker->observer : NULL;
    if (session) {
        inquiry->waiting = session->id;
        session->inquiries++;
        conn_pause(session->conn, true);
    }
    inquiry->papers = mem_new(inquiry->paper_count * sizeof *inquiry->papers);
    for (size_t i = 0; i < inquiry->paper_count; i++) {
        inquiry->papers[i].inquiry = inquiry;
        persist_fetch(server->persist, (ObjectId)value_as_int(value_at(ids, i)), on_fetched,
                      &inquiry->papers[i]);
    }
}

void inquiries_run(Inquiries *inquiries)
{
    /* An answer may ask again, and that call runs what it has asked for. */
    Inquiries taken = *inquiries;
    inquiries->asked = (Inquiries){0}.asked;
    array_each (inquiry, &taken.asked)
        start(*inquiry);
    array_free(&taken.asked);
}

bool inquiries_are_open(const Inquiries *inquiries)
{
    return inquiries && inquiries->unanswered > 0;
}
