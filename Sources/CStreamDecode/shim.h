#pragma once

// Swift's own atomics need iOS 18.

static inline void *_Nullable csd_load_acquiring(void *_Nullable const *_Nonnull place) {
    return __atomic_load_n(place, __ATOMIC_ACQUIRE);
}

/// Stores `desired` and returns true if the place holds `expected`.
static inline _Bool csd_replace(void *_Nullable *_Nonnull place, void *_Nullable expected, void *_Nullable desired) {
    return __atomic_compare_exchange_n(place, &expected, desired, 0, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
}

#ifdef __linux__
// Glibc and musl both have these, but declare them only under _GNU_SOURCE, which a package cannot set for them.
// <pthread.h> is not included, since Swift would then take its types for this module's. A `pthread_t` is one word.

unsigned long csd_pthread_self(void) __asm__("pthread_self");
int csd_pthread_getattr(unsigned long thread, void *_Nonnull attributes) __asm__("pthread_getattr_np");
int csd_pthread_setname(unsigned long thread, const char *_Nonnull name) __asm__("pthread_setname_np");
#endif

/// The size of a block from `malloc`, such as that of an object. Swift's Glibc module lacks the call.
#ifdef __APPLE__
unsigned long csd_block_size(const void *_Nonnull block) __asm__("_malloc_size");
#else
unsigned long csd_block_size(const void *_Nonnull block) __asm__("malloc_usable_size");
#endif
