#include "base/failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static char message[DB_FAILURE_SIZE];

bool db_fail(const char *format, ...) {
    char text[sizeof message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    strcpy(message, text);
    return false;
}

const char *db_failure(void) {
    return message;
}
