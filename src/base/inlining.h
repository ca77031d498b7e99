/* Hints for the few functions that every step runs through. They change no result. */
#ifndef STANCE_INLINING_H
#define STANCE_INLINING_H

#if defined(__GNUC__)
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define ALWAYS_INLINE inline
#define NEVER_INLINE
#define RARELY(condition) (condition)
#define PREFETCH(address) ((void)(address))
#endif

#endif
