/* CSV and TSV, as spreadsheets and people save them. */
#include <inttypes.h>

#include "data/sheet_layout.h"
#include "hash.h"
#include "index_map.h"
#include "utf8.h"

enum { MAX_COLUMNS = 16384, LONGEST_SHOWN = 60 };

typedef struct SheetColumn {
    Cell heading;
    uint32_t name; /* the offset of the heading in the document */
    bool has_numbers;
} SheetColumn;

typedef struct SheetParser {
    Parse *parse;
    Buffer *document;
    SheetOptions options;
    CellScanner first_row;
    LIST(SheetColumn) columns;
    LIST(Cell) row;
    size_t key_column;
    IndexMap seen; /* from the hash of a heading or a key to its offset in the text, plus one */
    /* The whole sheet is scanned for decimal marks the first time that a cell is ambiguous. */
    bool is_surveyed, has_points, has_commas;
} SheetParser;

static int shown_length(Cell cell) {
    return (int)stance_utf8_valid_length(cell.text,
                                         cell.length < LONGEST_SHOWN ? cell.length : LONGEST_SHOWN);
}

/* Reads the scanner's row into `row`, and adds a column for each cell that has none. */
static bool read_row(SheetParser *sheet, CellScanner *scanner) {
    Memory *memory = sheet->document->memory;
    sheet->row.count = 0;
    for (Cell cell; stance_cells_next(scanner, &cell);) {
        if (sheet->row.count == MAX_COLUMNS) {
            return stance_parse_fail(sheet->parse, cell.text, "a row has more than %d cells",
                                     MAX_COLUMNS);
        }
        if (!LIST_APPEND(memory, sheet->row, cell)) return stance_parse_fail_memory(sheet->parse);
    }
    if (scanner->fault) return stance_parse_fail(sheet->parse, scanner->at, "%s", scanner->fault);
    if (sheet->row.count <= sheet->columns.count) return true;
    if (!LIST_RESERVE(memory, sheet->columns, sheet->row.count)) {
        return stance_parse_fail_memory(sheet->parse);
    }
    sheet->columns.count = sheet->row.count;
    return true;
}

/* Fails if `what`, a heading or a key, has been seen before. */
static bool check_unique(SheetParser *sheet, uint64_t hash, Cell cell, const char *what) {
    const char *text = sheet->parse->text.bytes;
    hash = hash_text(hash, what) | 1;
    uint32_t earlier = stance_index_map_get(&sheet->seen, hash);
    if (earlier) {
        return stance_parse_fail(sheet->parse, cell.text,
                                 "the %s '%.*s' is used twice; the first is on line %" PRIu32, what,
                                 shown_length(cell), cell.text,
                                 stance_parse_line(sheet->parse, text + earlier - 1));
    }
    return stance_index_map_put(&sheet->seen, sheet->document->memory, hash,
                                (uint32_t)(cell.text - text) + 1) ||
           stance_parse_fail_memory(sheet->parse);
}

/* ---- Decimal marks -------------------------------------------------------------------------- */

static void survey(SheetParser *sheet) {
    sheet->is_surveyed = true;
    Memory *memory = sheet->document->memory;
    if (!LIST_RESERVE(memory, sheet->columns, MAX_COLUMNS)) sheet->document->no_memory = true;
    for (CellScanner scanner = sheet->first_row; stance_cells_next_row(&scanner);) {
        Cell cell;
        for (size_t i = 0; i < sheet->columns.capacity && stance_cells_next(&scanner, &cell); i++) {
            ParsedNumber number;
            CellKind kind = stance_cell_read(cell, &number);
            sheet->has_points |= kind == CELL_POINT;
            sheet->has_commas |= kind == CELL_COMMA || kind == CELL_POINT_GROUPS;
            sheet->columns.items[i].has_numbers |=
                kind == CELL_NUMBER || kind == CELL_POINT || kind == CELL_UNSURE_POINT;
        }
    }
}

typedef enum MarkReading { MARK_IS_DECIMAL, MARK_IS_TEXT, MARK_IS_UNCLEAR } MarkReading;

static MarkReading read_mark(SheetParser *sheet, CellKind kind, size_t column) {
    char delimiter = sheet->first_row.delimiter;
    if (kind == CELL_NUMBER || kind == CELL_POINT || kind == CELL_POINT_GROUPS ||
        kind == (delimiter == ',' ? CELL_UNSURE_POINT : CELL_COMMA)) {
        return MARK_IS_DECIMAL;
    }
    if (!sheet->is_surveyed) survey(sheet);
    if (delimiter == ',' || kind == CELL_GROUPS) {
        return sheet->columns.items[column].has_numbers ? MARK_IS_UNCLEAR : MARK_IS_TEXT;
    }
    /* A semicolon delimiter suggests decimal commas, unless the sheet's numbers show otherwise. */
    bool uses_commas = sheet->has_commas || (delimiter == ';' && !sheet->has_points);
    bool is_decimal = kind == CELL_UNSURE_COMMA ? uses_commas && !sheet->has_points : !uses_commas;
    return is_decimal ? MARK_IS_DECIMAL : MARK_IS_UNCLEAR;
}

static bool fail_unclear(SheetParser *sheet, Cell cell, CellKind kind) {
    const char *advice = "if it is a number, write it with a decimal point and no thousands "
                         "separator, and if it is text, put a space in it";
    if (sheet->first_row.delimiter != ',' && kind != CELL_GROUPS) {
        advice = "leave out a thousands separator, or add a 0 to the end of a fraction";
    }
    return stance_parse_fail(sheet->parse, cell.text, "'%.*s' is ambiguous in this sheet; %s",
                             shown_length(cell), cell.text, advice);
}

/* ---- Cells and rows ------------------------------------------------------------------------- */

/* Adds a cell of the row. Unless `hash` is NULL, it receives a hash that is equal for equal
 * keys. */
static bool add_cell(SheetParser *sheet, size_t column, uint64_t *hash) {
    Cell cell = sheet->row.items[column];
    ParsedNumber number;
    CellKind kind = stance_cell_read(cell, &number);
    MarkReading mark = kind >= CELL_NUMBER ? read_mark(sheet, kind, column) : MARK_IS_TEXT;
    if (mark == MARK_IS_UNCLEAR) return fail_unclear(sheet, cell, kind);
    if (mark == MARK_IS_DECIMAL) {
        stance_document_add_number(sheet->document, &number);
        if (!hash) return true;
        if (!number.is_integer && number.real > -0x1p63 && number.real < 0x1p63) {
            number.integer = (int64_t)number.real;
            number.is_integer = (double)number.integer == number.real;
        }
        const void *bytes = number.is_integer ? (void *)&number.integer : (void *)&number.real;
        *hash = hash_bytes(number.is_integer, bytes, WORD_SIZE);
    } else if (kind == CELL_EMPTY || kind == CELL_FALSE || kind == CELL_TRUE) {
        document_add_tag(sheet->document, kind == CELL_TRUE ? DOCUMENT_TRUE : DOCUMENT_FALSE);
        if (hash) *hash = kind;
    } else {
        stance_cell_add_text(sheet->document, cell);
        if (hash) *hash = hash_bytes(HASH_START, cell.text, cell.length);
    }
    return true;
}

static bool add_list(SheetParser *sheet, DocumentTable list) {
    uint32_t offset = stance_document_begin(sheet->document, DOCUMENT_LIST);
    for (; list.count < sheet->row.count; list.count++) {
        if (!add_cell(sheet, list.count, NULL)) return false;
    }
    stance_document_end(sheet->document, offset, list);
    return true;
}

static bool add_key(SheetParser *sheet) {
    size_t column = sheet->key_column;
    if (column >= sheet->row.count || !sheet->row.items[column].length) {
        return stance_parse_fail(sheet->parse, sheet->row.items[0].text,
                                 "this row has nothing under '%s', which is the key",
                                 sheet->options.key);
    }
    uint64_t hash = 0;
    return add_cell(sheet, column, &hash) &&
           check_unique(sheet, hash, sheet->row.items[column], "key");
}

static bool add_record(SheetParser *sheet, DocumentTable record) {
    if (sheet->options.key) {
        record.key = (uint32_t)sheet->document->size;
        if (!add_key(sheet)) return false;
    }
    uint32_t offset = stance_document_begin(sheet->document, DOCUMENT_MAP);
    for (size_t i = 0; i < sheet->row.count; i++) {
        Cell cell = sheet->row.items[i];
        if (!cell.length) continue;
        if (!sheet->columns.items[i].heading.length) {
            return stance_parse_fail(sheet->parse, cell.text,
                                     "'%.*s' is in column %zu, which has no heading; give it one, "
                                     "or put quotes round a cell that holds a delimiter",
                                     shown_length(cell), cell.text, i + 1);
        }
        document_add_tag(sheet->document, DOCUMENT_SAME);
        write_uint(sheet->document, sheet->columns.items[i].name);
        if (!add_cell(sheet, i, NULL)) return false;
        record.count++;
    }
    stance_document_end(sheet->document, offset, record);
    return true;
}

static bool is_empty_row(const SheetParser *sheet) {
    for (size_t i = 0; i < sheet->row.count; i++) {
        if (sheet->row.items[i].length) return false;
    }
    return true;
}

static bool add_rows(SheetParser *sheet) {
    uint32_t root =
        stance_document_begin(sheet->document, sheet->options.key ? DOCUMENT_MAP : DOCUMENT_LIST);
    DocumentTable rows = {.parent = root};
    for (CellScanner scanner = sheet->first_row; stance_cells_next_row(&scanner);) {
        if (!read_row(sheet, &scanner)) return false;
        if (sheet->options.has_header && is_empty_row(sheet)) continue;
        DocumentTable row = {.parent = root, .key = ++rows.count};
        bool added = sheet->options.has_header ? add_record(sheet, row) : add_list(sheet, row);
        if (!added || !stance_parse_finish(sheet->parse)) return false;
    }
    stance_document_end(sheet->document, root, rows);
    sheet->parse->root = root;
    return stance_parse_finish(sheet->parse);
}

/* ---- The header ----------------------------------------------------------------------------- */

static bool find_key_column(SheetParser *sheet) {
    const char *key = sheet->options.key;
    char heading[LONGEST_SHOWN + 1];
    char best[LONGEST_SHOWN + 1];
    Spelling spelling = {.wanted = key};
    for (size_t i = 0; i < sheet->columns.count; i++) {
        Reader reader = reader_of(sheet->document, sheet->columns.items[i].name + 1);
        size_t length = 0;
        const char *name = stance_read_text(&reader, &length);
        sheet->key_column = i;
        if (length == strlen(key) && memcmp(name, key, length) == 0) return true;
        if (length > LONGEST_SHOWN) continue;
        memcpy(heading, name, length);
        heading[length] = '\0';
        stance_spelling_offer(&spelling, heading);
        if (spelling.best == heading) spelling.best = memcpy(best, heading, length + 1);
    }
    stance_parse_fail(sheet->parse, sheet->row.items[0].text, "there is no column '%s'", key);
    stance_text_add_suggestion(&sheet->parse->why, &spelling);
    return false;
}

/* The headings go before the root, and each row refers to them. */
static bool read_header(SheetParser *sheet) {
    stance_cells_next_row(&sheet->first_row);
    if (!read_row(sheet, &sheet->first_row)) return false;
    for (size_t i = 0; i < sheet->row.count; i++) {
        Cell heading = stance_cell_trim(sheet->row.items[i]);
        uint64_t hash = hash_bytes(HASH_START, heading.text, heading.length);
        if (heading.length && !check_unique(sheet, hash, heading, "heading")) return false;
        sheet->columns.items[i].heading = heading;
        sheet->columns.items[i].name = (uint32_t)sheet->document->size;
        stance_cell_add_text(sheet->document, heading);
    }
    return stance_parse_finish(sheet->parse) && (!sheet->options.key || find_key_column(sheet));
}

bool stance_parse_sheet(Parse *parse, SheetOptions options) {
    SheetParser sheet = {.parse = parse, .document = &parse->document, .options = options};
    bool parsed = stance_sheet_find_start(parse, options, &sheet.first_row) &&
                  (!options.has_header || read_header(&sheet)) && add_rows(&sheet);
    Memory *memory = parse->document.memory;
    LIST_FREE(memory, sheet.columns);
    LIST_FREE(memory, sheet.row);
    stance_index_map_free(&sheet.seen, memory);
    return parsed;
}
