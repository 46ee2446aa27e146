#include "password.h"

#include "loam/base/text.h"

#include <sodium.h>
#include <stdatomic.h>

enum { SHORTEST_PASSWORD = 8 };

typedef struct {
    unsigned long long passes;
    size_t memory;
} Cost;

static const Cost costs[] = {
    [HASH_CHEAPEST] = {crypto_pwhash_OPSLIMIT_MIN, crypto_pwhash_MEMLIMIT_MIN},
    [HASH_NORMAL] = {crypto_pwhash_OPSLIMIT_INTERACTIVE, crypto_pwhash_MEMLIMIT_INTERACTIVE},
    [HASH_STRONG] = {crypto_pwhash_OPSLIMIT_MODERATE, crypto_pwhash_MEMLIMIT_MODERATE},
};

struct PasswordJob {
    Job job;
    void *context;
    PasswordDone *done;
    atomic_bool cancelled;
    HashCost cost;
    char *hash, *tried, *chosen;
    bool matched, hashed;
    char new_hash[crypto_pwhash_STRBYTES];
};

const char *password_check_new(const char *password)
{
    int32_t character;
    int count = 0;
    for (const char *end = password + strlen(password); password < end; count++)
        password += text_decode(password, (size_t)(end - password), &character);
    return count < SHORTEST_PASSWORD ? "A password is at least 8 characters." : NULL;
}

void password_forget(char **password)
{
    if (*password)
        sodium_memzero(*password, strlen(*password));
    free(*password);
    *password = NULL;
}

static void run(Job *base)
{
    PasswordJob *job = (PasswordJob *)base;
    if (job->cancelled)
        return;
    job->matched =
        !job->tried || crypto_pwhash_str_verify(job->hash, job->tried, strlen(job->tried)) == 0;
    Cost cost = costs[job->cost];
    const char *password = job->chosen;
    /* A run with the cheapest cost must not weaken the hashes that it finds. */
    if (!password && job->cost != HASH_CHEAPEST &&
        crypto_pwhash_str_needs_rehash(job->hash, cost.passes, cost.memory))
        password = job->tried;
    job->hashed = job->matched && password &&
                  crypto_pwhash_str_alg(job->new_hash, password, strlen(password), cost.passes,
                                        cost.memory, crypto_pwhash_ALG_ARGON2ID13) == 0;
}

static void finish(Job *base)
{
    PasswordJob *job = (PasswordJob *)base;
    if (!job->cancelled)
        job->done(job->context, (PasswordResult){job->matched, job->hashed ? job->new_hash : NULL});
    password_forget(&job->tried);
    password_forget(&job->chosen);
    free(job->hash);
    free(job);
}

static char *copy_or_null(const char *text)
{
    return text ? mem_copy_text(text) : NULL;
}

PasswordJob *password_submit(Server *server, PasswordTask task, PasswordDone *done, void *context)
{
    if ((int64_t)worker_backlog(server->hasher) >= server->settings->limits.password_queue)
        return NULL;
    PasswordJob *job = mem_new(sizeof *job);
    *job = (PasswordJob){
        .job = {.run = run, .done = finish},
        .context = context,
        .done = done,
        .cost = (HashCost)server->settings->accounts.hash_cost,
        .hash = copy_or_null(task.hash),
        .tried = copy_or_null(task.tried),
        .chosen = copy_or_null(task.chosen),
    };
    worker_submit(server->hasher, &job->job);
    return job;
}

void password_cancel(PasswordJob *job)
{
    job->cancelled = true;
}
