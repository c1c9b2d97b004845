// Weights that the command trained for 6x6 Domineering, in the same game written in C.
#include <string.h>

#include "maze.h"

enum { SIDE = 6, SQUARES = SIDE * SIDE };

// The first player's dominoes stand upright. A move is the first square that it covers.
typedef struct {
    uint64_t covered;
    uint32_t mover;
} board;

static plybound_weights *learned;

static uint64_t domino(const board *at, uint32_t square) {
    return (1 | UINT64_C(1) << (at->mover == 0 ? SIDE : 1)) << square;
}

static bool fits(const board *at, uint32_t square) {
    uint32_t along = at->mover == 0 ? square / SIDE : square % SIDE;
    return along + 1 < SIDE && (domino(at, square) & at->covered) == 0;
}

static uint32_t mover(const void *at) { return ((const board *)at)->mover; }
static void key(const void *at, uint64_t *words) { *words = ((const board *)at)->covered; }
static int32_t evaluate(const void *at) { return plybound_evaluate(learned, at); }

static void moves(const void *at, plybound_moves *list) {
    for (uint32_t square = 0; square < SQUARES; square++) {
        if (fits(at, square)) plybound_add_move(list, square, 0);
    }
}

static void play(void *position, uint32_t square, void *record) {
    (void)record;
    board *at = position;
    at->covered |= domino(at, square);
    at->mover ^= 1;
}

static plybound_verdict outcome(const void *at) {
    for (uint32_t square = 0; square < SQUARES; square++) {
        if (fits(at, square)) return PLYBOUND_UNKNOWN;
    }
    return PLYBOUND_LOSS;
}

static void unturned_features(const void *at, plybound_features *set) {
    plybound_add_features(set, 0, ((const board *)at)->covered);
}

// The board is turned so that the mover's dominoes lie flat.
static void features(const void *position, plybound_features *set) {
    const board *at = position;
    if (at->mover == 1) {
        unturned_features(at, set);
        return;
    }
    for (uint32_t square = 0; square < SQUARES; square++) {
        if (at->covered >> square & 1) plybound_add_feature(set, square % SIDE * SIDE + square / SIDE);
    }
}

static const board START = {0};
static const plybound_game DOMINEERING = {
    .size = sizeof(plybound_game), .position_bytes = sizeof(board), .key_bits = SQUARES,
    .max_plies = SQUARES / 2, .max_moves = SQUARES, .mover = mover, .moves = moves, .play = play,
    .outcome = outcome, .key = key, .evaluate = evaluate, .features = features,
    .columns = SIDE, .rows = SIDE, .planes = 1};

static void refuses_what_does_not_fit(void *buffer, size_t bytes, unsigned char *file, size_t length) {
    plybound_game game = DOMINEERING;
    plybound_weights *none = NULL;
#define LOAD(room, file_bytes) plybound_weights_init(buffer, room, &game, &START, file, file_bytes, &none)
    CHECK(LOAD(bytes - 1, length) == PLYBOUND_ERROR_SHORT_BUFFER);
    CHECK(LOAD(bytes, length - 1) == PLYBOUND_ERROR_DAMAGED_WEIGHTS);
    const size_t places[] = {0, 17, length / 2};
    const plybound_code codes[] = {PLYBOUND_ERROR_NOT_WEIGHTS, PLYBOUND_ERROR_WEIGHTS_VERSION,
                                   PLYBOUND_ERROR_DAMAGED_WEIGHTS};
    for (size_t n = 0; n < 3; n++) {
        file[places[n]] ^= 1;
        CHECK(LOAD(bytes, length) == codes[n]);
        file[places[n]] ^= 1;
    }
    game.features = unturned_features;
    CHECK(LOAD(bytes, length) == PLYBOUND_ERROR_OTHER_GAME);
    game.extra_features = 1;
    CHECK(LOAD(bytes, length) == PLYBOUND_ERROR_OTHER_LAYOUT);
    game.features = NULL;
    CHECK(LOAD(bytes, length) == PLYBOUND_ERROR_NULL);
    CHECK(none == NULL && plybound_evaluate(buffer, &START) == 0 && plybound_decisive_lead(none) == 0);
}

void test_weights(void) {
    static unsigned char unaligned[1 + 16384];
    unsigned char *file = unaligned + 1;
    FILE *stored = fopen("../tests/data/weights/v1/domineering.weights", "rb");
    CHECK(stored != NULL);
    size_t length = fread(file, 1, sizeof unaligned - 1, stored), bytes = 0;
    CHECK(fclose(stored) == 0);
    CHECK(plybound_weights_size(&DOMINEERING, file, length, &bytes) == PLYBOUND_OK);
    void *buffer = malloc(bytes);
    CHECK(buffer != NULL);
    memset(buffer, 0xA7, bytes);
    refuses_what_does_not_fit(buffer, bytes, file, length);

    CHECK(plybound_weights_init(buffer, bytes, &DOMINEERING, &START, file, length, &learned) == PLYBOUND_OK);
    CHECK(plybound_decisive_lead(learned) == 100);
    static uint64_t memory[2048];
    const plybound_options options = {.size = sizeof options, .max_depth = 2};
    plybound_search *search = NULL;
    CHECK(plybound_engine_init(memory, sizeof memory, &DOMINEERING, &START, &options, &search) == PLYBOUND_OK);
    CHECK(finish(search, 100).score == 223);
    free(buffer);
}
