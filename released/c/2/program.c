// A program written against the header beside it, which must work with every later library. It uses
// what that header added to the one before, except `plybound_check`. Never bring it up to date.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "plybound.h"

#define EXPECT(condition) expect(condition, __LINE__, #condition)

static void expect(bool holds, int line, const char *text) {
    if (!holds) {
        (void)fprintf(stderr, "a released C program no longer works: line %d: %s\n", line, text);
        exit(1);
    }
}

// The game: take one to three stones. Whoever takes the last wins, by as many points as they took.

typedef struct {
    uint32_t stones;
    uint32_t last_taken;
    uint32_t turn;
} pile;

enum { STONES = 10, MOVE_INDEX = 1, MARGIN_BOUNDS = 2, WAITING_MOVE_COUNT = 4 };

static const pile START = {STONES, 0, 0};
static unsigned called;
static plybound_search *search;

static uint32_t stones(const void *position) { return ((const pile *)position)->stones; }

static uint32_t mover(const void *position) { return ((const pile *)position)->turn; }

static void moves(const void *position, plybound_moves *list) {
    for (uint32_t taken = 1; taken <= 3 && taken <= stones(position); taken++) {
        plybound_add_move(list, taken, 0);
    }
}

static void play(void *position, uint32_t taken, void *record) {
    pile *now = position;
    *(pile *)record = *now;
    *now = (pile){now->stones - taken, now->stones == taken ? taken : 0, now->turn ^ 1};
}

static void undo(void *position, uint32_t taken, const void *record) {
    EXPECT(stones(position) + taken == stones(record));
    *(pile *)position = *(const pile *)record;
}

static plybound_verdict outcome(const void *position) {
    return stones(position) == 0 ? PLYBOUND_LOSS : PLYBOUND_UNKNOWN;
}

static int32_t margin(const void *position) {
    return -(int32_t)((const pile *)position)->last_taken;
}

static void key(const void *position, uint64_t *words) {
    words[0] = 4 * stones(position) + (uint32_t)-margin(position);
}

static uint32_t move_index(const void *position, uint32_t taken) {
    called |= MOVE_INDEX;
    return (stones(position) - taken) % 4;
}

static void margin_bounds(const void *position, int32_t *least, int32_t *most) {
    (void)position;
    called |= MARGIN_BOUNDS;
    *least = -3;
    *most = 3;
}

static uint32_t waiting_move_count(const void *position) {
    called |= WAITING_MOVE_COUNT;
    return stones(position) < 3 ? stones(position) : 3;
}

static int32_t meddle(const void *position) {
    (void)position;
    EXPECT(search == NULL || plybound_undo(search) == PLYBOUND_ERROR_BUSY);
    return 0;
}

// Every struct is followed by bytes that the library must neither read nor write.

#define FENCED(type)                                                                               \
    struct {                                                                                       \
        type value;                                                                                \
        unsigned char fence[256];                                                                  \
    }

enum { FENCE = 0xEE };

static FENCED(plybound_game) game;
static FENCED(plybound_options) options;
static FENCED(plybound_findings) found;
static FENCED(plybound_ranking) ranking;
static _Alignas(PLYBOUND_ALIGNMENT) unsigned char buffer[65536];

static bool is_fence(const unsigned char *bytes, size_t count) {
    return bytes[0] == FENCE && memcmp(bytes, bytes + 1, count - 1) == 0;
}

static void set_defaults(void) {
    memset(&game, FENCE, sizeof game);
    memset(&options, FENCE, sizeof options);
    memset(&found, FENCE, sizeof found);
    memset(&ranking, FENCE, sizeof ranking);
    game.value = (plybound_game){
        .size = sizeof game.value,
        .position_bytes = sizeof(pile),
        .undo_bytes = sizeof(pile),
        .key_bits = 6,
        .max_plies = STONES,
        .max_moves = 3,
        .mover = mover,
        .moves = moves,
        .play = play,
        .outcome = outcome,
        .key = key,
        .undo = undo,
        .evaluate = meddle,
        .move_index = move_index,
        .margin = margin,
        .margin_bounds = margin_bounds,
        .waiting_move_count = waiting_move_count,
        .take_backs = 1,
        .decisive_lead = 50,
    };
    options.value = (plybound_options){.size = sizeof options.value};
    found.value.size = sizeof found.value;
}

typedef plybound_code (*init)(void *, size_t, const plybound_game *, const void *,
                              const plybound_options *, plybound_search **);

static void start(init kind, size_t bytes) {
    search = NULL;
    EXPECT(kind(buffer, bytes, &game.value, &START, &options.value, &search) == PLYBOUND_OK);
}

static plybound_findings finish(void) {
    while (plybound_step(search, 10) == PLYBOUND_RUNNING) {
    }
    EXPECT(plybound_result(search, &found.value) == PLYBOUND_OK);
    EXPECT(is_fence(found.fence, sizeof found.fence));
    return found.value;
}

static void wins(init kind, plybound_method method, uint16_t max_depth) {
    set_defaults();
    options.value.method = method;
    options.value.max_depth = max_depth;
    start(kind, sizeof buffer);
    EXPECT(finish().proved && found.value.verdict == PLYBOUND_WIN && found.value.best_move == 2);
}

static void has_every_method(void) {
    wins(plybound_solver_init, PLYBOUND_METHOD_EXACT, 0);
    wins(plybound_solver_init, PLYBOUND_METHOD_CUT, STONES + 1);
    wins(plybound_solver_init, PLYBOUND_METHOD_BRACKET, 0);
    wins(plybound_solver_init, PLYBOUND_METHOD_WINDOW, 0);
    wins(plybound_engine_init, PLYBOUND_METHOD_FULL, 0);
    wins(plybound_engine_init, PLYBOUND_METHOD_ASPIRATION, 0);
    wins(plybound_engine_init, PLYBOUND_METHOD_MTDF, 0);
    wins(plybound_engine_init, PLYBOUND_METHOD_MARGIN, 0);
    EXPECT(found.value.has_margin && found.value.margin_proved && found.value.margin == 1);
    EXPECT(found.value.least_margin == 1 && found.value.most_margin == 1);
    wins(plybound_engine_init, PLYBOUND_METHOD_PROVE_WIN, 0);
    wins(plybound_engine_init, PLYBOUND_METHOD_DISTANCE, 0);
    EXPECT(found.value.plies == 5);
    wins(plybound_pn_init, PLYBOUND_METHOD_DEFAULT, 0);
    size_t bytes = 0;
    EXPECT(plybound_pn_size(&game.value, 1024, &bytes) == PLYBOUND_OK && bytes <= sizeof buffer);
}

static void plays_and_takes_back(void) {
    set_defaults();
    start(plybound_engine_init, sizeof buffer);
    EXPECT(finish().stability == PLYBOUND_FINAL);
    uint32_t line[STONES];
    size_t count = 0;
    EXPECT(plybound_variation(search, line, STONES, &count) == PLYBOUND_OK);
    EXPECT(count >= 1 && line[0] == 2);

    pile now;
    EXPECT(plybound_play(search, 3) == PLYBOUND_OK);
    EXPECT(plybound_position(search, &now) == PLYBOUND_OK && now.stones == STONES - 3);
    EXPECT(plybound_undo(search) == PLYBOUND_OK);
    EXPECT(plybound_undo(search) == PLYBOUND_ERROR_NOTHING_TO_UNDO);
    options.value.level = 1;
    options.value.flags = PLYBOUND_OWN_NOISE;
    options.value.noise = 10;
    EXPECT(plybound_restart(search, &options.value) == PLYBOUND_OK && finish().has_move);

    EXPECT(plybound_thinking_time(60000, 0, PLYBOUND_STEADY) <
           plybound_thinking_time(60000, 0, PLYBOUND_CHANGING));
    EXPECT(plybound_engine_init(buffer, sizeof buffer, &game.value, buffer + 64, NULL, &search) ==
           PLYBOUND_ERROR_OVERLAP);
}

static void ranks(void) {
    set_defaults();
    start(plybound_engine_init, sizeof buffer);
    EXPECT(plybound_ranking_init(&ranking.value, PLYBOUND_MOST_RANKED) == PLYBOUND_OK);
    while (plybound_step_ranked(search, &ranking.value, 10) == PLYBOUND_RUNNING) {
    }
    EXPECT(plybound_ranked_move(&ranking.value, 0, &found.value) == PLYBOUND_OK);
    EXPECT(found.value.best_move == 2 && found.value.verdict == PLYBOUND_WIN);
    EXPECT(plybound_ranked_move(&ranking.value, 2, &found.value) == PLYBOUND_OK);
    EXPECT(found.value.verdict == PLYBOUND_LOSS);
    EXPECT(plybound_ranked_move(&ranking.value, 3, &found.value) == PLYBOUND_ERROR_RANGE);
    EXPECT(is_fence(ranking.fence, sizeof ranking.fence));
}

int main(void) {
    has_every_method();
    plays_and_takes_back();
    ranks();
    EXPECT(called == (MOVE_INDEX | MARGIN_BOUNDS | WAITING_MOVE_COUNT));
    return 0;
}
