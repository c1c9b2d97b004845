MEMORY
{
  FLASH (rx) : ORIGIN = 0x80000000, LENGTH = 256K
  RAM   (rw) : ORIGIN = 0x80040000, LENGTH = 16K
}

ENTRY(reset)
stack_top = ORIGIN(RAM) + LENGTH(RAM);

SECTIONS
{
  .text : { KEEP(*(.reset)) *(.text* .rodata* .srodata*) } > FLASH
  .data : { *(.data* .sdata*) } > RAM
  .bss : { *(.bss* .sbss*) } > RAM
  /DISCARD/ : { *(.eh_frame*) }
}
