// Both searches against the true values of random games. Each buffer is exactly as long as the size
// query says, and full of rubbish, so that the address sanitizer sees any byte out of place.
#include <string.h>

#include "maze.h"

enum { SEEDS = 600 };

static plybound_search *start(bool engine, const maze *built, size_t table_bytes,
                              const plybound_options *options, void **buffer) {
    size_t bytes = 0;
    CHECK((engine ? plybound_engine_size : plybound_solver_size)(&built->game, table_bytes,
                                                                 &bytes) == PLYBOUND_OK);
    *buffer = malloc(bytes);
    CHECK(*buffer != NULL);
    memset(*buffer, 0xA7, bytes);
    walker at = start_in(built, 0);
    plybound_search *search = NULL;
    CHECK((engine ? plybound_engine_init : plybound_solver_init)(*buffer, bytes, &built->game, &at,
                                                                 options, &search) == PLYBOUND_OK);
    return search;
}

static plybound_findings finish(plybound_search *search, uint32_t visits) {
    plybound_code status = PLYBOUND_RUNNING;
    while (status == PLYBOUND_RUNNING) {
        status = plybound_step(search, visits);
    }
    plybound_findings found = {.size = sizeof found};
    CHECK(plybound_result(search, &found) == PLYBOUND_OK && found.status == status);
    return found;
}

static void check_if_proved(const maze *built, uint32_t number, const plybound_findings *found) {
    const room *here = &built->rooms[number];
    if (found->proved) {
        CHECK(found->verdict == here->value);
        CHECK(found->has_move == (here->outcome == PLYBOUND_UNKNOWN));
        CHECK(!found->has_move || value_of_move(built, number, ~found->best_move) == here->value);
    }
}

static bool same(const plybound_findings *one, const plybound_findings *other) {
    return memcmp(one, other, sizeof *one) == 0;
}

// Long enough, in an endless game, for the undo records to go round several times.
static void plays_a_game(bool engine, const maze *built, size_t table_bytes) {
    bool endless = built->game.flags == PLYBOUND_ENDLESS;
    const plybound_options budget = {.size = sizeof budget, .nodes = endless ? 2000 : 0};
    void *buffer = NULL;
    plybound_search *search = start(engine, built, table_bytes, &budget, &buffer);
    uint32_t number = 0;
    for (int ply = 0; ply < 4 * ROOMS; ply++) {
        plybound_findings found = finish(search, 7);
        CHECK(endless ? found.nodes <= budget.nodes : found.proved);
        check_if_proved(built, number, &found);
        if (!found.has_move) {
            break;
        }
        CHECK(plybound_play(search, found.best_move) == PLYBOUND_OK);
        number = ~found.best_move;
    }
    free(buffer);
}

static void slices_and_resets_change_nothing(bool engine, const maze *built) {
    const plybound_options budget = {.size = sizeof budget, .nodes = 2000};
    void *buffer = NULL;
    plybound_search *search = start(engine, built, 512, &budget, &buffer);
    plybound_findings whole = finish(search, UINT32_MAX);

    walker elsewhere = start_in(built, 5);
    CHECK(plybound_reset(search, &elsewhere, &budget) == PLYBOUND_OK);
    plybound_findings there = finish(search, 3);
    check_if_proved(built, 5, &there);
    CHECK(plybound_reset(search, &elsewhere, NULL) == PLYBOUND_OK);
    CHECK(plybound_step(search, 9) >= 0);

    walker at = start_in(built, 0);
    CHECK(plybound_reset(search, &at, &budget) == PLYBOUND_OK);
    plybound_findings sliced = finish(search, 1);
    CHECK(same(&whole, &sliced));
    free(buffer);
}

static plybound_findings search_once(bool engine, const maze *built, plybound_options options) {
    void *buffer = NULL;
    options.size = sizeof options;
    plybound_findings found = finish(start(engine, built, 4096, &options, &buffer), 100);
    free(buffer);
    check_if_proved(built, 0, &found);
    return found;
}

static void limits_hold(bool engine, maze *built) {
    plybound_findings full = search_once(engine, built, (plybound_options){0});
    CHECK(full.proved && (!engine || full.verdict == PLYBOUND_DRAW || full.plies > 0));
    if (full.nodes > 20) {
        plybound_options half = {.nodes = full.nodes / 2};
        plybound_findings cut = search_once(engine, built, half);
        CHECK(cut.status == PLYBOUND_OUT_OF_NODES && cut.nodes == half.nodes);
    }
    CHECK(search_once(engine, built, (plybound_options){.max_depth = 2}).depth <= 2);

    built->game.flags = PLYBOUND_HASHED;
    plybound_findings hashed = search_once(engine, built, (plybound_options){0});
    CHECK(!hashed.proved && hashed.verdict == full.verdict);

    built->game.flags = 0;
    built->game.max_plies = 1;
    plybound_findings shallow = search_once(engine, built, (plybound_options){0});
    CHECK(shallow.proved || shallow.status == PLYBOUND_OUT_OF_PLIES);
    built->game.max_plies = ROOMS;
}

// Whether two seeds chose different moves.
static bool levels_follow_their_seed(const maze *built) {
    plybound_options options = {.level = 1, .seed = 1};
    plybound_findings first = search_once(true, built, options);
    plybound_findings again = search_once(true, built, options);
    CHECK(first.has_move && first.depth <= 1 && same(&first, &again));
    options.seed = 2;
    return search_once(true, built, options).best_move != first.best_move;
}

static void searches_are_independent(const maze *built) {
    void *buffers[2] = {NULL, NULL};
    plybound_search *one = start(false, built, 4096, NULL, &buffers[0]);
    plybound_search *other = start(false, built, 4096, NULL, &buffers[1]);
    while (plybound_step(one, 1) == PLYBOUND_RUNNING) {
        CHECK(plybound_step(other, 2) >= 0);
    }
    plybound_findings alone = search_once(false, built, (plybound_options){0});
    plybound_findings found[2] = {finish(one, 1), finish(other, 1)};
    CHECK(same(&found[0], &alone) && same(&found[1], &alone));
    free(buffers[0]);
    free(buffers[1]);
}

void test_searches(void) {
    int varied = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        maze finite;
        maze endless;
        build_maze(&finite, seed, false);
        build_maze(&endless, seed, true);
        for (int kind = 0; kind < 2; kind++) {
            plays_a_game(kind == 1, &finite, seed % 4 * 333);
            plays_a_game(kind == 1, &endless, 2048);
            slices_and_resets_change_nothing(kind == 1, seed % 2 == 0 ? &finite : &endless);
            limits_hold(kind == 1, &finite);
        }
        varied += levels_follow_their_seed(&finite);
        searches_are_independent(&finite);
    }
    CHECK(varied > SEEDS / 10);
}
