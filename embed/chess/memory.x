/* The first BBC micro:bit, held to an eighth of its flash. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 32000
  RAM   : ORIGIN = 0x20000000, LENGTH = 16K
}

ASSERT(_stack_start - __ebss >= 1280, "the statics leave too little for the stack");
