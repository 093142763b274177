#include <inttypes.h>
#include <math.h>

#include "support.h"

enum { MAX_SEATS = 4, WIN = 360, MATCH = 6 };

struct seats {
    int count;
    char names[MAX_SEATS][32];
};

static struct seats seats_of(const char *made) {
    struct seats seats = {0};
    const char *list = field(made, "seats");
    for (int used; *list != ']'; list += 1 + used) {
        CHECK(seats.count < MAX_SEATS && sscanf(list + 1, "\"%31[^\"]\"%n", seats.names[seats.count++], &used) == 1, "bad seats");
    }
    return seats;
}

static double return_of(const char *step, const char *seat) { return strtod(field(field(step, "returns"), seat), NULL); }

/* A random player's structured actions meet the champion's, from each seat in turn. */
void games_against_the_champion_end(const char *scenario) {
    struct client c = join();
    struct seats seats = seats_of(ask(&c, "{'op': 'make', 'scenario': '%s', 'envs': 1, 'autoreset': 'off'}", scenario));
    double champion = 0;
    for (int game = 0; game < MATCH; game++) {
        const char *step = ask(&c, "{'op': 'reset', 'batch': 1, 'seed': %d}", game);
        for (long seat; (seat = first(field(step, "seat"))) >= 0;) {
            const char *agent = seat == game % 2 ? "champion" : "random";
            const char *list = field(ask(&c, "{'op': 'act', 'batch': 1, 'agent': '%s', 'structured': true}", agent), "actions");
            step = ask(&c, "{'op': 'play', 'batch': 1, 'env': 0, 'action': %.*s}", (int)strcspn(list, "}"), list + 1);
        }
        CHECK(first(field(step, "terminated")) == 1, "%s: game %d did not end by the rules", scenario, game);
        champion += return_of(step, seats.names[game % 2]) / MATCH;
    }
    printf("%s: the champion's mean return in %d games against random is %.2f\n", scenario, MATCH, champion);
    CHECK(champion > 0, "the champion lost");
    leave(&c);
}

/* The hash is 64-bit FNV-1a, of what env/golden_test.go feeds it. */
static void hash_number(uint64_t *hash, long number, int bytes) {
    for (int i = 0; i < bytes; i++) *hash = (*hash ^ ((uint64_t)number >> 8 * i & 0xff)) * 0x100000001b3;
}

static void hash_bytes(uint64_t *hash, const char *list) {
    for (char *next = (char *)list; *next != ']';) hash_number(hash, strtol(next + 1, &next, 10), 1);
}

static void hash_result(uint64_t *hash, const char *step, const struct seats *seats) {
    const char *winners = field(step, "winners");
    long set = 0;
    for (int i = 0; i < seats->count; i++) {
        const char *named = strstr(winners, seats->names[i]);
        if (named && named < strchr(winners, ']')) set |= 1 << i;
    }
    hash_number(hash, set, 1);
    for (int i = 0; i < MAX_SEATS; i++) hash_number(hash, i < seats->count ? lround(WIN * return_of(step, seats->names[i])) : 0, 2);
}

/* A sample is named like "ratrace,warbands=4". Its games start as one batch, and are played one by one in another. */
static uint64_t signature(const char *sample, int games, int *decisions) {
    char config[256] = "", *end = config;
    int name = (int)strcspn(sample, ",");
    for (const char *at = sample + name; *at; at++) {
        end += sprintf(end, *at == ',' ? "\\n" : *at == '=' ? ": " : "%c", *at);
    }
    struct client c = join();
    const char *make = "{'op': 'make', 'scenario': '%.*s', 'config': '%s', 'envs': %d, 'autoreset': 'off'}";
    ask(&c, make, name, sample, config, games);
    struct seats seats = seats_of(ask(&c, make, name, sample, config, 1));
    ask(&c, "{'op': 'reset', 'batch': 1, 'seed': 0}");

    uint64_t hash = 0xcbf29ce484222325;
    for (int game = 0; game < games; game++) {
        const char *step = ask(&c, "{'op': 'clone', 'batch': 2, 'from': {'batch': 1, 'env': %d}}", game);
        for (; first(field(step, "seat")) >= 0; ++*decisions) {
            hash_bytes(&hash, field(step, "seat"));
            hash_bytes(&hash, field(step, "obs"));
            hash_bytes(&hash, field(step, "mask"));
            long action = first(field(ask(&c, "{'op': 'act', 'batch': 2, 'agent': 'scripted'}"), "actions"));
            hash_number(&hash, action, 4);
            step = ask(&c, "{'op': 'step', 'batch': 2, 'actions': [%ld]}", action);
        }
        hash_result(&hash, step, &seats);
    }
    leave(&c);
    return hash;
}

void scripted_games_have_the_native_signatures(const char *testdata, const char *scenario) {
    char *golden = slurp(testdata, scenario, ".golden");
    int checked = 0;
    for (const char *line = golden; (line = strstr(line, "\nsignature of ")); line++) {
        char sample[80];
        uint64_t want;
        int games, want_decisions, decisions = 0;
        if (sscanf(line, " signature of %79s scripted: %" SCNx64 " (%d games, %d", sample, &want, &games, &want_decisions) != 4) continue;
        sample[strlen(sample) - 1] = 0; /* the comma */
        uint64_t got = signature(sample, games, &decisions);
        printf("%s: signature %016" PRIx64 " of %d decisions\n", sample, got, decisions);
        CHECK(got == want && decisions == want_decisions, "the native one is %016" PRIx64 " of %d", want, want_decisions);
        checked++;
    }
    CHECK(checked > 0, "%s.golden has no scripted signature", scenario);
    free(golden);
}
