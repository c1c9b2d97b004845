// What a game around an engine needs: hints, the root at a pause, new options and a clock.
#include "maze.h"

enum { SEEDS = 300 };

static void ranks_every_move(const maze *built) {
    plybound_search *search = start_search(ENGINE, built, 2048, NULL);
    plybound_ranking ranking;
    CHECK(plybound_ranking_init(&ranking, PLYBOUND_MOST_RANKED) == PLYBOUND_OK);
    plybound_code status = PLYBOUND_RUNNING;
    while (status == PLYBOUND_RUNNING) {
        status = plybound_step_ranked(search, &ranking, 3);
        walker root = {0};
        CHECK(plybound_position(search, &root) == PLYBOUND_OK);
        CHECK(root.maze == built && root.room == 0);
    }
    CHECK(status == PLYBOUND_OK);

    plybound_findings found = {.size = sizeof found};
    int16_t last = INT16_MAX;
    size_t place = 0;
    for (; plybound_ranked_move(&ranking, place, &found) == PLYBOUND_OK; place++) {
        CHECK(found.score <= last && found.proved);
        CHECK(found.verdict == value_of_move(built, 0, ~found.best_move));
        last = found.score;
    }
    CHECK((place == 0) == (built->rooms[0].outcome != PLYBOUND_UNKNOWN));
    free(search);
}

// Whether there was a win to keep.
static bool keeps_its_win_at_another_level(const maze *built) {
    plybound_search *search = start_search(ENGINE, built, 16384, NULL);
    plybound_findings found = finish(search, 100);
    CHECK(found.stability == PLYBOUND_FINAL);
    bool is_won = found.verdict == PLYBOUND_WIN && found.has_move;
    const plybound_options hasty = {
        .size = sizeof hasty, .level = 1, .nodes = 1, .flags = PLYBOUND_OWN_NOISE, .noise = 9000};
    CHECK(plybound_restart(search, &hasty) == PLYBOUND_OK);
    found = finish(search, 100);
    CHECK(found.nodes <= 1 && (!is_won || (found.proved && found.verdict == PLYBOUND_WIN)));
    check_proofs(built, 0, &found);
    free(search);
    return is_won;
}

static void refuses_what_it_cannot_do(const maze *built) {
    plybound_search *solver = start_search(SOLVER, built, 0, NULL);
    plybound_ranking ranking = {0};
    walker root;
    CHECK(plybound_step_ranked(solver, &ranking, 1) == PLYBOUND_ERROR_NOT_A_SEARCH);
    CHECK(plybound_ranking_init(&ranking, 0) == PLYBOUND_ERROR_RANGE);
    CHECK(plybound_ranking_init(&ranking, PLYBOUND_MOST_RANKED + 1) == PLYBOUND_ERROR_RANGE);
    CHECK(plybound_ranking_init(&ranking, 1) == PLYBOUND_OK);
    CHECK(plybound_step_ranked(solver, &ranking, 1) == PLYBOUND_ERROR_RANGE);
    CHECK(plybound_position(solver, &root) == PLYBOUND_ERROR_RANGE);
    CHECK(plybound_position(solver, solver) == PLYBOUND_ERROR_OVERLAP);
    const plybound_options noisy = {.size = sizeof noisy, .flags = PLYBOUND_OWN_NOISE};
    CHECK(plybound_restart(solver, &noisy) == PLYBOUND_ERROR_RANGE);
    free(solver);
}

void test_opponent(void) {
    uint32_t wins = 0;
    maze built;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        build_maze(&built, seed, false);
        ranks_every_move(&built);
        wins += keeps_its_win_at_another_level(&built);
    }
    CHECK(wins > SEEDS / 10);
    refuses_what_it_cannot_do(&built);
    CHECK(plybound_thinking_time(64000, 1000, PLYBOUND_CHANGING) == 5000);
    CHECK(plybound_thinking_time(64000, 1000, PLYBOUND_STEADY) == 2500);
    CHECK(plybound_thinking_time(64000, 1000, PLYBOUND_FINAL) == 0);
}
