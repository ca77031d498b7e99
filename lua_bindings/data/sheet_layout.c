#include "data/sheet_layout.h"

enum { SAMPLED_ROWS = 100, MAX_TITLES = 20 };

typedef struct RowShape {
    const char *start;
    size_t cells, filled, numbers;
    size_t first_filled; /* a column */
    bool follows_gap;    /* an empty row comes before it */
} RowShape;

/* The first rows that are not empty, as one delimiter splits them. */
typedef struct SheetSample {
    RowShape rows[SAMPLED_ROWS];
    size_t count;
    bool is_broken;
} SheetSample;

static void take_sample(SheetSample *sample, const char *text, char delimiter) {
    CellScanner scanner = {.at = text, .delimiter = delimiter};
    bool follows_gap = false;
    for (sample->count = 0; sample->count < SAMPLED_ROWS && stance_cells_next_row(&scanner);) {
        RowShape row = {.start = scanner.at, .follows_gap = follows_gap};
        for (Cell cell; stance_cells_next(&scanner, &cell); row.cells++) {
            ParsedNumber number;
            if (!cell.length) continue;
            if (!row.filled++) row.first_filled = row.cells;
            row.numbers += stance_cell_read(cell, &number) >= CELL_NUMBER;
        }
        follows_gap = !row.filled;
        if (row.filled) sample->rows[sample->count++] = row;
    }
    sample->is_broken = scanner.fault != NULL;
}

/* The right delimiter splits the header and every row below it. A wrong one, such as a decimal
 * comma, splits only some. */
static size_t longest_split_run(const SheetSample *sample) {
    size_t longest = 0, run = 0;
    for (size_t i = 0; i < sample->count; i++) {
        run = sample->rows[i].cells > 1 ? run + 1 : 0;
        if (run > longest) longest = run;
    }
    return longest;
}

/* Commas come last, as they are the likeliest to be there for another reason. */
static char guess_delimiter(SheetSample *sample, const char *text) {
    char best = ',';
    size_t best_score = 0;
    for (const char *delimiter = "\t;,"; *delimiter; delimiter++) {
        take_sample(sample, text, *delimiter);
        size_t run = longest_split_run(sample);
        /* In a sheet with one column, a single line may contain the character by chance. */
        if (run == 0 || (run == 1 && sample->rows[0].cells == 1)) continue;
        size_t score = 2 * run + !sample->is_broken;
        if (score <= best_score) continue;
        best = *delimiter;
        best_score = score;
    }
    return best;
}

/* Whether the row at `index` is clearly narrower than the table that starts at `header`. */
static bool is_title(const SheetSample *sample, size_t index, size_t header) {
    const RowShape *row = &sample->rows[index];
    const RowShape *heading = &sample->rows[header];
    if (row->filled == 1) {
        bool is_set_apart = sample->rows[index + 1].follows_gap;
        return heading->filled > 1 && (row->first_filled <= heading->first_filled || is_set_apart);
    }
    if (row->filled >= heading->filled || heading->numbers || header + 1 == sample->count) {
        return false;
    }
    /* A row followed by rows that fit under it is the real header, not a title. */
    for (size_t i = index + 1; i < header; i++) {
        if (sample->rows[i].numbers && !heading->follows_gap) return false;
    }
    const RowShape *below = heading + 1;
    return heading->follows_gap ||
           (below->filled > row->filled && (2 * row->filled <= heading->filled || below->numbers));
}

static size_t find_header(const SheetSample *sample) {
    for (size_t header = 1; header < sample->count && header <= MAX_TITLES; header++) {
        size_t titles = 0;
        while (titles < header && is_title(sample, titles, header)) titles++;
        if (titles == header) return header;
    }
    return 0;
}

static bool has_cell(const RowShape *row, char delimiter, const char *text) {
    CellScanner scanner = {.at = row->start, .delimiter = delimiter};
    stance_cells_next_row(&scanner);
    for (Cell cell; stance_cells_next(&scanner, &cell);) {
        cell = stance_cell_trim(cell);
        if (cell.length == strlen(text) && memcmp(cell.text, text, cell.length) == 0) return true;
    }
    return false;
}

/* Row shapes cannot distinguish a header from an equally wide title, but only the header contains
 * the key. The row must still look like a header, or a key that equals some cell's value would
 * select that cell's row. */
static size_t find_keyed_header(const SheetSample *sample, char delimiter, const char *key) {
    size_t guess = find_header(sample);
    if (has_cell(&sample->rows[guess], delimiter, key)) return guess;
    for (size_t i = 1; i < sample->count && i <= MAX_TITLES; i++) {
        const RowShape *row = &sample->rows[i];
        bool tops_numbers = i + 1 < sample->count && row[1].numbers;
        bool fits = !row->numbers && (row->follows_gap || row[-1].filled == 1 || tops_numbers);
        if (fits && has_cell(row, delimiter, key)) return i;
    }
    return guess;
}

bool stance_sheet_find_start(Parse *parse, SheetOptions options, CellScanner *start) {
    SheetSample sample;
    const char *text = parse->text.bytes;
    /* Excel's own way to name the delimiter. */
    bool is_declared = strncmp(text, "sep=", 4) == 0 && text[4] > 0 && text[4] != '\n' &&
                       text[4] != '"' && text[5] == '\n';
    *start = is_declared ? (CellScanner){.at = text + 6, .delimiter = text[4]}
                         : (CellScanner){.at = text, .delimiter = guess_delimiter(&sample, text)};
    if (!options.has_header) return true;
    take_sample(&sample, start->at, start->delimiter);
    if (sample.count == 0) {
        return sample.is_broken || stance_parse_fail(parse, text, "the sheet has no header");
    }
    size_t index = options.key ? find_keyed_header(&sample, start->delimiter, options.key)
                               : find_header(&sample);
    const RowShape *header = &sample.rows[index];
    start->at = header->start;
    if (index == 0 || !header->numbers || header->follows_gap || header[-1].cells > 1) return true;
    return stance_parse_fail(
        parse, header->start,
        "this row has more cells than the one above it; if that is a title, "
        "leave an empty row below it, and if not, give every column a heading");
}
