// Fails to compile, with an error that names the Rust target for the C compiler and its flags.

#if defined(__ARM_ARCH_6M__)
#error "rust-target=thumbv6m-none-eabi"
#elif defined(__ARM_ARCH_7M__)
#error "rust-target=thumbv7m-none-eabi"
#elif defined(__ARM_ARCH_7EM__) && defined(__ARM_PCS_VFP)
#error "rust-target=thumbv7em-none-eabihf"
#elif defined(__ARM_ARCH_7EM__)
#error "rust-target=thumbv7em-none-eabi"
#elif defined(__ARM_ARCH_8M_BASE__)
#error "rust-target=thumbv8m.base-none-eabi"
#elif defined(__ARM_ARCH_8M_MAIN__) && defined(__ARM_PCS_VFP)
#error "rust-target=thumbv8m.main-none-eabihf"
#elif defined(__ARM_ARCH_8M_MAIN__)
#error "rust-target=thumbv8m.main-none-eabi"

#elif defined(__linux__)
#if !defined(__gnu_linux__) || defined(__ANDROID__)
#elif defined(__x86_64__)
#error "rust-target=x86_64-unknown-linux-gnu"
#elif defined(__i386__)
#error "rust-target=i686-unknown-linux-gnu"
#elif defined(__aarch64__)
#error "rust-target=aarch64-unknown-linux-gnu"
#elif defined(__ARM_PCS_VFP) && __ARM_ARCH >= 7
#error "rust-target=armv7-unknown-linux-gnueabihf"
#elif defined(__ARM_PCS_VFP)
#error "rust-target=arm-unknown-linux-gnueabihf"
#endif

#elif defined(__riscv) && __riscv_xlen == 32 && !defined(__riscv_32e)
#if defined(__riscv_mul) && defined(__riscv_atomic) && defined(__riscv_compressed) && \
    defined(__riscv_float_abi_single)
#error "rust-target=riscv32imafc-unknown-none-elf"
#elif !defined(__riscv_float_abi_soft)
#elif defined(__riscv_mul) && defined(__riscv_atomic) && defined(__riscv_compressed)
#error "rust-target=riscv32imac-unknown-none-elf"
#elif defined(__riscv_mul) && defined(__riscv_compressed)
#error "rust-target=riscv32imc-unknown-none-elf"
#elif defined(__riscv_mul)
#error "rust-target=riscv32im-unknown-none-elf"
#else
#error "rust-target=riscv32i-unknown-none-elf"
#endif
#endif

extern int unknown_target;
