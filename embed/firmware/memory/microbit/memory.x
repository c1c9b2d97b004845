/* The first BBC micro:bit: an nRF51822. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  RAM   : ORIGIN = 0x20000000, LENGTH = 16K
}

ASSERT(_stack_start - __ebss >= 1K, "the statics leave less than 1 KiB for the stack");
