#define _GNU_SOURCE
#include "system.h"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static char own_path[PATH_BYTES];
static struct sigaction interrupt_handler;

void system_lock(void) { pthread_mutex_lock(&lock); }
void system_unlock(void) { pthread_mutex_unlock(&lock); }
void system_raise_flag(volatile long *flag) { __atomic_store_n(flag, 1, __ATOMIC_RELEASE); }
bool system_is_raised(volatile long *flag) { return __atomic_load_n(flag, __ATOMIC_ACQUIRE); }

/* At once, because the path may be relative and the host may change its working folder. */
__attribute__((constructor)) static void note_own_path(void) {
    Dl_info own;
    if (!dladdr(own_path, &own) || !system_absolute(own.dli_fname, own_path)) own_path[0] = 0;
}

bool system_own_folder(char *folder) {
    char *last = strrchr(strcpy(folder, own_path), '/');
    if (last) *last = 0;
    return last != NULL;
}

bool system_absolute(const char *path, char *absolute) { return realpath(path, absolute) != NULL; }

FILE *system_open(const char *path) { return fopen(path, "rbe"); }

void *system_load(const char *path, bool for_all) {
    return dlopen(path, RTLD_NOW | (for_all ? RTLD_GLOBAL : RTLD_LOCAL));
}

const char *system_load_error(void) {
    const char *error = dlerror();
    return error ? error : "no reason was given";
}

any_function system_function(void *library, const char *name) {
    void *address = dlsym(library, name);
    any_function function;
    memcpy(&function, &address, sizeof function);
    return function;
}

struct search {
    size_t to_skip;
    char path[PATH_BYTES];
};

static int copy_path(struct dl_phdr_info *object, size_t size, void *data) {
    struct search *search = data;
    (void)size;
    if (search->to_skip-- > 0) return 0;
    snprintf(search->path, sizeof search->path, "%s", object->dlpi_name);
    return 1;
}

/* One object a pass, because dlopen from within dl_iterate_phdr can deadlock. */
void *system_find_python(void) {
    struct search search;
    for (size_t index = 0; search.to_skip = index, dl_iterate_phdr(copy_path, &search); index++) {
        void *object = dlopen(search.path[0] ? search.path : NULL, RTLD_LAZY | RTLD_NOLOAD);
        if (object && dlsym(object, "Py_IsInitialized")) return object;
        if (object) dlclose(object);
    }
    dlerror();
    return NULL;
}

void system_share_python(void *python) {
    Dl_info holder;
    if (dladdr(dlsym(python, "Py_IsInitialized"), &holder))
        dlopen(holder.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL);
}

void system_use_default_arithmetic(arithmetic *saved) {
    fegetenv(&saved->environment);
    fesetenv(FE_DFL_ENV);
}

void system_restore_arithmetic(const arithmetic *saved) { fesetenv(&saved->environment); }

void system_save_interrupt_handler(void) { sigaction(SIGINT, NULL, &interrupt_handler); }
void system_restore_interrupt_handler(void) { sigaction(SIGINT, &interrupt_handler, NULL); }
