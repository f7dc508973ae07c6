#ifndef DB_OPTIONS_H
#define DB_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* One option of a subcommand. Exactly one of the four targets is set, and holds the default. */
struct db_option {
    const char *name; /* With its dashes. */
    const char *help;
    bool *flag;
    const char **text;
    int64_t *integer;
    double *number;
    double min, max;     /* Inclusive bounds of an integer or a number. */
    const char *choices; /* The values that a text may take, as "a|b|c", or NULL for any. */
};

/* What every subcommand takes. */
struct db_common_options {
    const char *gl_library; /* NULL for the system's. */
    const char *gl_api;     /* auto, gles or gl. */
    const char *surface;    /* auto, pbuffer, window or none. */
    bool watch_stdin;
};

/*
 * Parses "--name value" and "--name=value" after argv[0], and acts on --watch-stdin. On --help it prints the options
 * and exits.
 */
bool db_options_parse(int argc, char **argv, const struct db_option *options, size_t count,
                      struct db_common_options *common);

#endif
