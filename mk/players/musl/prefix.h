/* Lets musl's maths compile against other headers. glibc's declare these names too. */
#include <math.h>

#define hidden
#define __sin musl_sin
#define __cos musl_cos
#define __tan musl_tan
#define __sinl musl_sinl
#define __cosl musl_cosl
#define __tanl musl_tanl

#ifndef M_PI_2
#define M_PI_2 1.57079632679489661923
#endif
