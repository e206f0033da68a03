#include "variants.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

typedef void (*function)(void);

/* Godot's table of functions. Version 1.0 of it is the same throughout Godot 3. */
struct core_table {
    unsigned kind, major, minor;
    const void *next_version;
    unsigned extension_count;
    const void *extensions;
    function functions[];
};

/* The start of what Godot passes to a library that it has loaded. */
struct welcome {
    bool is_in_editor;
    uint64_t hashes[3];
    function reporters[2];
    void *library;
    const struct core_table *table;
};

/* Places in the table: the order of modules/gdnative/gdnative_api.json in Godot's source. */
enum {
    BYTES_LOCK = 165,
    BYTES_SIZE = 169,
    BYTES_DESTROY = 170,
    LOCK_POINTER = 268,
    LOCK_DESTROY = 270,
    ARRAY_NEW = 323,
    ARRAY_ITEM = 335,
    ARRAY_APPEND = 336,
    ARRAY_SIZE = 356,
    ARRAY_DESTROY = 361,
    FROM_BOOL = 510,
    FROM_INT = 512,
    FROM_REAL = 513,
    FROM_STRING = 514,
    FROM_VECTOR = 517,
    FROM_QUAT = 520,
    FROM_ARRAY = 529,
    AS_BOOL = 537,
    AS_INT = 539,
    AS_REAL = 540,
    AS_VECTOR = 544,
    AS_QUAT = 547,
    AS_ARRAY = 556,
    AS_BYTES = 557,
    VARIANT_DESTROY = 570,
    STRING_FROM_UTF8 = 681,
    STRING_DESTROY = 721
};

typedef struct vector {
    unsigned char bytes[3 * sizeof(float)];
} vector;

typedef struct quat {
    unsigned char bytes[4 * sizeof(float)];
} quat;

static const function *functions;

/* The function at a place, given its result and its parameters. */
#define GODOT(place, result, ...) ((result (*)(__VA_ARGS__))functions[place])
#define DESTROY(place, value) GODOT(place, void, void *)(value)
#define AS(place, result, item) GODOT(place, result, const variant *)(item)
#define FROM(place, type, item, value) GODOT(place, void, variant *, type)(item, value)

EXPORTED void godot_gdnative_init(const struct welcome *welcome) {
    functions = welcome->table->functions;
}

static void append(shared *array, variant *item) {
    GODOT(ARRAY_APPEND, void, shared *, const variant *)(array, item);
    DESTROY(VARIANT_DESTROY, item);
}

static variant next_item(char letter, va_list *values) {
    variant item;
    if (letter == 'i') {
        FROM(FROM_INT, int64_t, &item, va_arg(*values, int64_t));
    } else if (letter == 'r') {
        FROM(FROM_REAL, double, &item, va_arg(*values, double));
    } else if (letter == 'b') {
        FROM(FROM_BOOL, bool, &item, va_arg(*values, int));
    } else if (letter == 'v') {
        const de_vec3 v = va_arg(*values, de_vec3);
        const float parts[] = {v.x, v.y, v.z};
        FROM(FROM_VECTOR, const float *, &item, parts);
    } else {
        const de_quat q = va_arg(*values, de_quat);
        const float parts[] = {q.x, q.y, q.z, q.w};
        FROM(FROM_QUAT, const float *, &item, parts);
    }
    return item;
}

shared row_of(const char *letters, ...) {
    shared row;
    va_list values;
    GODOT(ARRAY_NEW, void, shared *)(&row);
    va_start(values, letters);
    for (; *letters; letters++) {
        variant item = next_item(*letters, &values);
        append(&row, &item);
    }
    va_end(values);
    return row;
}

void discard(shared rows) { DESTROY(ARRAY_DESTROY, &rows); }

variant success(shared rows) {
    variant result;
    FROM(FROM_ARRAY, const shared *, &result, &rows);
    discard(rows);
    return result;
}

variant failure(const char *message) {
    variant result;
    shared text = GODOT(STRING_FROM_UTF8, shared, const char *)(message);
    FROM(FROM_STRING, const shared *, &result, &text);
    DESTROY(STRING_DESTROY, &text);
    return result;
}

void add_row(shared *rows, shared row) {
    variant item = success(row);
    append(rows, &item);
}

size_t size_of(const shared *rows) { return GODOT(ARRAY_SIZE, int, const shared *)(rows); }

/* Godot aborts on an index that is too large. */
static const variant *item_at(const shared *row, size_t index) {
    static const variant nil;
    if (index >= size_of(row)) return &nil;
    return GODOT(ARRAY_ITEM, const variant *, const shared *, int)(row, (int)index);
}

static void scan_items(const shared *row, const char *letters, va_list targets) {
    for (size_t index = 0; letters[index]; index++) {
        const variant *item = item_at(row, index);
        float parts[4];
        if (letters[index] == 'i') {
            *va_arg(targets, int64_t *) = AS(AS_INT, int64_t, item);
        } else if (letters[index] == 'r') {
            *va_arg(targets, double *) = AS(AS_REAL, double, item);
        } else if (letters[index] == 'b') {
            *va_arg(targets, bool *) = AS(AS_BOOL, bool, item);
        } else if (letters[index] == 'v') {
            const vector v = AS(AS_VECTOR, vector, item);
            memcpy(parts, &v, sizeof v);
            *va_arg(targets, de_vec3 *) = (de_vec3){parts[0], parts[1], parts[2]};
        } else {
            const quat q = AS(AS_QUAT, quat, item);
            memcpy(parts, &q, sizeof q);
            *va_arg(targets, de_quat *) = (de_quat){parts[0], parts[1], parts[2], parts[3]};
        }
    }
}

void scan(const shared *row, const char *letters, ...) {
    va_list targets;
    va_start(targets, letters);
    scan_items(row, letters, targets);
    va_end(targets);
}

void scan_row(const shared *rows, size_t index, const char *letters, ...) {
    shared row = AS(AS_ARRAY, shared, item_at(rows, index));
    va_list targets;
    va_start(targets, letters);
    scan_items(&row, letters, targets);
    va_end(targets);
    discard(row);
}

void *bytes_at(const shared *row, size_t index, size_t *length) {
    shared bytes = AS(AS_BYTES, shared, item_at(row, index));
    void *lock = GODOT(BYTES_LOCK, void *, const shared *)(&bytes);
    *length = GODOT(BYTES_SIZE, int, const shared *)(&bytes);
    void *copy = malloc(*length + 1); /* never of no bytes, which might be NULL */
    if (copy && *length) memcpy(copy, GODOT(LOCK_POINTER, const void *, void *)(lock), *length);
    DESTROY(LOCK_DESTROY, lock);
    DESTROY(BYTES_DESTROY, &bytes);
    return copy;
}
