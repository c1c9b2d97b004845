// Runs searches and checks what they prove, for all the tests.
#include <string.h>

#include "maze.h"

const kind ALL_KINDS[KINDS] = {
    {plybound_solver_size, plybound_solver_init},
    {plybound_engine_size, plybound_engine_init},
    {plybound_pn_size, plybound_pn_init},
};

// The buffer is exactly as long as the size query says, and full of rubbish, so that the address
// sanitizer sees any byte out of place.
plybound_search *start_search(const kind *of, const maze *built, size_t table_bytes,
                              const plybound_options *options) {
    size_t bytes = 0;
    CHECK(of->size(&built->game, table_bytes, &bytes) == PLYBOUND_OK);
    void *buffer = malloc(bytes);
    CHECK(buffer != NULL);
    memset(buffer, 0xA7, bytes);
    walker at = start_in(built, 0);
    plybound_search *search = NULL;
    CHECK(of->init(buffer, bytes, &built->game, &at, options, &search) == PLYBOUND_OK);
    CHECK(search == buffer);
    return buffer;
}

plybound_findings finish(plybound_search *search, uint32_t visits) {
    plybound_code status = PLYBOUND_RUNNING;
    while (status == PLYBOUND_RUNNING) {
        status = plybound_step(search, visits);
    }
    plybound_findings found = {.size = sizeof found};
    CHECK(plybound_result(search, &found) == PLYBOUND_OK && found.status == status);
    return found;
}

void check_proofs(const maze *built, uint32_t number, const plybound_findings *found) {
    const room *here = &built->rooms[number];
    if (found->proved) {
        CHECK(found->verdict == here->value);
        CHECK(found->has_move == (here->outcome == PLYBOUND_UNKNOWN));
        CHECK(!found->has_move || value_of_move(built, number, ~found->best_move) == here->value);
    }
    if (found->has_margin) {
        CHECK(built->game.margin != NULL);
        CHECK(found->least_margin <= here->margin && here->margin <= found->most_margin);
        CHECK(found->margin_proved == (found->least_margin == found->most_margin));
    } else {
        CHECK(!found->margin_proved && found->least_margin == 0 && found->most_margin == 0);
    }
    CHECK(found->margin == (found->margin_proved ? here->margin : 0));
    if (found->margin_proved && found->has_move) {
        CHECK(margin_of_move(built, number, ~found->best_move) == here->margin);
    }
}

plybound_findings search_once(const kind *of, const maze *built, plybound_options options) {
    options.size = sizeof options;
    plybound_search *search = start_search(of, built, 4096, &options);
    plybound_findings found = finish(search, 100);
    free(search);
    check_proofs(built, 0, &found);
    return found;
}

// CONFORMANCE, NO_MARGINS, NO_PRUNING and NO_MONTE_CARLO say how the library differs from the default.
int main(void) {
    for (const kind *of = ALL_KINDS; of < ALL_KINDS + KINDS; of++) {
        test_errors(of);
    }
    test_searches();
    test_margins();
    test_opponent();
    test_pruning();
    test_weights();
#ifndef NO_MONTE_CARLO
    test_monte_carlo();
    test_tabletop();
#endif
#ifdef CONFORMANCE
    test_conformance();
#endif
    return 0;
}
