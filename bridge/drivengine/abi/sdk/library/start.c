/* Starts a Python or joins the host's, and guards each call into it. */
#include "library.h"

#include <string.h>

#include "../embedding/embedding.h"

static volatile long is_started;
static embedding_is_running *is_running;
/* Why a start failed after it had loaded something. That cannot be undone, or tried again. */
static char lasting_failure[MESSAGE_BYTES];

static bool is_initialised(void *python) {
    return ((int (*)(void))system_function(python, "Py_IsInitialized"))() != 0;
}

static de_status check_host_python(void *python) {
    const char *version = ((const char *(*)(void))system_function(python, "Py_GetVersion"))();
    const size_t length = strlen(python_version);
    if (strncmp(version, python_version, length) != 0 || version[length] != '.')
        return fail(DE_NO_RUNTIME,
                    "this process has Python %.*s, and the SDK was built with %s: "
                    "run `drivengine sdk` with the process's version",
                    (int)strcspn(version, " "), version, python_version);
    if (!is_initialised(python))
        return fail(DE_NO_RUNTIME, "this process has a Python of its own that is not running: "
                                   "start that one first");
    return DE_OK;
}

static de_status load_own_python(const char *runtime) {
    void *library;
    for (const char *const *name = python_needs; *name; name++)
        if (load_from_runtime(runtime, *name, false, &library) != DE_OK) return DE_NO_RUNTIME;
    return load_from_runtime(runtime, python_library, true, &library);
}

static de_status load(const char *runtime, void *host_python) {
    const embedding_options options = {runtime, !host_python, report, system_save_interrupt_handler,
                                       system_restore_interrupt_handler};
    void *embedding;
    if (host_python)
        system_share_python(host_python);
    else if (load_own_python(runtime) != DE_OK)
        return DE_NO_RUNTIME;
    if (load_from_runtime(runtime, embedding_library, false, &embedding) != DE_OK ||
        !((embedding_start *)system_function(embedding, "de_embedding_start"))(&options))
        return DE_NO_RUNTIME;
    is_running = (embedding_is_running *)system_function(embedding, "de_embedding_is_running");
    for (size_t index = 0; forwarded_names[index]; index++) {
        forwarded[index] = system_function(embedding, forwarded_names[index]);
        if (!forwarded[index])
            return fail(DE_NO_RUNTIME, "%s lacks %s", embedding_library, forwarded_names[index]);
    }
    return DE_OK;
}

static de_status start_alone(const char *wanted) {
    char runtime[PATH_BYTES];
    void *host_python;
    de_status status;
    if (system_is_raised(&is_started)) return DE_OK;
    if (lasting_failure[0]) return fail(DE_NO_RUNTIME, "%s", lasting_failure);
    host_python = system_find_python();
    if (host_python && (status = check_host_python(host_python)) != DE_OK) return status;
    if ((status = find_runtime(wanted, runtime)) != DE_OK) return status;
    if ((status = load(runtime, host_python)) == DE_OK)
        system_raise_flag(&is_started);
    else
        strcpy(lasting_failure, de_error_message());
    return status;
}

static de_status start_in_turn(const char *wanted) {
    de_status status;
    system_lock();
    status = start_alone(wanted);
    system_unlock();
    return status;
}

/* The caller may hold the GIL of the host's Python, and the thread whose turn it is may need it. */
static de_status start_without_gil(const char *wanted) {
    void *python = system_find_python(), *thread;
    int gil;
    de_status status;
    if (!python || !is_initialised(python)) return start_in_turn(wanted);
    gil = ((int (*)(void))system_function(python, "PyGILState_Ensure"))();
    thread = ((void *(*)(void))system_function(python, "PyEval_SaveThread"))();
    status = start_in_turn(wanted);
    ((void (*)(void *))system_function(python, "PyEval_RestoreThread"))(thread);
    ((void (*)(int))system_function(python, "PyGILState_Release"))(gil);
    return status;
}

/* A game may flush small numbers to zero, round otherwise, or trap what is routine for us. */
static de_status enter(arithmetic *host, const char *wanted) {
    de_status status = DE_OK;
    system_use_default_arithmetic(host);
    if (!system_is_raised(&is_started)) status = start_without_gil(wanted);
    if (status == DE_OK && !is_running())
        status = fail(DE_NO_RUNTIME, "the Python of this process has shut down");
    if (status != DE_OK) system_restore_arithmetic(host);
    return status;
}

de_status enter_call(arithmetic *host) { return enter(host, NULL); }

de_status leave_call(const arithmetic *host, de_status status, const char *name) {
    system_restore_arithmetic(host);
    return status ? status : fail(DE_INTERNAL_ERROR, "%s did not reach the runtime", name);
}

de_status de_start_up(const de_start_options *options) {
    arithmetic host;
    de_status status;
    if (options && options->size < sizeof *options)
        return fail(DE_BAD_ARGUMENT, "options->size is %lu: set it to sizeof(de_start_options)",
                    (unsigned long)options->size);
    if (options && options->size > sizeof *options)
        return fail(DE_WRONG_VERSION, "options->size is %lu, which is more than this library knows",
                    (unsigned long)options->size);
    status = enter(&host, options ? options->runtime_folder : NULL);
    return status == DE_OK ? leave_call(&host, status, "de_start_up") : status;
}
