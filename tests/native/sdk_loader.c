/* Loads the library and a game's module as Unreal does: neither is visible to anything else.
 * Usage: loader LIBRARY MODULE SCENE [ARGUMENT...] */
#include <dlfcn.h>
#include <stdio.h>
#include <unistd.h>

int main(int count, char **arguments) {
    void *module = NULL;
    if (count > 3 && dlopen(arguments[1], RTLD_LAZY | RTLD_LOCAL))
        module = dlopen(arguments[2], RTLD_LAZY | RTLD_LOCAL);
    if (!module || chdir("/") != 0) {
        fprintf(stderr, "cannot load: %s\n", dlerror());
        return 2;
    }
    ((void (*)(char **))dlsym(module, arguments[3]))(arguments + 4);
    return 0;
}
