#include "maze.h"

#include <string.h>

static uint32_t below(uint64_t *seed, uint32_t limit) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33) % limit;
}

static const room *room_of(const walker *at) {
    CHECK((uintptr_t)at % PLYBOUND_ALIGNMENT == 0);
    for (uint32_t index = 0; index < at->maze->luggage; index++) {
        CHECK(at->luggage[index] == at->room);
    }
    return &at->maze->rooms[at->room];
}

static void enter(walker *at, uint32_t number) {
    at->room = number;
    memset(at->luggage, (int)number, at->maze->luggage);
}

static uint32_t mover(const void *position) { return room_of(position)->mover; }

static plybound_verdict outcome(const void *position) { return room_of(position)->outcome; }

// A move is the room that it leads to, inverted so that all 32 bits matter.
static void moves(const void *position, plybound_moves *list) {
    const room *here = room_of(position);
    for (int door = 0; door < DOORS; door++) {
        plybound_add_move(list, ~here->doors[door], (int16_t)(here->doors[door] % 3));
    }
}

// The null move is a later room of the other player's, not inverted. Its value may be any.
static bool null_move(const void *position, uint32_t *move) {
    const walker *at = position;
    for (*move = at->room + 1; *move < ROOMS; ++*move) {
        if (at->maze->rooms[*move].mover != mover(position)) {
            return true;
        }
    }
    return false;
}

static uint32_t destination(uint32_t move) { return move < ROOMS ? move : ~move; }

static void play(void *position, uint32_t move, void *record) {
    walker *at = position;
    if (at->maze->game.undo != NULL) {
        CHECK((uintptr_t)record % PLYBOUND_ALIGNMENT == 0);
        *(uint32_t *)record = at->room;
    }
    enter(at, destination(move));
}

static void undo(void *position, uint32_t move, const void *record) {
    CHECK(((walker *)position)->room == destination(move));
    enter(position, *(const uint32_t *)record);
}

// The room's number goes in the top six bits, so that a key cut short would confuse rooms.
static void key(const void *position, uint64_t *words) {
    const walker *at = position;
    for (uint32_t index = 0; index < 6; index++) {
        uint32_t bit = at->maze->game.key_bits - 1 - index;
        words[bit / 64] |= (uint64_t)(at->room >> index & 1) << bit % 64;
    }
}

static int32_t evaluate(const void *position) {
    return (int32_t)(room_of(position)->doors[0] * 7 % 200) - 100;
}

static void bounds(const void *position, plybound_verdict *least, plybound_verdict *most) {
    const room *here = room_of(position);
    if (here->doors[0] % 3 == 0) {
        *least = here->value;
    }
    if (here->doors[1] % 3 == 0) {
        *most = here->value;
    }
}

static bool must_respond(const void *position) { return room_of(position)->doors[2] % 5 == 0; }

static void noisy_moves(const void *position, plybound_moves *list) {
    const room *here = room_of(position);
    if (here->doors[1] % 4 == 0) {
        plybound_add_move(list, ~here->doors[1], 0);
    }
}

static uint32_t move_index(const void *position, uint32_t move) {
    CHECK(~move < ROOMS);
    return (~move - ((const walker *)position)->room) * 0x10001U;
}

static uint32_t waiting_move_count(const void *position) { return room_of(position)->doors[2] % 5; }

static int32_t margin(const void *position) {
    CHECK(outcome(position) != PLYBOUND_UNKNOWN);
    return room_of(position)->margin;
}

static void margin_bounds(const void *position, int32_t *least, int32_t *most) {
    const room *here = room_of(position);
    CHECK(*least == INT32_MIN && *most == INT32_MAX);
    if (here->doors[0] % 2 == 0) {
        *least = here->margin - (int32_t)(here->doors[1] % 4);
    }
    if (here->doors[2] % 2 == 0) {
        *most = here->margin + (int32_t)(here->doors[0] % 4);
    }
}

void add_margins(maze *built) {
    built->game.margin = margin;
    built->game.margin_bounds = built->game.bounds != NULL ? margin_bounds : NULL;
}

int32_t margin_of_move(const maze *built, uint32_t from, uint32_t to) {
    const room *next = &built->rooms[to];
    return next->mover == built->rooms[from].mover ? next->margin : -next->margin;
}

plybound_verdict value_of_move(const maze *built, uint32_t from, uint32_t to) {
    const room *next = &built->rooms[to];
    bool same_mover = next->mover == built->rooms[from].mover;
    return same_mover ? next->value : PLYBOUND_LOSS + PLYBOUND_WIN - next->value;
}

// Works back from the ends of the game. Play that never ends has a margin of 0.
static void solve(maze *built) {
    for (int round = 0; round < ROOMS; round++) {
        for (uint32_t number = 0; number < ROOMS; number++) {
            room *here = &built->rooms[number];
            int32_t best = INT32_MIN;
            for (int door = 0; door < DOORS; door++) {
                int32_t found = margin_of_move(built, number, here->doors[door]);
                best = found > best ? found : best;
            }
            here->margin = here->outcome == PLYBOUND_UNKNOWN ? best : here->margin;
            here->value = PLYBOUND_DRAW + (here->margin > 0) - (here->margin < 0);
        }
    }
}

void build_maze(maze *built, uint32_t seed, bool endless) {
    uint64_t state = seed;
    for (uint32_t number = 0; number < ROOMS; number++) {
        room *here = &built->rooms[number];
        bool is_over = number + 1 == ROOMS || (number > 0 && below(&state, 5) == 0);
        here->outcome = is_over ? PLYBOUND_LOSS + (int32_t)below(&state, 3) : PLYBOUND_UNKNOWN;
        int32_t points = 1 + (int32_t)below(&state, seed % 7 == 0 ? 3999 : 9);
        here->margin = is_over ? (here->outcome - PLYBOUND_DRAW) * points : 0;
        here->mover = below(&state, 2);
        for (int door = 0; door < DOORS; door++) {
            uint32_t onwards = (number + 1 + below(&state, 6));
            bool goes_back = endless && below(&state, 8) == 0;
            here->doors[door] = goes_back ? number / 2 : onwards < ROOMS ? onwards : ROOMS - 1;
        }
    }
    solve(built);

    built->luggage = below(&state, MOST_LUGGAGE + 1);
    bool undoes = below(&state, 2) == 0;
    bool knows = below(&state, 2) == 0;
    built->game = (plybound_game){
        .size = sizeof(plybound_game),
        .flags = endless ? PLYBOUND_ENDLESS : 0,
        .position_bytes = (uint32_t)offsetof(walker, luggage) + built->luggage,
        .undo_bytes = undoes ? sizeof(uint32_t) : 0,
        .key_bits = 6 + seed % 251,
        .max_plies = ROOMS,
        .max_moves = DOORS,
        .mover = mover,
        .moves = moves,
        .play = play,
        .outcome = outcome,
        .key = key,
        .undo = undoes ? undo : NULL,
        .evaluate = knows ? evaluate : NULL,
        .bounds = knows ? bounds : NULL,
        .must_respond = knows ? must_respond : NULL,
        .noisy_moves = knows ? noisy_moves : NULL,
        .move_index = seed % 3 == 0 ? move_index : NULL,
        .waiting_move_count = seed % 5 < 2 ? waiting_move_count : NULL,
        .null_move = knows && seed % 4 != 0 ? null_move : NULL,
    };
}

walker start_in(const maze *built, uint32_t number) {
    walker at = {.maze = built};
    enter(&at, number);
    return at;
}
