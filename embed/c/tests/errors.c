// Every error code, from both kinds of search.
#include <string.h>

#include "maze.h"

static _Alignas(PLYBOUND_ALIGNMENT) unsigned char buffer[16384], spare[16384];
static maze built;
static walker at;
static plybound_search *search;
static plybound_code (*size)(const plybound_game *, size_t, size_t *);
static plybound_code (*init)(void *, size_t, const plybound_game *, const void *,
                             const plybound_options *, plybound_search **);

static plybound_code start(const plybound_game *game, const plybound_options *options) {
    return init(buffer, sizeof buffer, game, &at, options, &search);
}

static void null_pointers(void) {
    size_t bytes = 0;
    plybound_findings found = {.size = sizeof found};
    CHECK(size(NULL, 0, &bytes) == PLYBOUND_ERROR_NULL);
    CHECK(size(&built.game, 0, NULL) == PLYBOUND_ERROR_NULL);
    CHECK(start(NULL, NULL) == PLYBOUND_ERROR_NULL);
    CHECK(init(NULL, sizeof buffer, &built.game, &at, NULL, &search) == PLYBOUND_ERROR_NULL);
    CHECK(init(buffer, sizeof buffer, &built.game, NULL, NULL, &search) == PLYBOUND_ERROR_NULL);
    CHECK(init(buffer, sizeof buffer, &built.game, &at, NULL, NULL) == PLYBOUND_ERROR_NULL);
    CHECK(plybound_step(NULL, 1) == PLYBOUND_ERROR_NULL);
    CHECK(plybound_play(NULL, 1) == PLYBOUND_ERROR_NULL);
    CHECK(plybound_result(NULL, &found) == PLYBOUND_ERROR_NULL);
    CHECK(plybound_reset(NULL, &at, NULL) == PLYBOUND_ERROR_NULL);
    CHECK(start(&built.game, NULL) == PLYBOUND_OK);
    CHECK(plybound_result(search, NULL) == PLYBOUND_ERROR_NULL);
    CHECK(plybound_reset(search, NULL, NULL) == PLYBOUND_ERROR_NULL);
    plybound_add_move(NULL, 1, 0);
}

static void bad_buffers(void) {
    size_t least = 0;
    size_t more = 0;
    CHECK(size(&built.game, 0, &least) == PLYBOUND_OK);
    CHECK(size(&built.game, 4096, &more) == PLYBOUND_OK && more == least + 4096);
    CHECK(size(&built.game, SIZE_MAX, &more) == PLYBOUND_ERROR_RANGE);

    memset(buffer, 0x5A, sizeof buffer);
    memset(spare, 0x5A, sizeof spare);
    search = NULL;
    for (size_t offset = 1; offset < PLYBOUND_ALIGNMENT; offset++) {
        CHECK(init(buffer + offset, least, &built.game, &at, NULL, &search) ==
              PLYBOUND_ERROR_MISALIGNED);
    }
    for (size_t bytes = 0; bytes < least; bytes++) {
        CHECK(init(buffer, bytes, &built.game, &at, NULL, &search) == PLYBOUND_ERROR_SHORT_BUFFER);
    }
    CHECK(init(buffer, SIZE_MAX, &built.game, &at, NULL, &search) == PLYBOUND_ERROR_RANGE);
    CHECK(search == NULL && memcmp(buffer, spare, sizeof buffer) == 0);

    CHECK(plybound_step((void *)spare, 1) == PLYBOUND_ERROR_NOT_A_SEARCH);
    CHECK(plybound_step((void *)(spare + 1), 1) == PLYBOUND_ERROR_MISALIGNED);
    CHECK(init(buffer, least, &built.game, &at, NULL, &search) == PLYBOUND_OK);
    memcpy(spare, buffer, sizeof buffer);
    CHECK(plybound_reset((void *)spare, &at, NULL) == PLYBOUND_ERROR_NOT_A_SEARCH);
}

#define REFUSES(field, value, code)                                                                \
    do {                                                                                           \
        plybound_game changed = built.game;                                                        \
        size_t bytes = 0;                                                                          \
        changed.field = (value);                                                                   \
        CHECK(size(&changed, 0, &bytes) == (code) && start(&changed, NULL) == (code));             \
    } while (0)

static void bad_games(void) {
    REFUSES(size, 0, PLYBOUND_ERROR_STRUCT_SIZE);
    REFUSES(size, sizeof(plybound_game) - 1, PLYBOUND_ERROR_STRUCT_SIZE);
    REFUSES(size, UINT32_MAX, PLYBOUND_ERROR_STRUCT_SIZE);
    REFUSES(mover, NULL, PLYBOUND_ERROR_NULL);
    REFUSES(moves, NULL, PLYBOUND_ERROR_NULL);
    REFUSES(play, NULL, PLYBOUND_ERROR_NULL);
    REFUSES(outcome, NULL, PLYBOUND_ERROR_NULL);
    REFUSES(key, NULL, PLYBOUND_ERROR_NULL);
    REFUSES(undo, NULL, PLYBOUND_ERROR_RANGE);
    REFUSES(flags, 4, PLYBOUND_ERROR_RANGE);
    REFUSES(position_bytes, 0, PLYBOUND_ERROR_RANGE);
    REFUSES(key_bits, 0, PLYBOUND_ERROR_RANGE);
    REFUSES(key_bits, 257, PLYBOUND_ERROR_RANGE);
    REFUSES(max_plies, 0, PLYBOUND_ERROR_RANGE);
    REFUSES(max_plies, 2001, PLYBOUND_ERROR_RANGE);
    REFUSES(max_moves, 0, PLYBOUND_ERROR_RANGE);
    REFUSES(max_moves, 65536, PLYBOUND_ERROR_RANGE);
    REFUSES(stacked_moves, DOORS - 1, PLYBOUND_ERROR_RANGE);
}

static void bad_options_and_moves(bool engine) {
    const plybound_options wrong[] = {
        {.size = sizeof(plybound_options), .level = 11},
        {.size = sizeof(plybound_options), .level = 257},
        {.size = sizeof(plybound_options), .max_depth = 256},
    };
    const plybound_options unsized = {.level = 1};
    const plybound_options easy = {.size = sizeof easy, .level = 1};
    CHECK(start(&built.game, &unsized) == PLYBOUND_ERROR_STRUCT_SIZE);
    CHECK(start(&built.game, &easy) == (engine ? PLYBOUND_OK : PLYBOUND_ERROR_RANGE));

    CHECK(start(&built.game, NULL) == PLYBOUND_OK && plybound_step(search, 60) >= 0);
    memcpy(spare, buffer, sizeof buffer);
    for (size_t index = 0; index < sizeof wrong / sizeof wrong[0]; index++) {
        CHECK(start(&built.game, &wrong[index]) == PLYBOUND_ERROR_RANGE);
        CHECK(plybound_reset(search, &at, &wrong[index]) == PLYBOUND_ERROR_RANGE);
    }
    CHECK(memcmp(buffer, spare, sizeof buffer) == 0);
    CHECK(plybound_play(search, 12345) == PLYBOUND_ERROR_ILLEGAL_MOVE);
    CHECK(plybound_play(search, ~built.rooms[0].doors[0]) == PLYBOUND_OK);
}

// What a program built against a later header would pass.
static void longer_structs(void) {
    struct {
        plybound_options known;
        uint64_t later;
    } options = {.known.size = sizeof options, .later = 1};
    CHECK(start(&built.game, &options.known) == PLYBOUND_ERROR_STRUCT_SIZE);
    options.later = 0;
    CHECK(start(&built.game, &options.known) == PLYBOUND_OK);

    struct {
        plybound_findings known;
        uint64_t later;
    } found = {.known.size = sizeof found, .later = 1};
    CHECK(plybound_result(search, &found.known) == PLYBOUND_OK);
    CHECK(found.known.size == sizeof found && found.later == 0);
    found.known.size = sizeof found.known - 1;
    CHECK(plybound_result(search, &found.known) == PLYBOUND_ERROR_STRUCT_SIZE);
}

static uint32_t third_player(const void *position) { return position != NULL ? 2 : 0; }

static plybound_verdict no_such_verdict(const void *position) { return position != NULL ? 4 : 0; }

static void no_moves(const void *position, plybound_moves *list) { (void)position, (void)list; }

static void crossed_bounds(const void *position, plybound_verdict *least, plybound_verdict *most) {
    (void)position;
    *least = PLYBOUND_WIN;
    *most = PLYBOUND_DRAW;
}

static void faulty_games(void) {
    plybound_game games[] = {built.game, built.game, built.game, built.game};
    games[0].mover = third_player;
    games[1].outcome = no_such_verdict;
    games[2].moves = no_moves;
    games[2].bounds = NULL;
    games[3].bounds = crossed_bounds;
    for (size_t index = 0; index < sizeof games / sizeof games[0]; index++) {
        plybound_findings found = {.size = sizeof found};
        CHECK(start(&games[index], NULL) == PLYBOUND_OK);
        CHECK(plybound_step(search, 1000) == PLYBOUND_ERROR_FAULTY_GAME);
        CHECK(plybound_result(search, &found) == PLYBOUND_ERROR_FAULTY_GAME && !found.proved);
    }
    CHECK(plybound_reset(search, &at, NULL) == PLYBOUND_OK);
    CHECK(plybound_step(search, 0) == PLYBOUND_RUNNING);
}

void test_errors(void) {
    for (uint32_t seed = 0; built.game.undo == NULL; seed++) {
        build_maze(&built, seed, false);
    }
    at = start_in(&built, 0);
    for (int kind = 0; kind < 2; kind++) {
        size = kind == 1 ? plybound_engine_size : plybound_solver_size;
        init = kind == 1 ? plybound_engine_init : plybound_solver_init;
        null_pointers();
        bad_buffers();
        bad_games();
        bad_options_and_moves(kind == 1);
        longer_structs();
        faulty_games();
    }
}
