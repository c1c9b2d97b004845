// Margins against the true ones of random games.
#include "maze.h"

#ifdef NO_MARGINS

void test_margins(void) {
    maze built;
    size_t bytes = 0;
    build_maze(&built, 0, false);
    add_margins(&built);
    CHECK(plybound_engine_size(&built.game, 0, &bytes) == PLYBOUND_ERROR_RANGE);
}

#else

enum { SEEDS = 600 };

static void plays_for_the_largest_margin(const maze *built, plybound_method method, size_t table) {
    const plybound_options options = {.size = sizeof options, .method = method};
    plybound_search *search = start_search(ENGINE, built, table, &options);
    for (uint32_t number = 0;;) {
        plybound_findings found = finish(search, 7);
        CHECK(found.proved && found.margin_proved);
        check_proofs(built, number, &found);
        if (!found.has_move) {
            break;
        }
        CHECK(plybound_play(search, found.best_move) == PLYBOUND_OK);
        number = ~found.best_move;
    }
    free(search);
}

// Whether a budget that ended early left an interval.
static bool is_cut_short(const maze *built) {
    plybound_options options = {.method = PLYBOUND_METHOD_MARGIN, .nodes = 5000};
    options.nodes = search_once(ENGINE, built, options).nodes * 3 / 4 + 1;
    plybound_findings found = search_once(ENGINE, built, options);
    return found.has_margin && !found.margin_proved;
}

static int32_t always_ahead(const void *position) { return position != NULL ? 5 : 0; }

static void crossed(const void *position, int32_t *least, int32_t *most) {
    (void)position;
    *least = 2;
    *most = 1;
}

static void refuses_faulty_margins(maze built) {
    plybound_game faulty[] = {built.game, built.game};
    faulty[0].margin = always_ahead;
    faulty[1].margin_bounds = crossed;
    for (int door = 0; door < DOORS; door++) {
        built.rooms[0].doors[door] = ROOMS - 1;
    }
    built.rooms[ROOMS - 1].outcome = PLYBOUND_LOSS;
    for (int index = 0; index < 2; index++) {
        built.game = faulty[index];
        plybound_search *search = start_search(ENGINE, &built, 0, NULL);
        CHECK(plybound_step(search, 100) == PLYBOUND_ERROR_FAULTY_GAME);
        free(search);
    }
    size_t bytes = 0;
    built.game.margin = NULL;
    CHECK(plybound_engine_size(&built.game, 0, &bytes) == PLYBOUND_ERROR_RANGE);
}

void test_margins(void) {
    int intervals = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        maze finite;
        maze endless;
        build_maze(&finite, seed, false);
        build_maze(&endless, seed, true);
        add_margins(&finite);
        add_margins(&endless);
        plays_for_the_largest_margin(&finite, PLYBOUND_METHOD_DEFAULT, seed % 4 * 1000);
        plays_for_the_largest_margin(&finite, PLYBOUND_METHOD_MARGIN, seed % 4 * 1000);
        intervals += is_cut_short(&finite) + is_cut_short(&endless);
        CHECK(search_once(SOLVER, &finite, (plybound_options){0}).proved);
        if (finite.game.bounds == NULL) {
            refuses_faulty_margins(finite);
        }
        finite.game.flags = PLYBOUND_HASHED;
        CHECK(!search_once(ENGINE, &finite, (plybound_options){0}).has_margin);
    }
    CHECK(intervals > SEEDS / 10);
}

#endif
