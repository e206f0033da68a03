/* Godot 3's values, as far as the shim needs them. It stands in for GDNative's headers. */
#ifndef VARIANTS_H
#define VARIANTS_H

#include <drivengine.h>

#define EXPORTED __attribute__((visibility("default")))

/* Godot declares its values as plain bytes, which decides the registers that they return in. */
typedef struct variant {
    unsigned char bytes[24];
} variant;

typedef struct shared { /* an Array, a String or a pool array */
    unsigned char bytes[sizeof(void *)];
} shared;

/* A new Array, with one item for each letter: i int64_t, r double, b bool, v de_vec3, q de_quat. */
shared row_of(const char *letters, ...);
/* Append a row to an Array, which takes it over. */
void add_row(shared *rows, shared row);
/* Read an Array through pointers to the same types. Items that are missing read as zero. */
void scan(const shared *row, const char *letters, ...);
/* The same for the Array that is an item of another. */
void scan_row(const shared *rows, size_t index, const char *letters, ...);
size_t size_of(const shared *rows);
void discard(shared rows);
/* A copy of the PoolByteArray that is an item of an Array. Free it. NULL: no memory. */
void *bytes_at(const shared *row, size_t index, size_t *length);

/* What a procedure returns: an Array of rows, which it takes over, or a String for a failure. */
variant success(shared rows);
variant failure(const char *message);

#endif
