// When an engine prunes and tries the null move, on a board too large for it to solve.
#include <string.h>

#include "maze.h"

// Domineering on 7x7, in rows of eight bits. A move is the bit of its first square.
typedef struct {
    uint64_t free;
    uint64_t turn;
} board;

enum { SKIP = 64, NODES = 20000 };

static const board START = {.free = 0x7F7F7F7F7F7F7F};
static bool offers_to_skip;
static int skips;

static unsigned reach(uint64_t turn) { return turn == 0 ? 8 : 1; }

static uint64_t places(const board *at, uint64_t turn) { return at->free & at->free >> reach(turn); }

static uint32_t mover(const void *position) { return (uint32_t)((const board *)position)->turn; }

static void moves(const void *position, plybound_moves *list) {
    for (uint64_t left = places(position, mover(position)); left != 0; left &= left - 1) {
        plybound_add_move(list, (uint32_t)__builtin_ctzll(left), 0);
    }
}

static void play(void *position, uint32_t move, void *record) {
    (void)record;
    board *at = position;
    if (move == SKIP) {
        skips++;
    } else {
        CHECK(places(at, at->turn) >> move & 1);
        at->free ^= (1 | (uint64_t)1 << reach(at->turn)) << move;
    }
    at->turn ^= 1;
}

static plybound_verdict outcome(const void *position) {
    return places(position, mover(position)) == 0 ? PLYBOUND_LOSS : PLYBOUND_UNKNOWN;
}

static void key(const void *position, uint64_t *words) { words[0] = ((const board *)position)->free; }

static int32_t evaluate(const void *position) {
    return 50 * (__builtin_popcountll(places(position, mover(position))) -
                 __builtin_popcountll(places(position, mover(position) ^ 1)));
}

static bool null_move(const void *position, uint32_t *move) {
    CHECK(outcome(position) == PLYBOUND_UNKNOWN);
    *move = SKIP;
    return offers_to_skip;
}

static const plybound_game DOMINEERING = {
    .size = sizeof(plybound_game),
    .position_bytes = sizeof(board),
    .key_bits = 56,
    .max_plies = 24,
    .max_moves = 42,
    .mover = mover,
    .moves = moves,
    .play = play,
    .outcome = outcome,
    .key = key,
    .evaluate = evaluate,
    .null_move = null_move,
};

// Counts `skips` afresh, and returns the depth reached.
static int think(const plybound_game *game, plybound_options options) {
    static _Alignas(PLYBOUND_ALIGNMENT) unsigned char buffer[1 << 18];
    options.size = sizeof options;
    options.nodes = NODES;
    skips = 0;
    plybound_search *search = NULL;
    CHECK(ENGINE->init(buffer, sizeof buffer, game, &START, &options, &search) == PLYBOUND_OK);
    plybound_findings found = finish(search, 7);

    board root = {0};
    CHECK(plybound_position(search, &root) == PLYBOUND_OK);
    CHECK(memcmp(&root, &START, sizeof root) == 0);
    uint32_t line[24] = {0};
    size_t count = 0;
    CHECK(plybound_variation(search, line, 24, &count) == PLYBOUND_OK && count > 0);
    for (size_t ply = 0; ply < count; ply++) {
        CHECK(plybound_play(search, SKIP) == PLYBOUND_ERROR_ILLEGAL_MOVE);
        CHECK(plybound_play(search, line[ply]) == PLYBOUND_OK);
    }
    return found.depth;
}

void test_pruning(void) {
    offers_to_skip = true;
    int unpruned = think(&DOMINEERING, (plybound_options){.flags = PLYBOUND_NO_PRUNING});
    CHECK(skips == 0);
    int by_default = think(&DOMINEERING, (plybound_options){0});
#ifdef NO_PRUNING
    CHECK(skips == 0 && by_default == unpruned);
#else
    CHECK(skips > 0 && by_default > unpruned);
#endif

    const plybound_options even[] = {
        {.max_depth = 20},
        {.level = 9},
        {.flags = PLYBOUND_NO_PRUNING | PLYBOUND_OWN_NOISE, .noise = 10},
    };
    for (size_t index = 0; index < sizeof even / sizeof even[0]; index++) {
        think(&DOMINEERING, even[index]);
        CHECK(skips == 0);
    }

    // As from a program whose header ends before the callback.
    plybound_game older = DOMINEERING;
    older.size = offsetof(plybound_game, null_move);
    int without = think(&older, (plybound_options){0});
    CHECK(skips == 0);
    offers_to_skip = false;
    CHECK(think(&DOMINEERING, (plybound_options){0}) == without && skips == 0);
}
