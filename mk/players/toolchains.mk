# The compiler for each SYSTEM that a self-contained player is built for.

CC_linux := gcc
AR_linux := ar
FLAGS_linux := -ffunction-sections -fdata-sections

CC_windows := x86_64-w64-mingw32-gcc-posix
AR_windows := x86_64-w64-mingw32-ar
# Windows' own printf and strtod round differently, and know no %zu.
FLAGS_windows := -D__USE_MINGW_ANSI_STDIO=1

# emcc takes longer to start than most files take to compile, so it only links, and says how it
# would call clang.
CLANG_web ?= $(shell emcc -v -E -x c /dev/null 2>&1 | sed -n '1{s/++//;s/^ *"\([^"]*\)".*/\1/p}')
CC_web = $(eval CC_web := $(CLANG_web) $(shell emcc --cflags))$(CC_web)
AR_web := emar
FLAGS_web :=

# Only to check that the sources compile.
CC_macos = $(ZIG) cc -target aarch64-macos
FLAGS_macos := -O0 -g0 -fno-sanitize=undefined

# Reading the processor's intrinsics would be half of the time that a file takes to compile.
NO_INTRINSICS := -DSDL_DISABLE_IMMINTRIN_H -D_X86INTRIN_H_INCLUDED

# The files of musl that hold every function whose last bit differs between C libraries.
MUSL_MATHS := sin cos tan sincos asin acos atan atan2 exp log log2 log10 pow \
    sinh cosh tanh expm1 hypot __expo2 __sin __cos __tan __rem_pio2 __rem_pio2_large \
    exp_data log_data log2_data pow_data __math_divzero __math_invalid \
    __math_oflow __math_uflow __math_xflow \
    sinf cosf sincosf __sindf __cosdf __rem_pio2f
