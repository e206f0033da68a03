/* What the embedding module offers the library, beside the calls of drivengine.h. */
#ifndef DRIVENGINE_EMBEDDING_H
#define DRIVENGINE_EMBEDDING_H

#include <stdbool.h>

typedef struct embedding_options {
    const char *runtime;
    bool owns_python; /* then it has been loaded, and is yet to be started */
    void (*report)(const char *message);
    void (*save_interrupt_handler)(void);
    void (*restore_interrupt_handler)(void);
} embedding_options;

/* de_embedding_start. If it fails, it has reported why. */
typedef bool embedding_start(const embedding_options *options);

/* de_embedding_is_running */
typedef bool embedding_is_running(void);

#endif
