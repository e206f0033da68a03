/* What the parts of the library say to one another.
 *
 * The library is not linked with Python. It checks the runtime, finds or loads a Python, loads the
 * embedding module, and from then on forwards each call to that module's function of the same name.
 */
#ifndef DRIVENGINE_LIBRARY_H
#define DRIVENGINE_LIBRARY_H

#ifdef _WIN32
#define _CRT_SECURE_NO_WARNINGS
#define DE_API __declspec(dllexport)
#endif

#include "drivengine.h"
#include "system.h"

/* ----- generated.c, which is written for each SDK. Its lists end in NULL. ----- */

typedef struct runtime_file {
    const char *path; /* within the runtime */
    uint64_t start, size;      /* of the part that is checked */
    uint64_t sum, sum_of_sums; /* over that part's 64-bit words, padded with zeros */
} runtime_file;

extern const runtime_file runtime_files[];
extern const char python_version[]; /* such as "3.11" */
extern const char python_library[], embedding_library[];
extern const char *const python_needs[]; /* libraries to load first, in this order */
extern const char *const forwarded_names[];
extern any_function forwarded[];

/* ----- messages.c ----- */

enum { MESSAGE_BYTES = 4096 };

/* Set this thread's message, and return the status. */
#ifdef __GNUC__
__attribute__((format(gnu_printf, 2, 3)))
#endif
de_status fail(de_status status, const char *format, ...);
void report(const char *message);

/* ----- runtime.c ----- */

/* Find the runtime, at `wanted` unless that is NULL, and check each of its files. */
de_status find_runtime(const char *wanted, char *folder);
de_status load_from_runtime(const char *folder, const char *name, bool for_all, void **library);

/* ----- start.c ----- */

/* Put these round a forwarded call. Unless the first gives DE_OK, do neither of the others. */
de_status enter_call(arithmetic *host);
de_status leave_call(const arithmetic *host, de_status status, const char *name);

#endif
