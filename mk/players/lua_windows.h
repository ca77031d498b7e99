/* Has Lua on Windows write "-nan" where it does elsewhere. MinGW's printf drops that sign. */
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static inline int print_float(char *text, size_t size, const char *format, double number) {
    if (!isnan(number)) return snprintf(text, size, format, number);
    /* An infinity keeps its sign, and has as many letters. */
    int length = snprintf(text, size, format, copysign(INFINITY, number));
    char *letters = strpbrk(text, "iI");
    if (letters) memcpy(letters, islower(*letters) ? "nan" : "NAN", 3);
    return length;
}

#undef l_sprintf
#define l_sprintf(text, size, format, value)                                                       \
    _Generic((value), double : print_float, default : snprintf)(text, size, format, value)
