// The conformance check passes sound games, and names the fault in others.
#include <string.h>

#include "maze.h"

#ifdef CONFORMANCE

static maze built;
static plybound_game sound;
static char message[200];

static plybound_code check(size_t positions, size_t message_bytes) {
    walker at = start_in(&built, 0);
    plybound_code code = plybound_check(&built.game, &at, positions, message, message_bytes);
    built.game = sound;
    return code;
}

static void finds(const char *words) {
    CHECK(check(0, sizeof message) == PLYBOUND_ERROR_FAULTY_GAME);
    if (strstr(message, words) != message) {
        (void)fprintf(stderr, "expected \"%s\", not \"%s\"\n", words, message);
        exit(1);
    }
}

static void part_of_the_key(const void *position, uint64_t *words) {
    words[0] = ((const walker *)position)->room / 2;
}

static void wide_key(const void *position, uint64_t *words) {
    sound.key(position, words);
    words[3] |= (uint64_t)1 << 63;
}

static void no_undo(void *position, uint32_t move, const void *record) {
    (void)position, (void)move, (void)record;
}

static void always_wins(const void *position, plybound_verdict *least, plybound_verdict *most) {
    (void)position;
    *least = *most = PLYBOUND_WIN;
}

static void never_ahead(const void *position, int32_t *least, int32_t *most) {
    (void)position, (void)least;
    *most = 0;
}

static bool first_door(const void *position, uint32_t *move) {
    *move = ~built.rooms[((const walker *)position)->room].doors[0];
    return true;
}

static bool stays_put(const void *position, uint32_t *move) {
    *move = ((const walker *)position)->room;
    return true;
}

static uint32_t third_player(const void *position) { return sound.mover(position) == 0 ? 2 : 1; }

void test_conformance(void) {
    for (uint32_t seed = 0; seed < 100; seed++) {
        build_maze(&built, seed, seed % 2 == 1);
        if (seed % 4 < 2) {
            add_margins(&built);
        }
        sound = built.game;
        CHECK(check(0, sizeof message) == PLYBOUND_OK && strstr(message, "no fault in all") != NULL);
    }

    for (uint32_t seed = 0; sound.undo == NULL || sound.bounds != NULL || sound.flags != 0; seed++) {
        build_maze(&built, seed, false);
        sound = built.game;
    }
    CHECK(check(2, sizeof message) == PLYBOUND_OK && strstr(message, "a sample") != NULL);
    CHECK(check(0, 9) == PLYBOUND_OK && strcmp(message, "no fault") == 0);
    built.game.key = part_of_the_key;
    finds("Key after 42949672");
    built.game.key = wide_key;
    finds("a key is wider than key_bits");
    built.game.undo = no_undo;
    finds("Undo");
    built.game.bounds = always_wins;
    finds("Bounds");
    add_margins(&built);
    built.game.margin_bounds = never_ahead;
    finds("Margin");
    built.game.null_move = first_door;
    finds("NullMove at the root: the null move is the legal move 42949672");
    built.game.null_move = stays_put;
    finds("NullMove at the root: the null move does not hand the turn");
    built.game.max_plies = 2;
    finds("Limits");
    built.game.mover = third_player;
    finds("mover gives neither 0 nor 1");

    walker at = start_in(&built, 0);
    CHECK(plybound_check(&sound, &at, 0, NULL, 0) == PLYBOUND_OK);
    CHECK(plybound_check(&sound, &at, 0, NULL, 1) == PLYBOUND_ERROR_NULL);
    CHECK(plybound_check(&sound, NULL, 0, NULL, 0) == PLYBOUND_ERROR_NULL);
    CHECK(plybound_check(NULL, &at, 0, NULL, 0) == PLYBOUND_ERROR_NULL);
}

#endif
