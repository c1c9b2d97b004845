// What the example needs of the machine that it runs on.
#ifndef BOARD_H
#define BOARD_H

#include <stdint.h>

void print(const char *text);

static inline void print_number(const char *label, uint32_t number) {
    char digits[11] = {0};
    char *first = &digits[10];
    do {
        *--first = (char)('0' + number % 10);
        number /= 10;
    } while (number != 0);
    print(label);
    print(first);
}

#endif
