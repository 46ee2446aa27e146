/* A language model's service on loopback, which the test itself speaks for. */
#ifndef TESTS_MIND_MODEL_H
#define TESTS_MIND_MODEL_H

#include "table.h"

#define TEST_KEY "sk-test-0123456789"

typedef struct {
    int fd;
    const char *head, *body;
    json_t *json;
} Request;

/* Listens, and sets the environment of the servers that start afterwards. */
void model_open(void);
bool model_is_asked(void);
/* Waits for one, and meanwhile steps the table, which may be NULL. */
Request model_take(Table *table);

/* Each ends the request. `status` may be followed by more header lines. */
void model_send(Request request, const char *status, const char *body);
void model_say(Request request, const char *content);
/* `arguments` has ' for ". */
void model_call(Request request, const char *name, const char *arguments);

const char *request_prompt(Request request);
const char *request_last_message(Request request);

#endif
