#define _CRT_SECURE_NO_WARNINGS
#include "system.h"

#include <signal.h>
#include <string.h>
#include <windows.h>
#include <xmmintrin.h>

#include <psapi.h>

enum { MOST_MODULES = 4096 };

typedef void(__cdecl *handler)(int);

static SRWLOCK lock = SRWLOCK_INIT;
static handler interrupt_handler;

void system_lock(void) { AcquireSRWLockExclusive(&lock); }
void system_unlock(void) { ReleaseSRWLockExclusive(&lock); }
void system_raise_flag(volatile long *flag) { InterlockedExchange(flag, 1); }
bool system_is_raised(volatile long *flag) { return InterlockedOr(flag, 0) != 0; }

static bool to_wide(const char *path, wchar_t *wide) {
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, PATH_BYTES))
        return false;
    for (; *wide; wide++) /* the loader takes only backslashes */
        if (*wide == L'/') *wide = L'\\';
    return true;
}

static bool from_wide(const wchar_t *wide, DWORD length, char *path) {
    return length > 0 && length < PATH_BYTES &&
           WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, PATH_BYTES, NULL, NULL);
}

bool system_own_folder(char *folder) {
    HMODULE own;
    wchar_t wide[PATH_BYTES];
    char *last;
    if (!GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, (LPCWSTR)&lock, &own) ||
        !from_wide(wide, GetModuleFileNameW(own, wide, PATH_BYTES), folder))
        return false;
    last = strrchr(folder, '\\');
    if (last) *last = 0;
    return last != NULL;
}

bool system_absolute(const char *path, char *absolute) {
    wchar_t wide[PATH_BYTES], full[PATH_BYTES];
    return to_wide(path, wide) && GetFileAttributesW(wide) != INVALID_FILE_ATTRIBUTES &&
           from_wide(full, GetFullPathNameW(wide, PATH_BYTES, full, NULL), absolute);
}

FILE *system_open(const char *path) {
    wchar_t wide[PATH_BYTES];
    return to_wide(path, wide) ? _wfopen(wide, L"rbN") : NULL;
}

/* A DLL that is loaded is found by its name, so every one is for all. */
void *system_load(const char *path, bool for_all) {
    const DWORD pin = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN;
    HMODULE own;
    wchar_t wide[PATH_BYTES];
    (void)for_all;
    GetModuleHandleExW(pin, (LPCWSTR)&lock, &own); /* what is loaded will call back into us */
    return to_wide(path, wide) ? LoadLibraryExW(wide, NULL, LOAD_WITH_ALTERED_SEARCH_PATH) : NULL;
}

const char *system_load_error(void) {
    static char text[32]; /* only the holder of the lock loads anything */
    snprintf(text, sizeof text, "Windows error %lu", (unsigned long)GetLastError());
    return text;
}

any_function system_function(void *library, const char *name) {
    return (any_function)GetProcAddress((HMODULE)library, name);
}

void *system_find_python(void) {
    HMODULE modules[MOST_MODULES];
    DWORD bytes;
    if (!K32EnumProcessModules(GetCurrentProcess(), modules, sizeof modules, &bytes)) return NULL;
    for (DWORD index = 0; index < bytes / sizeof(HMODULE) && index < MOST_MODULES; index++)
        if (GetProcAddress(modules[index], "Py_IsInitialized")) return modules[index];
    return NULL;
}

void system_share_python(void *python) { (void)python; }

void system_use_default_arithmetic(arithmetic *saved) {
    saved->sse = _mm_getcsr();
    fegetenv(&saved->environment);
    fesetenv(FE_DFL_ENV);
    _mm_setcsr(_MM_MASK_MASK);
}

void system_restore_arithmetic(const arithmetic *saved) {
    fesetenv(&saved->environment);
    _mm_setcsr(saved->sse);
}

/* In Python's C library. MinGW may link us with another, which has handlers of its own. */
static handler swap_interrupt_handler(handler next) {
    const any_function swap = system_function(GetModuleHandleW(L"ucrtbase.dll"), "signal");
    return ((handler(__cdecl *)(int, handler))swap)(SIGINT, next);
}

void system_save_interrupt_handler(void) {
    interrupt_handler = swap_interrupt_handler(SIG_IGN);
    swap_interrupt_handler(interrupt_handler);
}

void system_restore_interrupt_handler(void) { swap_interrupt_handler(interrupt_handler); }
