// Kayles: players take turns to knock down one pin of a row, or two that stand side by side, and
// whoever knocks down the last wins. This proves the opening position, then plays a game.
#include "board.h"
#include "plybound.h"

enum { PINS = 12, TABLE_BYTES = 8192, VISITS_PER_FRAME = 20 };

// The game: a bit for each standing pin. A move is the bits of the pins that it takes.

typedef struct {
    uint32_t pins;
    uint32_t turn;
} row;

static uint32_t mover(const void *position) { return ((const row *)position)->turn; }

static void moves(const void *position, plybound_moves *list) {
    uint32_t pins = ((const row *)position)->pins;
    for (uint32_t pin = 1; pin <= pins; pin <<= 1) {
        if ((pins & pin) != 0) {
            plybound_add_move(list, pin, 0);
        }
        if ((pins & 3 * pin) == 3 * pin) {
            plybound_add_move(list, 3 * pin, 1);
        }
    }
}

static void toggle(row *state, uint32_t move) {
    state->pins ^= move;
    state->turn ^= 1;
}

static void play(void *position, uint32_t move, void *record) {
    (void)record;
    toggle(position, move);
}

static void undo(void *position, uint32_t move, const void *record) {
    (void)record;
    toggle(position, move);
}

static plybound_verdict outcome(const void *position) {
    return ((const row *)position)->pins == 0 ? PLYBOUND_LOSS : PLYBOUND_UNKNOWN;
}

static void key(const void *position, uint64_t *words) { words[0] = ((const row *)position)->pins; }

static const plybound_game KAYLES = {
    .size = sizeof(plybound_game),
    .position_bytes = sizeof(row),
    .key_bits = PINS,
    .max_plies = PINS,
    .max_moves = 2 * PINS - 1,
    .mover = mover,
    .moves = moves,
    .play = play,
    .outcome = outcome,
    .key = key,
    .undo = undo,
};

static const row START = {.pins = (1U << PINS) - 1};

// The searches, which take turns in one buffer.

static _Alignas(PLYBOUND_ALIGNMENT) unsigned char buffer[12 * 1024];
static plybound_findings found;

static bool think(plybound_search *search) {
    while (plybound_step(search, VISITS_PER_FRAME) == PLYBOUND_RUNNING) {
        // Read the buttons, refresh the display and feed the watchdog here.
    }
    found.size = sizeof found;
    return plybound_result(search, &found) == PLYBOUND_OK;
}

static void report(void) {
    print_number("take ", found.best_move);
    print(!found.proved                   ? ": a guess"
          : found.verdict == PLYBOUND_WIN ? ": a proved win"
                                          : ": a proved loss");
    print_number(", positions ", (uint32_t)found.nodes);
    print("\n");
}

// Passing the whole buffer would do. Asking for a table size makes every machine count alike.
static bool prove(void) {
    size_t bytes = 0;
    plybound_search *solver = NULL;
    if (plybound_solver_size(&KAYLES, TABLE_BYTES, &bytes) != PLYBOUND_OK ||
        bytes > sizeof buffer ||
        plybound_solver_init(buffer, bytes, &KAYLES, &START, NULL, &solver) != PLYBOUND_OK ||
        !think(solver)) {
        return false;
    }
    report();
    return true;
}

static bool play_a_game(void) {
    static const plybound_options LEVEL_4 = {.size = sizeof LEVEL_4, .level = 4, .seed = 1};
    size_t bytes = 0;
    plybound_search *engine = NULL;
    if (plybound_engine_size(&KAYLES, TABLE_BYTES, &bytes) != PLYBOUND_OK ||
        bytes > sizeof buffer ||
        plybound_engine_init(buffer, bytes, &KAYLES, &START, &LEVEL_4, &engine) != PLYBOUND_OK) {
        return false;
    }
    while (think(engine)) {
        if (!found.has_move) {
            print("game over\n");
            return true;
        }
        report();
        if (plybound_play(engine, found.best_move) != PLYBOUND_OK) {
            break;
        }
    }
    return false;
}

int main(void) { return prove() && play_a_game() ? 0 : 1; }
