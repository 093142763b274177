/* The promises of skirmish.h. */
#include <pthread.h>

#include "support.h"

static const char hello[] = "{\"op\": \"hello\"}";

static void refused(skirmish_session session, const char *request, size_t size, const char *words) {
    size_t reply_size = 0;
    char *reply = skirmish_call(session, request, size, &reply_size);
    CHECK(strstr(reply, "{\"error\":") == reply && strstr(reply, words), "got %s, want %s", reply, words);
    CHECK(reply_size == strlen(reply), "the size is %zu, for %s", reply_size, reply);
    skirmish_free(reply);
}

void bad_calls_are_refused(void) {
    skirmish_session stale = skirmish_open();
    skirmish_close(stale);
    struct client c = join();
    skirmish_session closed[] = {0, stale, UINT64_MAX};
    for (int i = 0; i < 3; i++) {
        skirmish_close(closed[i]);
        refused(closed[i], hello, strlen(hello), "the session is closed");
    }
    skirmish_free(NULL);
    refused(c.session, NULL, 100, "bad_request");
    refused(c.session, hello, 0, "bad_request");
    refused(c.session, hello, 5, "bad_request");
    refused(c.session, hello, SIZE_MAX, "over the limit");

    uint32_t noise = 1;
    for (int round = 0; round < 2000; round++) {
        char bytes[24];
        for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (char)((noise = noise * 1664525 + 1013904223) >> 24);
        size_t size;
        char *reply = skirmish_call(c.session, bytes, 1 + round % sizeof bytes, &size);
        CHECK(size > 9 && (memcmp(reply + 2, "error", 5) == 0 || memcmp(reply + 4, "error", 5) == 0), "noise was accepted");
        skirmish_free(reply);
    }
    ask(&c, hello);
    leave(&c);
}

void a_reply_outlives_its_session(void) {
    struct client c = join();
    char *kept = skirmish_call(c.session, hello, strlen(hello), NULL);
    ask(&c, "{'op': 'make', 'scenario': 'snatch', 'envs': 1}");
    leave(&c);
    c = join();
    CHECK(strcmp(kept, ask(&c, hello)) == 0, "the reply became %s", kept);
    skirmish_free(kept);
    leave(&c);
}

void msgpack_is_answered_in_msgpack(void) {
    static const char request[] = "\x81\xa2op\xa5hello", start[] = "\xde\x00\x04\xa8protocol\x01";
    struct client c = join();
    size_t size;
    c.reply = skirmish_call(c.session, request, sizeof request - 1, &size);
    CHECK(size > sizeof start && memcmp(c.reply, start, sizeof start - 1) == 0, "the reply is not a map that gives the protocol");
    leave(&c);
}

enum { THREADS = 4, STEPS = 50 };

static const char rollout[] = "{\"op\": \"rollout\", \"batch\": 1, \"agent\": \"random\", \"steps\": 1}";

static void *take_steps(void *session) {
    struct client c = {*(skirmish_session *)session, NULL};
    for (int i = 0; i < STEPS; i++) ask(&c, rollout);
    skirmish_free(c.reply);
    return NULL;
}

static void *step_until_closed(void *session) {
    for (int open = 1; open;) {
        char *reply = skirmish_call(*(skirmish_session *)session, rollout, strlen(rollout), NULL);
        open = !strstr(reply, "the session is closed");
        CHECK(!open || strstr(reply, "\"obs\"") || strstr(reply, "cancelled"), "got %s", reply);
        skirmish_free(reply);
    }
    return NULL;
}

void threads_may_share_a_session_and_close_it(void) {
    struct client shared = join(), alone = join();
    for (int i = 0; i < 2; i++) {
        ask(i ? &shared : &alone, "{'op': 'make', 'scenario': 'assassin', 'envs': 2}");
        ask(i ? &shared : &alone, "{'op': 'reset', 'batch': 1, 'seed': 1}");
    }
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) CHECK(pthread_create(&threads[i], NULL, take_steps, &shared.session) == 0, "no thread");
    for (int i = 0; i < THREADS; i++) take_steps(&alone.session);
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    CHECK(strcmp(ask(&shared, rollout), ask(&alone, rollout)) == 0, "steps from several threads led to other games");

    for (int i = 0; i < THREADS; i++) CHECK(pthread_create(&threads[i], NULL, step_until_closed, &shared.session) == 0, "no thread");
    take_steps(&alone.session);
    leave(&shared);
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    leave(&alone);
}
