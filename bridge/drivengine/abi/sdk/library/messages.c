#include "library.h"

#include <stdarg.h>
#include <string.h>

#ifdef _MSC_VER
static __declspec(thread) char last_message[MESSAGE_BYTES];
#else
static __thread char last_message[MESSAGE_BYTES];
#endif

const char *de_error_message(void) { return last_message; }

void report(const char *message) {
    size_t length = strlen(message);
    if (length >= MESSAGE_BYTES) { /* cut it between two characters */
        length = MESSAGE_BYTES - 1;
        while (length > 0 && ((unsigned char)message[length] & 0xC0) == 0x80) length--;
    }
    memmove(last_message, message, length);
    last_message[length] = 0;
}

de_status fail(de_status status, const char *format, ...) {
    char message[MESSAGE_BYTES + 1];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    report(message);
    return status;
}

de_status de_check_version(uint32_t api_version) {
    if (api_version == 0) return fail(DE_BAD_ARGUMENT, "api_version is 0: pass DE_API_VERSION");
    if (api_version > DE_API_VERSION)
        return fail(DE_WRONG_VERSION, "the header is of version %lu, and the library only of %d",
                    (unsigned long)api_version, DE_API_VERSION);
    return DE_OK;
}
