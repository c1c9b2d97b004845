/* The gate defines FLASH_START and RAM_START ahead of this. Both memories are larger than any real
   board's, so that it is the user's limits that fail. */
MEMORY
{
  FLASH : ORIGIN = FLASH_START, LENGTH = 2M
  RAM   : ORIGIN = RAM_START, LENGTH = 2M
}

ENTRY(__vectors)

SECTIONS
{
  .gauges : { __vectors = .; KEEP(*(.vectors)) *(.gauges) } > FLASH
  .text : ALIGN(16) { *(.text .text.*) } > FLASH
  .rodata : ALIGN(16) { *(.rodata .rodata.* .srodata .srodata.*) } > FLASH

  /* First, so that a stack which overflows runs out of the memory and faults. */
  .stack (NOLOAD) : { __stack_end = .; . += 256K; __stack_start = .; } > RAM
  .gauge_data : { *(.gauge_data) } > RAM
  .data : ALIGN(16) { *(.data .data.* .sdata .sdata.*) } > RAM
  .bss (NOLOAD) : ALIGN(16) { *(.bss .bss.* .sbss .sbss.*) } > RAM

  /DISCARD/ : { *(.ARM.exidx* .ARM.extab* .eh_frame) }
}

__flash_bytes = SIZEOF(.text) + SIZEOF(.rodata) + SIZEOF(.data);
__ram_bytes = SIZEOF(.data) + SIZEOF(.bss);
