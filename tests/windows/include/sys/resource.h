/* Windows has no such limits, so a test that sets one is skipped. See ../../posix.h. */
struct rlimit {
    long rlim_cur, rlim_max;
};

#define getrlimit(resource, limit) (*(limit) = (struct rlimit){0}, posix_skip_test())
#define setrlimit(...) posix_skip_test()
