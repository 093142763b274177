/* What the library's tests share. They read replies by searching the text, so as to need no JSON library. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "skirmish.h"

#define CHECK(condition, ...) \
    do { \
        if (!(condition)) { \
            fprintf(stderr, "%s:%d: ", __FILE__, __LINE__); \
            fprintf(stderr, __VA_ARGS__); \
            fputc('\n', stderr); \
            exit(1); \
        } \
    } while (0)

/* A client holds one reply at a time. */
struct client {
    skirmish_session session;
    char *reply;
};

struct client join(void);
void leave(struct client *c);

/* Sends the request that printf would write, in which ' stands for ". It must not be refused. */
const char *ask(struct client *c, const char *format, ...);

/* Returns what follows the first "name": in a reply. */
const char *field(const char *reply, const char *name);

/* Reads the first number of a list. */
long first(const char *list);

/* Returns a whole file, with a zero byte after it, to be freed. */
char *slurp(const char *folder, const char *name, const char *suffix);

void games_against_the_champion_end(const char *scenario);
void scripted_games_have_the_native_signatures(const char *testdata, const char *scenario);
void bad_calls_are_refused(void);
void a_reply_outlives_its_session(void);
void msgpack_is_answered_in_msgpack(void);
void threads_may_share_a_session_and_close_it(void);
