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
// Glibc and musl both have these four, but declare them only under _GNU_SOURCE, which a package cannot set for them.
// <pthread.h> is not included, since Swift would then take its types for this module's. A `pthread_t` is one word.

unsigned long csd_pthread_self(void) __asm__("pthread_self");
int csd_pthread_getattr(unsigned long thread, void *_Nonnull attributes) __asm__("pthread_getattr_np");
int csd_pthread_setname(unsigned long thread, const char *_Nonnull name) __asm__("pthread_setname_np");
int csd_sched_getaffinity(int thread, unsigned long size, void *_Nonnull mask) __asm__("sched_getaffinity");
#endif

/// Gives an open file the extended attributes and the access control list of the file at `path`, as far as it may.
#ifdef __APPLE__
#include <copyfile.h>

int csd_open(const char *_Nonnull path, int flags, ...) __asm__("_open");
int csd_close(int file) __asm__("_close");

static inline void csd_copy_attributes(const char *_Nonnull path, int file) {
    int original = csd_open(path, 0);
    if (original < 0) return;
    fcopyfile(original, file, 0, COPYFILE_XATTR | COPYFILE_ACL);
    csd_close(original);
}
#else
long csd_list_attributes(const char *_Nonnull path, char *_Nonnull names, unsigned long room) __asm__("listxattr");
long csd_get_attribute(const char *_Nonnull path, const char *_Nonnull name, void *_Nonnull value, unsigned long room)
    __asm__("getxattr");
int csd_set_attribute(int file, const char *_Nonnull name, const void *_Nonnull value, unsigned long size, int flags)
    __asm__("fsetxattr");
int csd_remove_attribute(int file, const char *_Nonnull name) __asm__("fremovexattr");

static inline void csd_copy_attributes(const char *_Nonnull path, int file) {
    // A new file inherits its folder's list, which may let in more people than the old file did.
    csd_remove_attribute(file, "system.posix_acl_access");
    // Linux limits the list of names, and each value, to this.
    enum { room = 65536 };
    char *names = __builtin_malloc(2 * room);
    if (!names) return;
    long end = csd_list_attributes(path, names, room);
    for (long at = 0; at < end; at += __builtin_strlen(names + at) + 1) {
        // These two vouch for the old contents.
        if (!__builtin_strcmp(names + at, "security.capability") || !__builtin_strcmp(names + at, "security.ima")) continue;
        long size = csd_get_attribute(path, names + at, names + room, room);
        if (size >= 0) csd_set_attribute(file, names + at, names + room, size, 0);
    }
    __builtin_free(names);
}
#endif
