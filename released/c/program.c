// A program written against the header beside it, which must work with every later library. It uses
// every function, field and constant. Never bring it up to date.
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

_Static_assert(PLYBOUND_ALIGNMENT == 8 && PLYBOUND_HASHED == 1 && PLYBOUND_ENDLESS == 2, "");

// The game: take one to three stones, and whoever takes the last wins. Multiples of four lose.

typedef struct {
    uint32_t stones;
    uint32_t turn;
} pile;

enum { STONES = 21, UNDO = 1, EVALUATE = 2, BOUNDS = 4, MUST_RESPOND = 8, NOISY_MOVES = 16 };

static unsigned called;

static uint32_t stones(const void *position) { return ((const pile *)position)->stones; }

static uint32_t mover(const void *position) { return ((const pile *)position)->turn; }

static void moves(const void *position, plybound_moves *list) {
    for (uint32_t taken = 1; taken <= 3 && taken <= stones(position); taken++) {
        plybound_add_move(list, taken, (int16_t)taken);
    }
}

static void play(void *position, uint32_t taken, void *record) {
    pile *now = position;
    *(pile *)record = *now;
    *now = (pile){now->stones - taken, now->turn ^ 1};
}

static void undo(void *position, uint32_t taken, const void *record) {
    called |= UNDO;
    EXPECT(stones(position) + taken == stones(record));
    *(pile *)position = *(const pile *)record;
}

static plybound_verdict outcome(const void *position) {
    return stones(position) == 0 ? PLYBOUND_LOSS : PLYBOUND_UNKNOWN;
}

static void key(const void *position, uint64_t *words) { words[0] = stones(position); }

static int32_t evaluate(const void *position) {
    called |= EVALUATE;
    return stones(position) % 4 == 0 ? -70 : 70;
}

static void bounds(const void *position, plybound_verdict *least, plybound_verdict *most) {
    called |= BOUNDS;
    *least = stones(position) == 3 ? PLYBOUND_DRAW : *least;
    *most = stones(position) == 4 ? PLYBOUND_DRAW : *most;
}

static bool must_respond(const void *position) {
    called |= MUST_RESPOND;
    return stones(position) == 4;
}

static void noisy_moves(const void *position, plybound_moves *list) {
    called |= NOISY_MOVES;
    if (stones(position) <= 3) {
        plybound_add_move(list, stones(position), 0);
    }
}

static uint32_t nobody(const void *position) { return mover(position) + 2; }

// Every struct, and the buffer, is followed by bytes that the library must neither read nor write.

#define FENCED(type)                                                                               \
    struct {                                                                                       \
        type value;                                                                                \
        unsigned char fence[256];                                                                  \
    }

enum { FENCE = 0xEE };

static FENCED(plybound_game) game;
static FENCED(plybound_options) options;
static FENCED(plybound_findings) found;
static _Alignas(PLYBOUND_ALIGNMENT) unsigned char buffer[8192];
static plybound_search *search;

static bool is_fence(const unsigned char *bytes, size_t count) {
    return bytes[0] == FENCE && memcmp(bytes, bytes + 1, count - 1) == 0;
}

typedef struct {
    plybound_code (*size)(const plybound_game *, size_t, size_t *);
    plybound_code (*init)(void *, size_t, const plybound_game *, const void *,
                          const plybound_options *, plybound_search **);
} kind;

static const kind SOLVER = {plybound_solver_size, plybound_solver_init};
static const kind ENGINE = {plybound_engine_size, plybound_engine_init};

static void set_defaults(void) {
    memset(&game, FENCE, sizeof game);
    memset(&options, FENCE, sizeof options);
    game.value = (plybound_game){
        .size = sizeof game.value,
        .position_bytes = sizeof(pile),
        .undo_bytes = sizeof(pile),
        .key_bits = 5,
        .max_plies = STONES,
        .max_moves = 3,
        .stacked_moves = 3 * STONES,
        .mover = mover,
        .moves = moves,
        .play = play,
        .outcome = outcome,
        .key = key,
        .undo = undo,
        .evaluate = evaluate,
        .bounds = bounds,
        .must_respond = must_respond,
        .noisy_moves = noisy_moves,
    };
    options.value = (plybound_options){.size = sizeof options.value};
}

static plybound_code start(kind of, size_t bytes, uint32_t count) {
    memset(buffer, FENCE, sizeof buffer);
    return of.init(buffer, bytes, &game.value, &(pile){count, 0}, &options.value, &search);
}

static plybound_findings finish(void) {
    plybound_code status = PLYBOUND_RUNNING;
    while (status == PLYBOUND_RUNNING) {
        status = plybound_step(search, 10);
    }
    memset(&found, FENCE, sizeof found);
    found.value.size = sizeof found.value;
    EXPECT(plybound_result(search, &found.value) == PLYBOUND_OK);
    EXPECT(found.value.size == sizeof found.value && found.value.status == status);
    EXPECT(is_fence(found.fence, sizeof found.fence));
    return found.value;
}

static plybound_findings ask(kind of, uint32_t count) {
    EXPECT(start(of, sizeof buffer, count) == PLYBOUND_OK);
    return finish();
}

// In no more of the buffer than the size query asks for.
static void plays_perfectly(kind of, size_t table_bytes, uint32_t count) {
    size_t bytes = 0;
    set_defaults();
    EXPECT(of.size(&game.value, table_bytes, &bytes) == PLYBOUND_OK && bytes < sizeof buffer);
    EXPECT(table_bytes > 0 || start(of, bytes - 1, count) == PLYBOUND_ERROR_SHORT_BUFFER);
    EXPECT(start(of, bytes, count) == PLYBOUND_OK);
    while (count > 0) {
        plybound_findings now = finish();
        EXPECT(now.status == PLYBOUND_OK && now.proved && now.has_move);
        EXPECT(now.verdict == (count % 4 == 0 ? PLYBOUND_LOSS : PLYBOUND_WIN));
        EXPECT(count % 4 == 0 || now.best_move == count % 4);
        EXPECT(plybound_play(search, now.best_move) == PLYBOUND_OK);
        count -= now.best_move;
    }
    EXPECT(!finish().has_move && is_fence(buffer + bytes, sizeof buffer - bytes));
}

static void keeps_limits(kind of) {
    set_defaults();
    plybound_findings whole = ask(of, STONES);
    EXPECT(whole.nodes > 3 && whole.evictions <= whole.nodes);

    options.value.nodes = 3;
    EXPECT(plybound_reset(search, &(pile){STONES, 1}, &options.value) == PLYBOUND_OK);
    plybound_findings cut = finish();
    EXPECT(cut.status == PLYBOUND_OUT_OF_NODES && cut.nodes == 3 && !cut.proved);

    set_defaults();
    options.value.max_depth = 2;
    EXPECT(ask(of, STONES).depth == 2);

    set_defaults();
    game.value.flags = PLYBOUND_HASHED;
    EXPECT(!ask(of, STONES).proved && found.value.verdict == PLYBOUND_WIN);
    game.value.flags = PLYBOUND_ENDLESS;
    EXPECT(ask(of, STONES).proved && found.value.verdict == PLYBOUND_WIN);

    set_defaults();
    game.value.max_plies = 2;
    EXPECT(ask(of, STONES).status == PLYBOUND_OUT_OF_PLIES);
}

static void scores(void) {
    set_defaults();
    EXPECT(ask(ENGINE, 9).plies == 5 && found.value.score > 10000);
    options.value.max_depth = 1;
    EXPECT(ask(ENGINE, STONES).score == 70 && found.value.plies == -1);

    set_defaults();
    options.value.level = 1;
    uint32_t chosen = 0;
    for (options.value.seed = 0; options.value.seed < 50; options.value.seed++) {
        chosen |= 1U << ask(ENGINE, STONES).best_move;
    }
    EXPECT((chosen & (chosen - 1)) != 0);
}

static void refuses(kind of) {
    set_defaults();
    EXPECT(plybound_step(NULL, 1) == PLYBOUND_ERROR_NULL);
    EXPECT(plybound_step((void *)(buffer + 1), 1) == PLYBOUND_ERROR_MISALIGNED);
    EXPECT(start(of, 64, STONES) == PLYBOUND_ERROR_SHORT_BUFFER);
    EXPECT(plybound_step((void *)buffer, 1) == PLYBOUND_ERROR_NOT_A_SEARCH);
    EXPECT(start(of, sizeof buffer, STONES) == PLYBOUND_OK);
    EXPECT(plybound_play(search, 4) == PLYBOUND_ERROR_ILLEGAL_MOVE);
    game.value.mover = nobody;
    EXPECT(start(of, sizeof buffer, STONES) == PLYBOUND_OK);
    EXPECT(plybound_step(search, 100) == PLYBOUND_ERROR_FAULTY_GAME);
    options.value.level = 11;
    EXPECT(start(of, sizeof buffer, STONES) == PLYBOUND_ERROR_RANGE);
    options.value.size = 0;
    EXPECT(start(of, sizeof buffer, STONES) == PLYBOUND_ERROR_STRUCT_SIZE);
}

int main(void) {
    const kind kinds[] = {SOLVER, ENGINE};
    for (int index = 0; index < 2; index++) {
        plays_perfectly(kinds[index], 0, 13);
        plays_perfectly(kinds[index], 2048, STONES);
        keeps_limits(kinds[index]);
        refuses(kinds[index]);
    }
    scores();
    EXPECT(called == (UNDO | EVALUATE | BOUNDS | MUST_RESPOND | NOISY_MOVES));
    return 0;
}
