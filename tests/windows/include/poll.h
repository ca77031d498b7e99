/* The suites poll only to sleep. See ../posix.h. */
#define poll(files, count, milliseconds) usleep(1000 * (milliseconds))
