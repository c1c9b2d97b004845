// A game with dice, a hidden card and up to eight players, whose best moves are plain.
#include <string.h>

#include "maze.h"

#ifndef NO_MONTE_CARLO

// Each player has one turn. Naming the top card, one of CARDS, earns JACKPOT points. ROLL earns
// 3 and a die, which is far more than a guess is worth, and far less than knowing the card.
enum { CARDS = 6, ROLL = 100, JACKPOT = 12, MOST_PLAYERS = 8 };

typedef struct {
    uint8_t players;
    uint8_t mover;
    uint8_t points[MOST_PLAYERS];
} in_sight;

typedef struct {
    in_sight seen;
    uint8_t card;
} table;

static uint32_t mover(const void *position) {
    const table *game = position;
    return game->seen.mover % game->seen.players;
}

static void moves(const void *position, plybound_moves *list) {
    (void)position;
    for (uint32_t card = 0; card < CARDS; card++) {
        plybound_add_move(list, card, 0);
    }
    plybound_add_move(list, ROLL, 0);
}

static void play(void *position, uint32_t move, plybound_random *random) {
    table *game = position;
    uint32_t guessed = move == game->card ? JACKPOT : 0;
    uint32_t points = move == ROLL ? 4 + plybound_random_below(random, 6) : guessed;
    game->seen.points[game->seen.mover++] = (uint8_t)points;
    game->card = (uint8_t)plybound_random_below(random, CARDS);
}

static bool is_over(const void *position) {
    const table *game = position;
    return game->seen.mover == game->seen.players;
}

static int32_t reward(const void *position, uint32_t player) {
    const table *game = position;
    CHECK(player < game->seen.players);
    return game->seen.points[player];
}

static void view(const void *position, void *seen) {
    CHECK(((const in_sight *)seen)->players == 0);
    *(in_sight *)seen = ((const table *)position)->seen;
}

static void deal(const void *seen, void *position, plybound_random *random) {
    table *game = position;
    CHECK(game->seen.players == 0);
    game->seen = *(const in_sight *)seen;
    game->card = (uint8_t)plybound_random_below(random, CARDS);
}

static plybound_tabletop rules(uint32_t players, bool hides) {
    return (plybound_tabletop){
        .size = sizeof(plybound_tabletop),
        .players = players,
        .position_bytes = sizeof(table),
        .view_bytes = hides ? sizeof(in_sight) : 0,
        .max_plies = 4,
        .max_moves = CARDS + 1,
        .mover = mover,
        .moves = moves,
        .play = play,
        .is_over = is_over,
        .reward = reward,
        .view = hides ? view : NULL,
        .deal = hides ? deal : NULL,
    };
}

static const plybound_options BUDGET = {.size = sizeof BUDGET, .nodes = 20000};
static const table FOR_THREE = {.seen.players = 3};

// In a buffer of exactly the size that is asked for, which is the search, to be freed.
static plybound_search *start(const plybound_tabletop *game, const void *seen, size_t table_bytes) {
    size_t bytes = 0;
    plybound_search *search = NULL;
    CHECK(plybound_tabletop_size(game, table_bytes, &bytes) == PLYBOUND_OK);
    void *buffer = malloc(bytes);
    CHECK(buffer != NULL);
    memset(buffer, 0xA7, bytes);
    CHECK(plybound_tabletop_init(buffer, bytes, game, seen, &BUDGET, &search) == PLYBOUND_OK);
    return buffer;
}

static void each_player_uses_what_they_see(uint8_t players, bool hides) {
    const plybound_tabletop game = rules(players, hides);
    plybound_random dice = {players};
    table real = {.seen.players = players, .card = 2};
    // The address sanitizer sees any read beyond this.
    in_sight seen = real.seen;
    const void *known = hides ? (const void *)&seen : &real;
    plybound_search *search = start(&game, known, 4096);
    while (!is_over(&real)) {
        plybound_findings found = finish(search, 100);
        CHECK(found.status == PLYBOUND_OUT_OF_NODES && found.nodes == BUDGET.nodes);
        CHECK(found.has_move && found.best_move == (hides ? ROLL : real.card));
        CHECK(abs(found.reward - (hides ? 650 : 100 * JACKPOT)) < 100 && found.score == found.reward);
        CHECK(found.playouts > 1000 && !found.proved && found.verdict == PLYBOUND_UNKNOWN);
        play(&real, found.best_move, &dice);
        seen = real.seen;
        CHECK(plybound_next_view(search, known) == PLYBOUND_OK);
    }
    plybound_findings found = finish(search, 1);
    CHECK(found.status == PLYBOUND_OK && !found.has_move);
    free(search);
}

static void takes_the_usual_calls(size_t table_bytes) {
    const plybound_tabletop game = rules(3, true);
    plybound_search *search = start(&game, &FOR_THREE.seen, table_bytes);
    plybound_findings whole = finish(search, UINT32_MAX);
    CHECK(whole.status == PLYBOUND_OUT_OF_NODES);

    plybound_ranking ranking;
    CHECK(plybound_reset(search, &FOR_THREE.seen, &BUDGET) == PLYBOUND_OK);
    CHECK(plybound_ranking_init(&ranking, 3) == PLYBOUND_OK);
    while (plybound_step_ranked(search, &ranking, 3) == PLYBOUND_RUNNING) {
    }
    plybound_findings sliced = finish(search, 1);
    plybound_findings ranked = {.size = sizeof ranked};
    CHECK(memcmp(&whole, &sliced, sizeof whole) == 0);
    CHECK(plybound_ranked_move(&ranking, 0, &ranked) == PLYBOUND_OK && ranked.playouts > 0);
    CHECK(ranked.best_move == whole.best_move && ranked.reward == whole.reward);
    CHECK(plybound_ranked_move(&ranking, 3, &ranked) == PLYBOUND_ERROR_RANGE);

    uint32_t line[2];
    size_t count = 0;
    CHECK(plybound_variation(search, line, 2, &count) == PLYBOUND_OK);
    CHECK(count == 1 && line[0] == whole.best_move);

    const plybound_options easy = {.size = sizeof easy, .level = 1};
    CHECK(plybound_restart(search, &easy) == PLYBOUND_OK);
    plybound_findings hasty = finish(search, 100);
    CHECK(hasty.status == PLYBOUND_OK && hasty.has_move && hasty.playouts < 100);

    table copy;
    const plybound_options wrong = {.size = sizeof wrong, .method = PLYBOUND_METHOD_FULL};
    CHECK(plybound_restart(search, &wrong) == PLYBOUND_ERROR_RANGE);
    CHECK(plybound_reset(search, &FOR_THREE.seen, &wrong) == PLYBOUND_ERROR_RANGE);
    CHECK(plybound_play(search, ROLL) == PLYBOUND_ERROR_RANGE);
    CHECK(plybound_undo(search) == PLYBOUND_ERROR_NOTHING_TO_UNDO);
    CHECK(plybound_position(search, &copy) == PLYBOUND_ERROR_RANGE);
    CHECK(plybound_next_view(NULL, &FOR_THREE.seen) == PLYBOUND_ERROR_NULL);
    CHECK(plybound_next_view(search, NULL) == PLYBOUND_ERROR_NULL);
    CHECK(plybound_next_view(search, search) == PLYBOUND_ERROR_OVERLAP);
    plybound_findings after = finish(search, 1);
    CHECK(memcmp(&hasty, &after, sizeof after) == 0);
    free(search);
}

static plybound_code init_in(size_t bytes, const plybound_tabletop *game) {
    static uint64_t buffer[1024];
    plybound_search *search = NULL;
    CHECK(bytes <= sizeof buffer);
    return plybound_tabletop_init(buffer, bytes, game, &FOR_THREE.seen, NULL, &search);
}

#define REFUSES(field, value, code)                                                                \
    do {                                                                                           \
        plybound_tabletop changed = game;                                                          \
        changed.field = (value);                                                                   \
        CHECK(plybound_tabletop_size(&changed, 0, &least) == (code));                              \
        CHECK(init_in(least, &changed) == (code));                                                 \
    } while (0)

static void refuses_bad_games_and_buffers(void) {
    const plybound_tabletop game = rules(3, true);
    size_t least = 0;
    CHECK(plybound_tabletop_size(&game, SIZE_MAX, &least) == PLYBOUND_ERROR_RANGE);
    CHECK(plybound_tabletop_size(&game, 0, &least) == PLYBOUND_OK);
    CHECK(init_in(least - 1, &game) == PLYBOUND_ERROR_SHORT_BUFFER);
    CHECK(init_in(least, NULL) == PLYBOUND_ERROR_NULL);
    REFUSES(size, 0, PLYBOUND_ERROR_STRUCT_SIZE);
    REFUSES(players, 0, PLYBOUND_ERROR_RANGE);
    REFUSES(players, MOST_PLAYERS + 1, PLYBOUND_ERROR_RANGE);
    REFUSES(position_bytes, 0, PLYBOUND_ERROR_RANGE);
    REFUSES(view_bytes, 0, PLYBOUND_ERROR_RANGE);
    REFUSES(max_plies, 0, PLYBOUND_ERROR_RANGE);
    REFUSES(max_plies, 2001, PLYBOUND_ERROR_RANGE);
    REFUSES(max_moves, 0, PLYBOUND_ERROR_RANGE);
    REFUSES(max_moves, 65536, PLYBOUND_ERROR_RANGE);
    REFUSES(mover, NULL, PLYBOUND_ERROR_NULL);
    REFUSES(moves, NULL, PLYBOUND_ERROR_NULL);
    REFUSES(play, NULL, PLYBOUND_ERROR_NULL);
    REFUSES(is_over, NULL, PLYBOUND_ERROR_NULL);
    REFUSES(reward, NULL, PLYBOUND_ERROR_NULL);
    REFUSES(view, NULL, PLYBOUND_ERROR_NULL);
    REFUSES(deal, NULL, PLYBOUND_ERROR_NULL);
}

static plybound_search *caller;

static uint32_t fourth_player(const void *position) { return position != NULL ? 3 : 0; }

static void no_moves(const void *position, plybound_moves *list) { (void)position, (void)list; }

static uint32_t reenters(const void *position, uint32_t move) {
    CHECK(caller == NULL || plybound_next_view(caller, position) == PLYBOUND_ERROR_BUSY);
    caller = NULL;
    return move;
}

static void copes_with_bad_callbacks(void) {
    plybound_tabletop games[] = {rules(3, true), rules(3, true), rules(3, true)};
    games[0].mover = fourth_player;
    games[1].moves = no_moves;
    games[2].move_index = reenters;
    for (size_t index = 0; index < 2; index++) {
        plybound_search *search = start(&games[index], &FOR_THREE.seen, 0);
        CHECK(plybound_step(search, 100) == PLYBOUND_ERROR_FAULTY_GAME);
        CHECK(plybound_next_view(search, &FOR_THREE.seen) == PLYBOUND_ERROR_FAULTY_GAME);
        free(search);
    }
    plybound_search *search = start(&games[2], &FOR_THREE.seen, 0);
    caller = search;
    CHECK(plybound_step(search, 100) == PLYBOUND_RUNNING && caller == NULL);
    free(search);
}

static void dice_show_every_face(void) {
    plybound_random dice = {0};
    uint32_t faces = 0;
    for (int roll = 0; roll < 1000; roll++) {
        faces |= 1U << plybound_random_below(&dice, 6);
    }
    CHECK(faces == 0x3F);
    CHECK(plybound_random_below(&dice, 0) == 0 && plybound_random_below(NULL, 6) == 0);
}

#ifdef CONFORMANCE
static void forgets_the_points(const void *seen, void *position, plybound_random *random) {
    deal(seen, position, random);
    ((table *)position)->seen.points[0] = 0;
}

static void the_check_finds_faults(void) {
    char message[200];
    plybound_tabletop game = rules(3, false);
    CHECK(plybound_check_tabletop(&game, &FOR_THREE, 0, NULL, 0) == PLYBOUND_OK);
    game = rules(3, true);
    CHECK(plybound_check_tabletop(&game, &FOR_THREE, 300, message, sizeof message) == PLYBOUND_OK);
    CHECK(strstr(message, "no fault in 300 positions") == message);
    game.deal = forgets_the_points;
    CHECK(plybound_check_tabletop(&game, &FOR_THREE, 0, message, sizeof message) ==
          PLYBOUND_ERROR_FAULTY_GAME);
    CHECK(strstr(message, "view") != NULL);
}
#endif

void test_tabletop(void) {
    for (uint8_t players = 1; players <= MOST_PLAYERS; players++) {
        each_player_uses_what_they_see(players, true);
        each_player_uses_what_they_see(players, false);
    }
    takes_the_usual_calls(0);
    takes_the_usual_calls(5000);
    refuses_bad_games_and_buffers();
    copes_with_bad_callbacks();
    dice_show_every_face();
#ifdef CONFORMANCE
    the_check_finds_faults();
#endif
}

#endif
