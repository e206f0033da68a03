/* What the library needs of an operating system. Paths are UTF-8. */
#ifndef DRIVENGINE_SYSTEM_H
#define DRIVENGINE_SYSTEM_H

#include <fenv.h>
#include <stdbool.h>
#include <stdio.h>

enum { PATH_BYTES = 4096 };

typedef void (*any_function)(void);

typedef struct arithmetic {
    fenv_t environment;
    unsigned sse; /* on Windows, where MinGW's fenv_t has only the x87 */
} arithmetic;

void system_lock(void);
void system_unlock(void);
/* A thread that sees the flag raised also sees what was written before. */
void system_raise_flag(volatile long *flag);
bool system_is_raised(volatile long *flag);

/* Each fills PATH_BYTES with an absolute path. */
bool system_own_folder(char *folder);
bool system_absolute(const char *path, char *absolute);
FILE *system_open(const char *path);

/* `for_all` lets the libraries that are loaded later see its symbols. It is never unloaded. */
void *system_load(const char *path, bool for_all);
const char *system_load_error(void);
any_function system_function(void *library, const char *name);

/* The library or program that holds this process's Python, or NULL. */
void *system_find_python(void);
/* Let extension modules see that Python, however the host has loaded it. */
void system_share_python(void *python);

void system_use_default_arithmetic(arithmetic *saved);
void system_restore_arithmetic(const arithmetic *saved);

void system_save_interrupt_handler(void);
void system_restore_interrupt_handler(void);

#endif
