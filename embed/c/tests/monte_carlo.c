// The Monte Carlo search against the true values of random games.
#include "maze.h"

#ifndef NO_MONTE_CARLO

enum { SEEDS = 100 };

static const kind MONTE_CARLO = {plybound_monte_carlo_size, plybound_monte_carlo_init};

// Returns how many of its answers were proved.
static uint32_t plays_a_game(const maze *built, size_t table_bytes) {
    const plybound_options budget = {.size = sizeof budget, .nodes = 1000};
    plybound_search *search = start_search(&MONTE_CARLO, built, table_bytes, &budget);
    uint32_t number = 0;
    uint32_t proofs = 0;
    for (int ply = 0; ply < ROOMS && built->rooms[number].outcome == PLYBOUND_UNKNOWN; ply++) {
        plybound_findings found = finish(search, 7);
        CHECK(found.status == PLYBOUND_OK || found.status == PLYBOUND_OUT_OF_NODES);
        CHECK(found.has_move && found.nodes <= budget.nodes);
        check_proofs(built, number, &found);
        proofs += found.proved;
        CHECK(plybound_play(search, found.best_move) == PLYBOUND_OK);
        number = ~found.best_move;
    }
    free(search);
    return proofs;
}

// Returns the length of the expected line.
static size_t shows_its_thoughts_at_any_pause(const maze *built) {
    const plybound_options budget = {.size = sizeof budget, .nodes = 500};
    plybound_search *search = start_search(&MONTE_CARLO, built, 4096, &budget);
    plybound_ranking ranking;
    uint32_t line[ROOMS];
    size_t count = 0;
    CHECK(plybound_ranking_init(&ranking, 2) == PLYBOUND_OK);
    for (plybound_code status = PLYBOUND_RUNNING; status == PLYBOUND_RUNNING;) {
        walker root = {0};
        status = plybound_step_ranked(search, &ranking, 13);
        CHECK(plybound_position(search, &root) == PLYBOUND_OK && root.room == 0);
        CHECK(plybound_variation(search, line, ROOMS, &count) == PLYBOUND_OK && count > 0);
    }
    plybound_findings found = finish(search, 1);
    plybound_findings undisturbed = search_once(&MONTE_CARLO, built, budget);
    CHECK(found.nodes == undisturbed.nodes && found.playouts == undisturbed.playouts);
    CHECK(line[0] == found.best_move && found.best_move == undisturbed.best_move);
    for (uint32_t ply = 0, number = 0; ply < count; number = ~line[ply++]) {
        const uint32_t *doors = built->rooms[number].doors;
        CHECK(~line[ply] == doors[0] || ~line[ply] == doors[1] || ~line[ply] == doors[2]);
    }

    plybound_findings ranked = {.size = sizeof ranked};
    size_t place = 0;
    for (; plybound_ranked_move(&ranking, place, &ranked) == PLYBOUND_OK; place++) {
        CHECK(place > 0 || ranked.best_move == found.best_move);
        CHECK(ranked.playouts <= found.playouts);
        CHECK(!ranked.proved || ranked.verdict == value_of_move(built, 0, ~ranked.best_move));
    }
    CHECK(place == 1 || place == 2);
    CHECK(plybound_next_view(search, &(walker){0}) == PLYBOUND_ERROR_RANGE);
    free(search);
    return count;
}

static uint64_t nodes_with(const maze *built, plybound_options options) {
    return search_once(&MONTE_CARLO, built, options).nodes;
}

void test_monte_carlo(void) {
    uint32_t proofs = 0;
    uint32_t longer_lines = 0;
    uint32_t varied = 0;
    uint64_t easy = 0;
    uint64_t harder = 0;
    uint64_t cut_short = 0;
    test_errors(&MONTE_CARLO);
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        maze built;
        build_maze(&built, seed, seed % 3 == 0);
        if (seed % 3 == 1) {
            add_margins(&built);
        }
        proofs += plays_a_game(&built, seed % 4 * 1111);
        longer_lines += shows_its_thoughts_at_any_pause(&built) > 1;
        slices_and_resets_change_nothing(&MONTE_CARLO, &built);
        takes_moves_back(&MONTE_CARLO, built, seed);

        built.game.evaluate = NULL;
        uint64_t at_level_3 = nodes_with(&built, (plybound_options){.level = 3});
        easy += nodes_with(&built, (plybound_options){.level = 1});
        harder += at_level_3;
        cut_short += nodes_with(&built, (plybound_options){.level = 3, .max_depth = 1});
        varied += nodes_with(&built, (plybound_options){.level = 3, .seed = 1}) != at_level_3;
    }
    CHECK(proofs > SEEDS && longer_lines > SEEDS / 10 && varied > SEEDS / 10);
    CHECK(easy < harder && cut_short < harder);
}

#endif
