/* Finds and checks the runtime. A damaged file would crash the loader, or make Python exit. */
#include "library.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_WORDS = 1 << 14 };

static bool join(const char *folder, const char *name, char *path) {
    return snprintf(path, PATH_BYTES, "%s/%s", folder, name) < PATH_BYTES;
}

static runtime_file measure(FILE *file, const runtime_file *wanted, uint64_t *block) {
    const uint64_t most = BLOCK_WORDS * sizeof *block;
    runtime_file found = {NULL, 0, 0, 0, 0};
    if (fseek(file, (long)wanted->start, SEEK_SET) != 0) return found;
    while (found.size < wanted->size && !feof(file) && !ferror(file)) {
        const uint64_t left = wanted->size - found.size;
        const size_t bytes = fread(block, 1, (size_t)(left < most ? left : most), file);
        const size_t words = (bytes + sizeof *block - 1) / sizeof *block;
        memset((char *)block + bytes, 0, words * sizeof *block - bytes);
        for (size_t index = 0; index < words; index++) {
            found.sum += block[index];
            found.sum_of_sums += found.sum;
        }
        found.size += bytes;
    }
    if (wanted->start == 0 && fgetc(file) != EOF) found.size++; /* only a binary may have more */
    return found;
}

static de_status check_file(const char *folder, const runtime_file *wanted, uint64_t *block) {
    char path[PATH_BYTES];
    FILE *file;
    runtime_file found;
    if (!join(folder, wanted->path, path))
        return fail(DE_NO_RUNTIME, "the runtime's path is too long: %s", folder);
    file = system_open(path);
    if (!file)
        return fail(DE_NO_RUNTIME, "cannot read the runtime's %s: %s", path, strerror(errno));
    found = measure(file, wanted, block);
    fclose(file);
    if (found.size != wanted->size)
        return fail(DE_NO_RUNTIME, "the runtime's %s has another size: it is damaged", path);
    if (found.sum != wanted->sum || found.sum_of_sums != wanted->sum_of_sums)
        return fail(DE_NO_RUNTIME, "the runtime's %s is damaged, or of another SDK", path);
    return DE_OK;
}

static de_status check_files(const char *folder) {
    uint64_t *block = malloc(BLOCK_WORDS * sizeof *block);
    de_status status = block ? DE_OK : fail(DE_OUT_OF_MEMORY, "no memory to check the runtime");
    for (const runtime_file *file = runtime_files; status == DE_OK && file->path; file++)
        status = check_file(folder, file, block);
    free(block);
    return status;
}

/* A game may have a `runtime` of its own, so the embedding module tells which is ours. */
static bool holds_runtime(const char *own, const char *place, char *folder) {
    char path[PATH_BYTES], found[PATH_BYTES];
    return join(own, place, path) && system_absolute(path, folder) &&
           join(folder, embedding_library, path) && system_absolute(path, found);
}

de_status find_runtime(const char *wanted, char *folder) {
    char own[PATH_BYTES];
    if (wanted) {
        if (!system_absolute(wanted, folder))
            return fail(DE_NO_RUNTIME, "cannot find the runtime_folder \"%s\"", wanted);
    } else if (!system_own_folder(own)) {
        return fail(DE_NO_RUNTIME, "the library cannot tell where it lies: set runtime_folder");
    } else if (!holds_runtime(own, "../runtime", folder) &&
               !holds_runtime(own, "runtime", folder)) {
        return fail(DE_NO_RUNTIME, "cannot find the runtime: no %s in %s/../runtime or %s/runtime",
                    embedding_library, own, own);
    }
    return check_files(folder);
}

de_status load_from_runtime(const char *folder, const char *name, bool for_all, void **library) {
    char path[PATH_BYTES];
    *library = join(folder, name, path) ? system_load(path, for_all) : NULL;
    return *library ? DE_OK : fail(DE_NO_RUNTIME, "cannot load %s: %s", path, system_load_error());
}
