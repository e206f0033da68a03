/* The part of the embedding module that cffi does not write. cffi's own start-up of Python would
 * read the environment, set the locale, and exit the process if it failed. */
#include <Python.h>

#include "embedding.h"

enum { TEXT_BYTES = 4352 };

Py_EXPORTED_SYMBOL embedding_start de_embedding_start;
Py_EXPORTED_SYMBOL embedding_is_running de_embedding_is_running;

int run_starting_code(void); /* starting.py, by way of cffi */

static void (*reporter)(const char *message);
static bool owns_python, has_reported, is_bound;
static volatile bool has_shut_down;

/* ----- For starting.py ----- */

void embedding_report(const char *message) {
    if (!is_bound) has_reported = true;
    reporter(message);
}

bool embedding_owns_python(void) { return owns_python; }
void embedding_is_bound(void) { is_bound = true; }

/* ----- For the library ----- */

static bool refuse(const char *what, const char *why) {
    char message[TEXT_BYTES];
    snprintf(message, sizeof message, "%s: %s", what, why ? why : "no reason was given");
    reporter(message);
    return false;
}

static bool refuse_with_exception(const char *what) {
    PyObject *type, *value, *traceback, *text;
    PyErr_Fetch(&type, &value, &traceback);
    text = value ? PyObject_Str(value) : NULL;
    refuse(what, text ? PyUnicode_AsUTF8(text) : NULL);
    Py_XDECREF(text);
    Py_XDECREF(type);
    Py_XDECREF(value);
    Py_XDECREF(traceback);
    PyErr_Clear();
    return false;
}

static PyStatus configure(PyConfig *config, const char *runtime) {
    char path[TEXT_BYTES];
    PyStatus status;
    config->site_import = 0;
    config->write_bytecode = 0;
    config->module_search_paths_set = 1;
    status = PyConfig_SetBytesString(config, &config->home, runtime);
    if (PyStatus_Exception(status)) return status;
    /* There is no program, but without a name for one Python would search the PATH. */
    snprintf(path, sizeof path, "%s/python", runtime);
    status = PyConfig_SetBytesString(config, &config->executable, path);
    if (PyStatus_Exception(status)) return status;
    /* The standard library is the folder of that name. */
    return PyWideStringList_Append(&config->module_search_paths, config->executable);
}

static PyStatus initialise(const char *runtime) {
    PyPreConfig early;
    PyConfig config;
    PyStatus status;
    PyPreConfig_InitIsolatedConfig(&early); /* no environment, locale, signals or C streams */
    early.utf8_mode = 1;
    status = Py_PreInitialize(&early);
    if (PyStatus_Exception(status)) return status;
    PyConfig_InitIsolatedConfig(&config);
    status = configure(&config, runtime);
    if (!PyStatus_Exception(status)) status = Py_InitializeFromConfig(&config);
    PyConfig_Clear(&config);
    return status;
}

static bool import_module(const char *name) {
    PyObject *module = PyImport_ImportModule(name);
    Py_XDECREF(module);
    return module ? true : refuse_with_exception("the runtime cannot import a module");
}

static bool start_python(const char *runtime) {
    const PyStatus status = initialise(runtime);
    if (PyStatus_Exception(status)) return refuse("Python cannot start", status.err_msg);
    PyEval_SaveThread();
    return true;
}

/* Whatever the configuration, the first import of this module takes SIGINT. */
static bool import_signal_harmlessly(const embedding_options *options) {
    bool is_imported;
    options->save_interrupt_handler();
    is_imported = import_module("_signal");
    options->restore_interrupt_handler();
    return is_imported;
}

/* At the end, so that a host's Python goes on finding its own packages first. */
static bool add_packages(const char *runtime) {
    char path[TEXT_BYTES];
    PyObject *paths = PySys_GetObject("path"), *folder;
    bool added;
    snprintf(path, sizeof path, "%s/packages", runtime);
    folder = PyUnicode_DecodeFSDefault(path);
    added = paths && folder && PyList_Append(paths, folder) == 0;
    Py_XDECREF(folder);
    return added ? true : refuse_with_exception("cannot extend sys.path");
}

/* Below Python 3.12, cffi spins until the version tag of the capsule type is 0, and any look at a
 * capsule's attributes sets it. The caller holds the GIL, so that no thread sets it again. */
static bool bind_calls(void) {
#if PY_VERSION_HEX < 0x030C0000
    PyType_Modified(&PyCapsule_Type);
#endif
    if (run_starting_code() == 0 && is_bound) return true;
    return has_reported ? false : refuse("cffi cannot start", "it says why on standard error");
}

static void note_shutdown(void) { has_shut_down = true; }

bool de_embedding_start(const embedding_options *options) {
    PyGILState_STATE gil;
    bool is_started;
    reporter = options->report;
    owns_python = options->owns_python;
    if (owns_python && !start_python(options->runtime)) return false;
    gil = PyGILState_Ensure();
    Py_AtExit(note_shutdown); /* a Python that is started anew has none of our objects */
    is_started = import_signal_harmlessly(options) && add_packages(options->runtime) &&
                 import_module("_cffi_backend") && bind_calls();
    PyGILState_Release(gil);
    return is_started;
}

bool de_embedding_is_running(void) { return !has_shut_down && Py_IsInitialized(); }
