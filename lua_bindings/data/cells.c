#include "data/cells.h"

/* ---- Splitting ------------------------------------------------------------------------------ */

static size_t space_at(const char *text, size_t length) {
    if (length >= 1 && (*text == ' ' || *text == '\t')) return 1;
    return length >= 2 && memcmp(text, "\xc2\xa0", 2) == 0 ? 2 : 0; /* a no-break space */
}

Cell stance_cell_trim(Cell cell) {
    for (size_t size; (size = space_at(cell.text, cell.length)) > 0; cell.length -= size) {
        cell.text += size;
    }
    while (cell.length > 0) {
        const char *last = cell.text + cell.length - 1;
        size_t size = cell.length > 1 && space_at(last - 1, 2) == 2 ? 2 : space_at(last, 1);
        if (!size) break;
        cell.length -= size;
    }
    return cell;
}

static bool ends_cell(const CellScanner *scanner, char letter) {
    return letter == scanner->delimiter || letter == '\n' || letter == '\0';
}

static const char *skip_spaces(const CellScanner *scanner, const char *at) {
    while (*at == ' ' || (*at == '\t' && scanner->delimiter != '\t')) at++;
    return at;
}

/* Returns where the cell ends, or NULL if it is not a quoted one after all. */
static const char *scan_quoted(CellScanner *scanner, const char *opening, Cell *cell) {
    const char *closing = strchr(opening + 1, '"');
    while (closing && closing[1] == '"') closing = strchr(closing + 2, '"');
    if (!closing) {
        scanner->fault = "a quote opens here and is never closed";
        return NULL;
    }
    *cell = (Cell){opening + 1, (size_t)(closing - opening - 1), true};
    const char *end = skip_spaces(scanner, closing + 1);
    if (ends_cell(scanner, *end)) return end;
    /* Some programs write TSV with no quoting at all, so a cell may start with a literal quote, as
     * dialogue does. */
    if (scanner->delimiter != '\t' || strcspn(cell->text, "\t\n") < cell->length) {
        scanner->fault = "the quoted cell that starts here has more text after its closing quote; "
                         "write a quote inside a cell as \"\"";
    }
    return NULL;
}

bool stance_cells_next(CellScanner *scanner, Cell *cell) {
    if (!scanner->in_row) return false;
    const char *start = skip_spaces(scanner, scanner->at);
    const char *end = *start == '"' ? scan_quoted(scanner, start, cell) : NULL;
    if (scanner->fault) {
        scanner->in_row = false;
        return false;
    }
    if (!end) {
        for (end = start; !ends_cell(scanner, *end);) end++;
        *cell = stance_cell_trim((Cell){start, (size_t)(end - start), false});
    }
    scanner->in_row = *end != '\n' && *end != '\0';
    scanner->at = end + (*end != '\0');
    return true;
}

bool stance_cells_next_row(CellScanner *scanner) {
    for (Cell cell; stance_cells_next(scanner, &cell);) continue;
    scanner->in_row = *scanner->at && !scanner->fault;
    return scanner->in_row;
}

void stance_cell_add_text(Buffer *document, Cell cell) {
    size_t quotes = 0;
    for (size_t i = 0; cell.is_quoted && i < cell.length; i++) quotes += cell.text[i] == '"';
    if (!quotes) {
        stance_document_add_string(document, cell.text, cell.length);
        return;
    }
    document_add_tag(document, DOCUMENT_STRING);
    write_uint(document, cell.length - quotes / 2);
    for (size_t i = 0; i < cell.length; i += cell.text[i] == '"' ? 2 : 1) {
        stance_write_bytes(document, &cell.text[i], 1);
    }
}

/* ---- Reading -------------------------------------------------------------------------------- */

enum { LONGEST_NUMBER = 64 };

/* Copies a number, converting it to C's syntax. */
typedef struct NumberScanner {
    const char *at, *end;
    char copy[LONGEST_NUMBER + 1];
    size_t length;
} NumberScanner;

static bool is_next(const NumberScanner *scanner, char one, char other) {
    return scanner->at < scanner->end && (*scanner->at == one || *scanner->at == other);
}

static void copy_as(NumberScanner *scanner, char letter) {
    scanner->copy[scanner->length++] = letter;
    scanner->at++;
}

static size_t copy_digits(NumberScanner *scanner) {
    size_t count = 0;
    for (; scanner->at < scanner->end && is_decimal_digit(*scanner->at); count++) {
        copy_as(scanner, *scanner->at);
    }
    return count;
}

static void copy_sign(NumberScanner *scanner) {
    if (scanner->end - scanner->at > 3 && memcmp(scanner->at, "\xe2\x88\x92", 3) == 0) {
        scanner->at += 2; /* a typographic minus */
        copy_as(scanner, '-');
    } else if (is_next(scanner, '-', '+')) {
        copy_as(scanner, *scanner->at);
    }
}

/* Scans from the second separator of a number such as 1,234,567.5. The first was copied as a
 * decimal point, at offset `point`. */
static CellKind scan_groups(NumberScanner *scanner, char mark, size_t point) {
    memmove(scanner->copy + point, scanner->copy + point + 1, --scanner->length - point);
    while (is_next(scanner, mark, mark)) {
        scanner->at++;
        if (copy_digits(scanner) != 3) return CELL_TEXT;
    }
    if (!is_next(scanner, '.', ',')) return CELL_GROUPS;
    copy_as(scanner, '.');
    if (!copy_digits(scanner)) return CELL_TEXT;
    return mark == ',' ? CELL_POINT : CELL_POINT_GROUPS;
}

/* Spreadsheets in many languages group thousands with a no-break space, full or narrow. */
static size_t copy_spaced_groups(NumberScanner *scanner) {
    size_t count = 0;
    for (;; count += 3) {
        size_t left = (size_t)(scanner->end - scanner->at);
        size_t space = left > 2 && memcmp(scanner->at, "\xc2\xa0", 2) == 0       ? 2
                       : left > 3 && memcmp(scanner->at, "\xe2\x80\xaf", 3) == 0 ? 3
                                                                                 : 0;
        if (!space) return count;
        scanner->at += space;
        if (copy_digits(scanner) != 3) return SIZE_MAX;
    }
}

static CellKind scan_digits(NumberScanner *scanner) {
    bool starts_with_zero = is_next(scanner, '0', '0');
    size_t whole = copy_digits(scanner);
    size_t grouped = whole >= 1 && whole <= 3 ? copy_spaced_groups(scanner) : 0;
    if (grouped == SIZE_MAX) return CELL_TEXT;
    whole += grouped;
    if (starts_with_zero && whole > 1) return CELL_TEXT;
    if (!is_next(scanner, '.', ',')) return whole ? CELL_NUMBER : CELL_TEXT;
    char mark = *scanner->at;
    size_t point = scanner->length;
    copy_as(scanner, '.');
    size_t fraction = copy_digits(scanner);
    if (!fraction) return CELL_TEXT;
    bool may_group = fraction == 3 && whole >= 1 && whole <= 3 && !starts_with_zero;
    if (may_group && is_next(scanner, '.', ',')) return scan_groups(scanner, mark, point);
    if (may_group && scanner->at == scanner->end) {
        return mark == '.' ? CELL_UNSURE_POINT : CELL_UNSURE_COMMA;
    }
    return mark == '.' ? CELL_POINT : CELL_COMMA;
}

static CellKind read_number(Cell cell, ParsedNumber *number) {
    NumberScanner scanner;
    scanner.at = cell.text;
    scanner.end = cell.text + cell.length;
    scanner.length = 0;
    copy_sign(&scanner);
    CellKind kind = scan_digits(&scanner);
    if (kind == CELL_TEXT) return kind;
    if (is_next(&scanner, 'e', 'E')) {
        copy_as(&scanner, 'e');
        copy_sign(&scanner);
        if (!copy_digits(&scanner)) return CELL_TEXT;
    }
    scanner.copy[scanner.length] = '\0';
    bool is_number = scanner.at == scanner.end &&
                     stance_parse_number(scanner.copy, scanner.copy + scanner.length, number);
    return is_number ? kind : CELL_TEXT;
}

/* Ignores case. `word` must be lower case. */
static bool spells(Cell cell, const char *word) {
    if (cell.length != strlen(word)) return false;
    for (size_t i = 0; i < cell.length; i++) {
        if ((cell.text[i] | 0x20) != word[i]) return false;
    }
    return true;
}

CellKind stance_cell_read(Cell cell, ParsedNumber *number) {
    if (cell.length == 0) return CELL_EMPTY;
    if (cell.is_quoted) cell = stance_cell_trim(cell);
    if (spells(cell, "true")) return CELL_TRUE;
    if (spells(cell, "false")) return CELL_FALSE;
    return cell.length <= LONGEST_NUMBER ? read_number(cell, number) : CELL_TEXT;
}
