#include "base/json.h"

#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <unistd.h>

static FILE *target;

static FILE *out(void) {
    return target ? target : stdout;
}

void db_json_claim_stdout(void) {
    int copy = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    target = copy < 0 ? NULL : fdopen(copy, "w");
    if (target) {
        dup2(STDERR_FILENO, STDOUT_FILENO);
    }
}

void db_json_write_to(FILE *stream) {
    target = stream;
}

/* The length of the well-formed multi-byte sequence at text, or 0. */
static size_t utf8_length(const unsigned char *text) {
    if (text[0] < 0xC2 || text[0] > 0xF4) {
        return 0;
    }
    unsigned lowest = text[0] == 0xE0 ? 0xA0 : text[0] == 0xF0 ? 0x90 : 0x80;
    unsigned highest = text[0] == 0xED ? 0x9F : text[0] == 0xF4 ? 0x8F : 0xBF;
    if (text[1] < lowest || text[1] > highest) {
        return 0;
    }
    size_t length = text[0] < 0xE0 ? 2 : text[0] < 0xF0 ? 3 : 4;
    for (size_t i = 2; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80) {
            return 0;
        }
    }
    return length;
}

static void write_string(const char *value) {
    fputc('"', out());
    for (const unsigned char *at = (const unsigned char *)value; *at; at++) {
        size_t length = utf8_length(at);
        if (length > 0) {
            fwrite(at, 1, length, out());
            at += length - 1;
        } else if (*at == '"' || *at == '\\') {
            fprintf(out(), "\\%c", *at);
        } else if (*at < 0x20 || *at >= 0x80) {
            fprintf(out(), "\\u%04x", *at < 0x20 ? *at : 0xFFFD);
        } else {
            fputc(*at, out());
        }
    }
    fputc('"', out());
}

static void write_key(const char *key) {
    fputc(',', out());
    write_string(key);
    fputc(':', out());
}

static void write_double(double value) {
    if (isfinite(value)) {
        fprintf(out(), "%.15g", value);
    } else {
        fputs("null", out());
    }
}

void db_json_begin(const char *type) {
    flockfile(out());
    fputs("{\"type\":", out());
    write_string(type);
}

void db_json_string(const char *key, const char *value) {
    write_key(key);
    if (value) {
        write_string(value);
    } else {
        fputs("null", out());
    }
}

void db_json_int(const char *key, int64_t value) {
    write_key(key);
    fprintf(out(), "%" PRId64, value);
}

void db_json_double(const char *key, double value) {
    write_key(key);
    write_double(value);
}

void db_json_bool(const char *key, bool value) {
    write_key(key);
    fputs(value ? "true" : "false", out());
}

void db_json_ints(const char *key, const int64_t *values, size_t count) {
    write_key(key);
    fputc('[', out());
    for (size_t i = 0; i < count; i++) {
        fprintf(out(), "%s%" PRId64, i ? "," : "", values[i]);
    }
    fputc(']', out());
}

void db_json_doubles(const char *key, const double *values, size_t count) {
    write_key(key);
    fputc('[', out());
    for (size_t i = 0; i < count; i++) {
        fputs(i ? "," : "", out());
        write_double(values[i]);
    }
    fputc(']', out());
}

void db_json_end(void) {
    fputs("}\n", out());
    fflush(out());
    funlockfile(out());
}

void db_json_progress(int64_t done, int64_t total) {
    db_json_begin("progress");
    db_json_int("done", done);
    db_json_int("total", total);
    db_json_end();
}
