MEMORY
{
  FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 256K
  RAM   (rw) : ORIGIN = 0x20000000, LENGTH = 16K
}

ENTRY(reset)
stack_top = ORIGIN(RAM) + LENGTH(RAM);

SECTIONS
{
  .text : { LONG(stack_top) LONG(reset | 1) *(.text* .rodata*) } > FLASH
  .data : { *(.data*) } > RAM
  .bss : ALIGN(8) { statics_start = .; *(.bss*) . = ALIGN(8); statics_end = .; } > RAM
  /DISCARD/ : { *(.ARM.exidx*) }
}

ASSERT(SIZEOF(.data) == 0, "reset() does not copy initialised statics to RAM")
ASSERT(stack_top - statics_end >= 1K, "the statics leave less than 1 KiB for the stack")
