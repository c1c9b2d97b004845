// Every error code, from every kind of search.
#include <string.h>

#include "maze.h"

static _Alignas(PLYBOUND_ALIGNMENT) unsigned char buffer[32768], spare[32768];
static maze built;
static walker at;
static plybound_search *search;
static const kind *of;

static plybound_code start(const plybound_game *game, const plybound_options *options) {
    return of->init(buffer, sizeof buffer, game, &at, options, &search);
}

static void null_pointers(void) {
    size_t bytes = 0;
    plybound_findings found = {.size = sizeof found};
    CHECK(of->size(NULL, 0, &bytes) == PLYBOUND_ERROR_NULL);
    CHECK(of->size(&built.game, 0, NULL) == PLYBOUND_ERROR_NULL);
    CHECK(start(NULL, NULL) == PLYBOUND_ERROR_NULL);
    CHECK(of->init(NULL, sizeof buffer, &built.game, &at, NULL, &search) == PLYBOUND_ERROR_NULL);
    CHECK(of->init(buffer, sizeof buffer, &built.game, NULL, NULL, &search) == PLYBOUND_ERROR_NULL);
    CHECK(of->init(buffer, sizeof buffer, &built.game, &at, NULL, NULL) == PLYBOUND_ERROR_NULL);
    CHECK(plybound_step(NULL, 1) == PLYBOUND_ERROR_NULL);
    CHECK(plybound_play(NULL, 1) == PLYBOUND_ERROR_NULL);
    CHECK(plybound_result(NULL, &found) == PLYBOUND_ERROR_NULL);
    CHECK(plybound_reset(NULL, &at, NULL) == PLYBOUND_ERROR_NULL);
    CHECK(start(&built.game, NULL) == PLYBOUND_OK);
    CHECK(plybound_result(search, NULL) == PLYBOUND_ERROR_NULL);
    CHECK(plybound_reset(search, NULL, NULL) == PLYBOUND_ERROR_NULL);
    uint32_t move = 0;
    CHECK(plybound_undo(NULL) == PLYBOUND_ERROR_NULL);
    CHECK(plybound_variation(NULL, &move, 1, &bytes) == PLYBOUND_ERROR_NULL);
    CHECK(plybound_variation(search, NULL, 1, &bytes) == PLYBOUND_ERROR_NULL);
    CHECK(plybound_variation(search, &move, 1, NULL) == PLYBOUND_ERROR_NULL);
    plybound_add_move(NULL, 1, 0);
}

static void bad_buffers(void) {
    size_t least = 0;
    size_t more = 0;
    CHECK(of->size(&built.game, 0, &least) == PLYBOUND_OK);
    CHECK(of->size(&built.game, 4096, &more) == PLYBOUND_OK);
    CHECK(more == least + 4096 - (samples(of) ? 512 : 0));
    CHECK(of->size(&built.game, SIZE_MAX, &more) == PLYBOUND_ERROR_RANGE);

    memset(buffer, 0x5A, sizeof buffer);
    memset(spare, 0x5A, sizeof spare);
    search = NULL;
    for (size_t offset = 1; offset < PLYBOUND_ALIGNMENT; offset++) {
        CHECK(of->init(buffer + offset, least, &built.game, &at, NULL, &search) ==
              PLYBOUND_ERROR_MISALIGNED);
    }
    for (size_t bytes = 0; bytes < least; bytes++) {
        CHECK(of->init(buffer, bytes, &built.game, &at, NULL, &search) == PLYBOUND_ERROR_SHORT_BUFFER);
    }
    CHECK(of->init(buffer, SIZE_MAX, &built.game, &at, NULL, &search) == PLYBOUND_ERROR_RANGE);
    CHECK(search == NULL && memcmp(buffer, spare, sizeof buffer) == 0);

    CHECK(plybound_step((void *)spare, 1) == PLYBOUND_ERROR_NOT_A_SEARCH);
    CHECK(plybound_step((void *)(spare + 1), 1) == PLYBOUND_ERROR_MISALIGNED);
    CHECK(of->init(buffer, least, &built.game, &at, NULL, &search) == PLYBOUND_OK);
    memcpy(spare, buffer, sizeof buffer);
    CHECK(plybound_reset((void *)spare, &at, NULL) == PLYBOUND_ERROR_NOT_A_SEARCH);
}

// Each buffer is exactly so long, so that the address sanitizer sees any byte out of place.
static void fitted_buffers(void) {
    plybound_game game = built.game;
    size_t whole = 0;
    size_t least = 0;
    CHECK(of->size(&game, 0, &whole) == PLYBOUND_OK);
    game.flags |= PLYBOUND_FIT;
    CHECK(of->size(&game, 0, &least) == PLYBOUND_OK && least < whole);
    CHECK(of->init(buffer, least - 1, &game, &at, NULL, &search) == PLYBOUND_ERROR_SHORT_BUFFER);

    const plybound_options options = {.size = sizeof options, .nodes = 20000};
    plybound_findings found = {0};
    for (size_t bytes = least; bytes < 3 * whole; bytes += 101) {
        void *fitted = malloc(bytes);
        CHECK(of->init(fitted, bytes, &game, &at, &options, &search) == PLYBOUND_OK);
        found = finish(search, 7);
        check_proofs(&built, at.room, &found);
        CHECK(of != ENGINE || (found.has_move && found.depth >= 1));
        free(fitted);
    }
    CHECK(found.proved || samples(of));

    game.take_backs = 0;
    size_t enough = PLYBOUND_ENGINE_BYTES(game.position_bytes, game.max_moves);
    CHECK(plybound_engine_size(&game, 0, &least) == PLYBOUND_OK && least <= enough);
}

#define REFUSES(field, value, code)                                                                \
    do {                                                                                           \
        plybound_game changed = built.game;                                                        \
        size_t bytes = 0;                                                                          \
        changed.field = (value);                                                                   \
        CHECK(of->size(&changed, 0, &bytes) == (code) && start(&changed, NULL) == (code));             \
    } while (0)

static void bad_games(void) {
    REFUSES(size, 0, PLYBOUND_ERROR_STRUCT_SIZE);
    REFUSES(size, sizeof(plybound_game) - 1, PLYBOUND_ERROR_STRUCT_SIZE);
    REFUSES(size, offsetof(plybound_game, noisy_moves), PLYBOUND_ERROR_STRUCT_SIZE);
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
    REFUSES(take_backs, 65536, PLYBOUND_ERROR_RANGE);
}

static void bad_options_and_moves(void) {
    const plybound_options wrong[] = {
        {.size = sizeof(plybound_options), .level = 11},
        {.size = sizeof(plybound_options), .level = 257},
        {.size = sizeof(plybound_options), .max_depth = 256},
        {.size = sizeof(plybound_options), .flags = PLYBOUND_NO_PRUNING << 1},
    };
    const plybound_options unsized = {.level = 1};
    const plybound_options easy = {.size = sizeof easy, .level = 1};
    const plybound_options even = {.size = sizeof even, .flags = PLYBOUND_NO_PRUNING};
    CHECK(start(&built.game, &even) == (of == ENGINE ? PLYBOUND_OK : PLYBOUND_ERROR_RANGE));
    CHECK(start(&built.game, &unsized) == PLYBOUND_ERROR_STRUCT_SIZE);
    CHECK(start(&built.game, &easy) == (of == ENGINE || samples(of) ? PLYBOUND_OK : PLYBOUND_ERROR_RANGE));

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
// released/c has one built against the first.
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

static uint32_t extra_bit;

static void wide_key(const void *position, uint64_t *words) {
    built.game.key(position, words);
    words[extra_bit / 64] |= (uint64_t)1 << extra_bit % 64;
}

static void wide_keys(void) {
    plybound_game game = built.game;
    game.key = wide_key;
    for (game.key_bits = built.game.key_bits; game.key_bits <= 256; game.key_bits++) {
        for (extra_bit = game.key_bits - 1; extra_bit < 256; extra_bit++) {
            // With no table to clear, so that the first visits are to positions.
            size_t least = 0;
            CHECK(of->size(&game, 0, &least) == PLYBOUND_OK);
            CHECK(of->init(buffer, least, &game, &at, NULL, &search) == PLYBOUND_OK);
            bool is_refused = plybound_step(search, 5) == PLYBOUND_ERROR_FAULTY_GAME;
            CHECK(is_refused == (extra_bit >= game.key_bits));
        }
    }
}

static const void *own_position;
static int reentries;

static uint32_t reenters(const void *position) {
    plybound_findings found = {.size = sizeof found};
    uint32_t move = 0;
    size_t count = 0;
    CHECK(plybound_step(search, 1) == PLYBOUND_ERROR_BUSY);
    CHECK(plybound_result(search, &found) == PLYBOUND_ERROR_BUSY);
    CHECK(plybound_variation(search, &move, 1, &count) == PLYBOUND_ERROR_BUSY);
    CHECK(plybound_play(search, 1) == PLYBOUND_ERROR_BUSY);
    CHECK(plybound_undo(search) == PLYBOUND_ERROR_BUSY);
    CHECK(plybound_reset(search, &at, NULL) == PLYBOUND_ERROR_BUSY);
    own_position = position;
    reentries++;
    return built.game.mover(position);
}

static void callbacks_that_reenter(void) {
    plybound_game game = built.game;
    game.mover = reenters;
    game.take_backs = 1;
    reentries = 0;
    CHECK(start(&game, NULL) == PLYBOUND_OK);
    CHECK(plybound_play(search, ~built.rooms[0].doors[0]) == PLYBOUND_OK);
    CHECK(plybound_undo(search) == PLYBOUND_OK && plybound_reset(search, &at, NULL) == PLYBOUND_OK);
    plybound_findings found = finish(search, 10);
    CHECK(found.proved && reentries > 0);
    check_proofs(&built, 0, &found);
}

// After `callbacks_that_reenter`, whose search has stopped in room 0.
static void positions_in_the_buffer(void) {
    CHECK(plybound_reset(search, own_position, NULL) == PLYBOUND_OK);
    plybound_findings found = finish(search, 10);
    CHECK(found.proved);
    check_proofs(&built, 0, &found);

    const unsigned char *inside[] = {buffer, (const unsigned char *)own_position + 8, buffer + 9000};
    memcpy(spare, buffer, sizeof buffer);
    for (size_t index = 0; index < sizeof inside / sizeof inside[0]; index++) {
        CHECK(plybound_reset(search, inside[index], NULL) == PLYBOUND_ERROR_OVERLAP);
        CHECK(of->init(buffer + 8, sizeof buffer - 8, &built.game, inside[index], NULL, &search) ==
              PLYBOUND_ERROR_OVERLAP);
    }
    CHECK(memcmp(buffer, spare, sizeof buffer) == 0);
}

static void bad_methods(void) {
    plybound_game game = built.game;
    game.waiting_move_count = NULL;
    for (plybound_method method = 1; method < 40; method++) {
        plybound_options options = {.size = sizeof options, .method = method};
        bool solves = method == PLYBOUND_METHOD_EXACT || method == PLYBOUND_METHOD_BRACKET;
        bool plays = method >= PLYBOUND_METHOD_FULL && method <= PLYBOUND_METHOD_DISTANCE;
        bool suits = (of == SOLVER && solves) || (of == ENGINE && plays);
        CHECK(start(&game, &options) == (suits ? PLYBOUND_OK : PLYBOUND_ERROR_RANGE));
    }
    plybound_options capped = {.size = sizeof capped, .method = PLYBOUND_METHOD_EXACT, .max_depth = 3};
    CHECK(start(&game, &capped) == PLYBOUND_ERROR_RANGE);
    plybound_options later = {.size = sizeof later, .reserved = 1};
    CHECK(start(&game, &later) == PLYBOUND_ERROR_STRUCT_SIZE);
}

void test_errors(const kind *tested) {
    for (uint32_t seed = 0; built.game.undo == NULL || built.game.bounds != NULL; seed++) {
        build_maze(&built, seed, false);
    }
    at = start_in(&built, 0);
    of = tested;
    null_pointers();
    bad_buffers();
    fitted_buffers();
    bad_games();
    bad_options_and_moves();
    bad_methods();
    longer_structs();
    faulty_games();
    if (!samples(of)) { // It needs a key only for its seed.
        wide_keys();
    }
    callbacks_that_reenter();
    positions_in_the_buffer();
}
