#include "seconds.h"

#include <math.h>

#include "ticks.h"

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/* Adds digits to `number`, and returns how many. */
static size_t read_digits(const char **text, double *number) {
    size_t count = 0;
    for (; is_digit(**text); ++*text, count++) *number = *number * 10 + (**text - '0');
    return count;
}

static double read_sign(const char **text) {
    if (**text != '-' && **text != '+') return 1;
    return *(*text)++ == '-' ? -1 : 1;
}

static bool read_decimal(const char **text, double *number) {
    double sign = read_sign(text), digits = 0, exponent = 0;
    size_t whole = read_digits(text, &digits), places = 0;
    if (**text == '.') {
        ++*text;
        places = read_digits(text, &digits);
    }
    if (**text == 'e' || **text == 'E') {
        ++*text;
        double direction = read_sign(text);
        if (read_digits(text, &exponent) == 0) return false;
        exponent *= direction;
    }
    /* Dividing by an exact power of ten rounds once; multiplying by its inverse would twice. */
    exponent -= (double)places;
    *number = sign * (exponent < 0 ? digits / pow(10, -exponent) : digits * pow(10, exponent));
    return whole + places > 0 && isfinite(*number);
}

bool decimal_parse(const char *text, double *number) {
    return read_decimal(&text, number) && !*text;
}

bool seconds_parse(const char *text, int64_t *ticks) {
    double seconds = 0, divisor = 1;
    if (!read_decimal(&text, &seconds)) return false;
    if (*text == '/' ? !decimal_parse(text + 1, &divisor) : *text != '\0') return false;
    if (seconds < 0 || divisor <= 0) return false;
    double count = round(seconds * TICKS_PER_SECOND / divisor);
    if (count > (double)TICKS_MAX) return false;
    *ticks = (int64_t)count;
    return true;
}

void seconds_print(Buffer *text, int64_t ticks) {
    long long millionths = llround((double)ticks * 1e6 / TICKS_PER_SECOND);
    buffer_print(text, "%lld.%06lld", millionths / 1000000, millionths % 1000000);
    while (text->bytes[text->size - 1] == '0') text->size--;
    if (text->bytes[text->size - 1] == '.') text->size--;
}
