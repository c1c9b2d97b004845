// Every search against the true values of random games.
#include <string.h>

#include "maze.h"

enum { SEEDS = 600 };

static int longer_lines;

static bool same(const plybound_findings *one, const plybound_findings *other) {
    return memcmp(one, other, sizeof *one) == 0;
}

// Long enough, in an endless game, for the undo records to go round several times.
static void plays_a_game(const kind *of, const maze *built, size_t table_bytes) {
    bool endless = built->game.flags == PLYBOUND_ENDLESS;
    const plybound_options budget = {.size = sizeof budget, .nodes = endless ? 2000 : 0};
    plybound_search *search = start_search(of, built, table_bytes, &budget);
    uint32_t number = 0;
    for (int ply = 0; ply < 4 * ROOMS; ply++) {
        plybound_findings found = finish(search, 7);
        CHECK(endless ? found.nodes <= budget.nodes : found.proved);
        check_proofs(built, number, &found);
        if (!found.has_move) {
            break;
        }
        CHECK(plybound_play(search, found.best_move) == PLYBOUND_OK);
        number = ~found.best_move;
    }
    free(search);
}

void slices_and_resets_change_nothing(const kind *of, const maze *built) {
    const plybound_options budget = {.size = sizeof budget, .nodes = 2000};
    plybound_search *search = start_search(of, built, 512, &budget);
    plybound_findings whole = finish(search, UINT32_MAX);

    walker elsewhere = start_in(built, 5);
    CHECK(plybound_reset(search, &elsewhere, &budget) == PLYBOUND_OK);
    plybound_findings there = finish(search, 3);
    check_proofs(built, 5, &there);
    CHECK(plybound_reset(search, &elsewhere, NULL) == PLYBOUND_OK);
    CHECK(plybound_step(search, 9) >= 0);

    walker at = start_in(built, 0);
    CHECK(plybound_reset(search, &at, &budget) == PLYBOUND_OK);
    plybound_findings sliced = finish(search, 1);
    CHECK(same(&whole, &sliced));
    free(search);
}

static void limits_hold(const kind *of, maze *built) {
    plybound_findings full = search_once(of, built, (plybound_options){0});
    CHECK(full.proved && (of != ENGINE || full.verdict == PLYBOUND_DRAW || full.plies > 0));
    if (full.nodes > 20) {
        plybound_options half = {.nodes = full.nodes / 2};
        plybound_findings cut = search_once(of, built, half);
        CHECK(cut.status == PLYBOUND_OUT_OF_NODES && cut.nodes <= half.nodes);
        CHECK(of == PN || cut.nodes == half.nodes);
    }
    CHECK(of == PN || search_once(of, built, (plybound_options){.max_depth = 2}).depth <= 2);

    built->game.flags = PLYBOUND_HASHED;
    plybound_findings hashed = search_once(of, built, (plybound_options){0});
    CHECK(!hashed.proved && hashed.verdict == full.verdict);

    built->game.flags = 0;
    built->game.max_plies = 1;
    plybound_findings shallow = search_once(of, built, (plybound_options){0});
    CHECK(shallow.proved || shallow.status == PLYBOUND_OUT_OF_PLIES);
    built->game.max_plies = ROOMS;
}

// Whether two seeds chose different moves.
static bool levels_follow_their_seed(const maze *built) {
    plybound_options options = {.level = 1, .seed = 1};
    plybound_findings first = search_once(ENGINE, built, options);
    plybound_findings again = search_once(ENGINE, built, options);
    CHECK(first.has_move && first.depth <= 1 && same(&first, &again));
    options.seed = 2;
    return search_once(ENGINE, built, options).best_move != first.best_move;
}

static void searches_are_independent(const maze *built) {
    plybound_search *one = start_search(SOLVER, built, 4096, NULL);
    plybound_search *other = start_search(SOLVER, built, 4096, NULL);
    while (plybound_step(one, 1) == PLYBOUND_RUNNING) {
        CHECK(plybound_step(other, 2) >= 0);
    }
    plybound_findings alone = search_once(SOLVER, built, (plybound_options){0});
    plybound_findings found[2] = {finish(one, 1), finish(other, 1)};
    CHECK(same(&found[0], &alone) && same(&found[1], &alone));
    free(one);
    free(other);
}

void takes_moves_back(const kind *of, maze built, uint32_t seed) {
    const plybound_options budget = {.size = sizeof budget, .nodes = 2000};
    built.game.take_backs = seed % 6;
    plybound_search *search = start_search(of, &built, 1024, &budget);
    uint32_t path[2 * ROOMS] = {0};
    size_t ply = 0;
    size_t undoable = 0;
    for (uint32_t turn = 1; turn < 2 * ROOMS; turn++) {
        const room *here = &built.rooms[path[ply]];
        uint32_t chance = (seed + 1) * turn * 2654435761U >> 16;
        if (here->outcome == PLYBOUND_UNKNOWN && chance % 16 < 9) {
            path[++ply] = here->doors[chance % DOORS];
            CHECK(plybound_play(search, ~path[ply]) == PLYBOUND_OK);
            CHECK(plybound_play(search, 12345) == PLYBOUND_ERROR_ILLEGAL_MOVE);
            undoable += undoable < built.game.take_backs;
        } else if (undoable > 0) {
            CHECK(plybound_undo(search) == PLYBOUND_OK);
            ply--, undoable--;
        } else {
            CHECK(plybound_undo(search) == PLYBOUND_ERROR_NOTHING_TO_UNDO);
        }
        if (chance % 5 < 2) {
            CHECK(plybound_step(search, chance % 40) >= 0);
            continue;
        }
        plybound_findings found = finish(search, 50);
        CHECK(found.proved || built.game.flags == PLYBOUND_ENDLESS || samples(of));
        check_proofs(&built, path[ply], &found);
    }
    walker at = start_in(&built, 0);
    CHECK(plybound_reset(search, &at, NULL) == PLYBOUND_OK);
    CHECK(plybound_undo(search) == PLYBOUND_ERROR_NOTHING_TO_UNDO);
    free(search);
}

static void expects_a_line(const kind *of, const maze *built) {
    plybound_search *search = start_search(of, built, 8192, NULL);
    plybound_findings found = finish(search, 100);
    uint32_t line[ROOMS] = {0};
    size_t count = 0;
    CHECK(plybound_variation(search, line, 0, &count) == PLYBOUND_OK && count == 0);
    CHECK(plybound_variation(search, line, 1, &count) == PLYBOUND_OK && count == 1);
    CHECK(line[0] == found.best_move && line[1] == 0);

    CHECK(plybound_variation(search, line, ROOMS, &count) == PLYBOUND_OK);
    CHECK(of == ENGINE ? found.plies < 0 || count <= (size_t)found.plies : count == 1);
    longer_lines += count > 2;
    for (uint32_t ply = 0, number = 0; ply < count; number = ~line[ply++]) {
        const room *here = &built->rooms[number];
        uint32_t next = ~line[ply];
        CHECK(next == here->doors[0] || next == here->doors[1] || next == here->doors[2]);
        CHECK(value_of_move(built, number, next) == here->value);
    }
    plybound_findings after = finish(search, 1);
    CHECK(same(&found, &after));
    free(search);
}

// Adds each method's positions to `nodes`.
static void every_method_is_right(const maze *built, uint64_t *nodes) {
    bool counts = built->game.waiting_move_count != NULL;
    for (plybound_method method = PLYBOUND_METHOD_EXACT; method <= PLYBOUND_METHOD_DISTANCE;
         method = method == PLYBOUND_METHOD_WINDOW ? PLYBOUND_METHOD_FULL : method + 1) {
        plybound_options options = {.method = method};
        options.max_depth = method == PLYBOUND_METHOD_CUT ? 2 : 0;
        if (method == PLYBOUND_METHOD_WINDOW && !counts) {
            continue;
        }
        const kind *of = method < PLYBOUND_METHOD_FULL ? SOLVER : ENGINE;
        plybound_findings found = search_once(of, built, options);
        bool is_won = built->rooms[0].value == PLYBOUND_WIN;
        CHECK(method == PLYBOUND_METHOD_CUT         ? found.depth == 2
              : method == PLYBOUND_METHOD_PROVE_WIN ? found.proved || !is_won
                                                    : found.proved);
        nodes[method] += found.nodes;
    }
}

static void the_default_method_suits_the_game(const maze *built) {
    plybound_options options = {.nodes = 2000};
    plybound_findings by_default = search_once(SOLVER, built, options);
    bool endless = built->game.flags == PLYBOUND_ENDLESS;
    options.method = endless ? PLYBOUND_METHOD_BRACKET : PLYBOUND_METHOD_EXACT;
    plybound_findings named = search_once(SOLVER, built, options);
    CHECK(same(&by_default, &named));
}

void test_searches(void) {
    int varied = 0;
    uint64_t nodes[PLYBOUND_METHOD_DISTANCE + 1] = {0};
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        maze finite;
        maze endless;
        build_maze(&finite, seed, false);
        build_maze(&endless, seed, true);
        const maze *either = seed / 6 % 2 == 0 ? &finite : &endless;
        for (const kind *of = ALL_KINDS; of < ALL_KINDS + KINDS; of++) {
            plays_a_game(of, &finite, seed % 4 * 333);
            plays_a_game(of, &endless, 2048);
            slices_and_resets_change_nothing(of, either);
            limits_hold(of, &finite);
            takes_moves_back(of, *either, seed);
            expects_a_line(of, &finite);
        }
        varied += levels_follow_their_seed(&finite);
        searches_are_independent(&finite);
        every_method_is_right(&finite, nodes);
        the_default_method_suits_the_game(either);
    }
    CHECK(varied > SEEDS / 10 && longer_lines > SEEDS / 10);
    // No method is another under a second name.
    for (plybound_method method = 0; method <= PLYBOUND_METHOD_DISTANCE; method++) {
        for (plybound_method other = 0; other < method; other++) {
            CHECK(nodes[method] == 0 || nodes[method] != nodes[other]);
        }
    }
}
