/* Questions to a language model, through an OpenAI-compatible /chat/completions. A thread of its
 * own searches, sends and parses. Every function here is for the thread that owns the store. */
#ifndef LOAM_MIND_H
#define LOAM_MIND_H

#include "loam/base/settings.h"
#include "loam/store/object.h"

#define MIND_URL_VARIABLE "LOAM_LLM_BASE_URL"
#define MIND_KEY_VARIABLE "LOAM_LLM_API_KEY"
#define MIND_MODEL_VARIABLE "LOAM_NPC_MODEL"

typedef struct Mind Mind;

/* The last two may be NULL or empty. */
typedef struct {
    const char *base_url, *key, *model;
} MindAccess;

typedef struct {
    ObjectId asker;
    int64_t id;
    Value text, briefing; /* The second is as npc_new_briefing makes it. */
} MindQuestion;

typedef struct {
    /* False, after appending the reason, if it was refused. */
    bool (*run_tool)(void *context, const MindQuestion *question, const char *name, Value args,
                     Buf *reason);
    /* Once for each question. The words are empty if the model gave none. */
    void (*answer)(void *context, const MindQuestion *question, const char *words);
} MindHandlers;

/* Loads libcurl, and contacts nobody yet. Borrows the texts and the settings. */
Mind *mind_open(MindAccess access, const Settings *settings, Buf *error);
/* Drops the questions that wait, with no answer. Accepts NULL. */
void mind_close(Mind *mind);

/* Borrows the question. */
void mind_ask(Mind *mind, const MindQuestion *question);
size_t mind_count_waiting(const Mind *mind);
/* Acts on the replies that have come, and never waits. */
void mind_deliver(Mind *mind, const MindHandlers *handlers, void *context);

#endif
