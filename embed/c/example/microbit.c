// Starts a BBC micro:bit with no C library, prints by semihosting, and reports the stack used.
// A Cortex-M4 with the same memory map starts in the same way.
#include "board.h"

enum { WRITE_STRING = 0x04, EXIT = 0x18, EXIT_SUCCEEDED = 0x20026, EXIT_FAILED = 0x20023 };

static const uint32_t PAINT = 0xC5C5C5C5;

// From microbit.ld.
extern uint32_t statics_start[], statics_end[], stack_top[];

int main(void);
void reset(void);

static void semihost(uint32_t operation, uintptr_t argument) {
    register uint32_t r0 __asm__("r0") = operation;
    register uintptr_t r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
}

void print(const char *text) { semihost(WRITE_STRING, (uintptr_t)text); }

void reset(void) {
#ifdef __ARM_FP
    *(volatile uint32_t *)0xE000ED88 |= 0xFU << 20; // Turns the floating-point unit on.
    __asm__ volatile("dsb; isb" ::: "memory");
#endif
    uintptr_t in_use = 0;
    __asm__ volatile("mov %0, sp" : "=r"(in_use));
    for (volatile uint32_t *word = statics_start; (uintptr_t)word < in_use; word++) {
        *word = (uintptr_t)word < (uintptr_t)statics_end ? 0 : PAINT;
    }

    int status = main();

    const volatile uint32_t *deepest = statics_end;
    while (*deepest == PAINT) {
        deepest++;
    }
    print_number("stack=", (uintptr_t)stack_top - (uintptr_t)deepest);
    print("\n");
    semihost(EXIT, status == 0 ? EXIT_SUCCEEDED : EXIT_FAILED);
}
