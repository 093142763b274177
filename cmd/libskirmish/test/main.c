/* Tests the library as a C program uses it. The argument is the folder that holds the golden files. */
#include <stdarg.h>

#include "support.h"

#define RUN(test) (printf("%s\n", #test), fflush(stdout), test)

int main(int argc, char **argv) {
    CHECK(argc == 2, "usage: %s env/testdata", argv[0]);
    const char *scenarios[] = {"assassin", "assassination", "ratrace", "snatch"};
    for (size_t i = 0; i < sizeof scenarios / sizeof *scenarios; i++) {
        games_against_the_champion_end(scenarios[i]);
        scripted_games_have_the_native_signatures(argv[1], scenarios[i]);
    }
    RUN(bad_calls_are_refused());
    RUN(a_reply_outlives_its_session());
    RUN(msgpack_is_answered_in_msgpack());
    RUN(threads_may_share_a_session_and_close_it());
    puts("ok");
    return 0;
}

struct client join(void) {
    struct client c = {skirmish_open(), NULL};
    CHECK(c.session != 0, "no session");
    return c;
}

void leave(struct client *c) {
    skirmish_free(c->reply);
    skirmish_close(c->session);
}

const char *ask(struct client *c, const char *format, ...) {
    char request[512];
    va_list values;
    va_start(values, format);
    int size = vsnprintf(request, sizeof request, format, values);
    va_end(values);
    CHECK(size > 0 && (size_t)size < sizeof request, "the request is too long: %s", request);
    for (char *quote = request; (quote = strchr(quote, '\''));) *quote = '"';

    skirmish_free(c->reply);
    c->reply = skirmish_call(c->session, request, (size_t)size, NULL);
    CHECK(c->reply && strncmp(c->reply, "{\"error\"", 8) != 0, "%s got %s", request, c->reply ? c->reply : "NULL");
    return c->reply;
}

const char *field(const char *reply, const char *name) {
    char key[64];
    int size = snprintf(key, sizeof key, "\"%s\":", name);
    const char *found = strstr(reply, key);
    CHECK(found, "no %s in %.200s", key, reply);
    return found + size;
}

long first(const char *list) { return strtol(list + 1, NULL, 10); }

char *slurp(const char *folder, const char *name, const char *suffix) {
    char path[1024];
    snprintf(path, sizeof path, "%s/%s%s", folder, name, suffix);
    FILE *file = fopen(path, "rb");
    CHECK(file && fseek(file, 0, SEEK_END) == 0, "cannot read %s", path);
    size_t size = (size_t)ftell(file);
    char *text = calloc(size + 1, 1);
    rewind(file);
    CHECK(text && fread(text, 1, size, file) == size, "cannot read %s", path);
    fclose(file);
    return text;
}
