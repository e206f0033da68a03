/* What the embedding module offers the library, beside the calls of drivengine.h. */
#ifndef DRIVENGINE_EMBEDDING_H
#define DRIVENGINE_EMBEDDING_H

#include <stdbool.h>

/* de_embedding_start_python, unless the host has one, and then de_embedding_bind.
 * A step that fails has reported why. */
typedef bool embedding_step(const char *runtime, void (*report)(const char *message));

/* de_embedding_is_running */
typedef bool embedding_is_running(void);

#endif
