//! The copies and clears that the compiler calls for, a byte at a time. Rust's own are tuned for speed
//! and take a kilobyte of a Cortex-M0's flash. A search hardly uses them once it has started.

core::arch::global_asm!(
    ".section .text.__aeabi_memcpy, \"ax\"",
    ".irp name, __aeabi_memcpy, __aeabi_memcpy4, __aeabi_memcpy8",
    ".global \\name",
    ".thumb_func",
    "\\name:",
    ".endr",
    "1:  subs r2, #1",
    "    bcc 2f",
    "    ldrb r3, [r1, r2]",
    "    strb r3, [r0, r2]",
    "    b 1b",
    "2:  bx lr",
    ".irp name, __aeabi_memclr, __aeabi_memclr4, __aeabi_memclr8",
    ".global \\name",
    ".thumb_func",
    "\\name:",
    ".endr",
    "    movs r2, #0",
    "1:  subs r1, #1",
    "    bcc 2f",
    "    strb r2, [r0, r1]",
    "    b 1b",
    "2:  bx lr",
);
