// Starts QEMU's 32-bit RISC-V board with no C library, and prints through its serial port.
#include "board.h"

enum { SERIAL_PORT = 0x10000000, POWER_SWITCH = 0x100000, SUCCEEDED = 0x5555, FAILED = 0x13333 };

int main(void);
void start(void);

// QEMU loads the statics, and clears those that start as zero.
__asm__(".section .reset, \"ax\"\n"
        ".global reset\n"
        "reset: la sp, stack_top\n"
        "       j start\n"
        ".text");

void print(const char *text) {
    for (; *text != 0; text++) {
        *(volatile char *)SERIAL_PORT = *text;
    }
}

void start(void) { *(volatile uint32_t *)POWER_SWITCH = main() == 0 ? SUCCEEDED : FAILED; }
