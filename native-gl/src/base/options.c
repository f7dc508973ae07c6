#include "base/options.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/failure.h"
#include "base/watch.h"

static const struct db_option *find(const struct db_option *options, size_t count, const char *argument) {
    size_t length = strcspn(argument, "=");
    for (size_t i = 0; i < count; i++) {
        if (strlen(options[i].name) == length && strncmp(options[i].name, argument, length) == 0) {
            return &options[i];
        }
    }
    return NULL;
}

static bool is_choice(const char *choices, const char *value) {
    while (*choices) {
        size_t length = strcspn(choices, "|");
        if (strlen(value) == length && strncmp(choices, value, length) == 0) {
            return true;
        }
        choices += length + (choices[length] == '|');
    }
    return false;
}

static bool assign(const struct db_option *option, const char *value) {
    if (option->text) {
        if (option->choices && !is_choice(option->choices, value)) {
            return db_fail("%s takes %s, not '%s'", option->name, option->choices, value);
        }
        *option->text = value;
        return true;
    }
    char *end;
    errno = 0;
    int64_t integer = option->integer ? strtoll(value, &end, 10) : 0;
    double number = option->integer ? (double)integer : strtod(value, &end);
    if (errno != 0 || end == value || *end != '\0' || !(number >= option->min && number <= option->max)) {
        return db_fail("%s takes a %snumber from %.15g to %.15g, not '%s'", option->name,
                       option->integer ? "whole " : "", option->min, option->max, value);
    }
    if (option->integer) {
        *option->integer = integer;
    } else {
        *option->number = number;
    }
    return true;
}

static bool assign_from_environment(const struct db_option *option, const char *variable) {
    const char *value = getenv(variable);
    return !value || !*value || assign(option, value) || db_fail("%s: %s", variable, db_failure());
}

static void print_options(const struct db_option *options, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *value = options[i].flag ? "" : options[i].choices ? options[i].choices : "VALUE";
        fprintf(stderr, "  %s %s\n      %s\n", options[i].name, value, options[i].help ? options[i].help : "");
    }
}

bool db_options_parse(int argc, char **argv, const struct db_option *options, size_t count,
                      struct db_common_options *common) {
    *common = (struct db_common_options){.gl_api = "auto", .surface = "auto"};
    const struct db_option shared[] = {
        {"--gl-library", "The file that takes every EGL and GL call; the system's otherwise",
         .text = &common->gl_library},
        {"--gl-api", "OpenGL ES or OpenGL 3.3 core", .text = &common->gl_api, .choices = "auto|gles|gl"},
        {"--surface", "The EGL surface; a window comes from Android's AImageReader", .text = &common->surface,
         .choices = "auto|pbuffer|window|none"},
        {"--watch-stdin", "End, with all children, when standard input closes", .flag = &common->watch_stdin},
    };
    if (!assign_from_environment(find(shared, DB_COUNT(shared), "--gl-api"), "DEVBENCH_GL_API") ||
        !assign_from_environment(find(shared, DB_COUNT(shared), "--surface"), "DEVBENCH_GL_SURFACE")) {
        return false;
    }
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0) {
            fprintf(stderr, "Usage: devbench-gl %s [OPTION]...\n\n", argv[0]);
            print_options(options, count);
            print_options(shared, DB_COUNT(shared));
            _exit(DB_EXIT_OK);
        }
        const struct db_option *option = find(options, count, argv[i]);
        option = option ? option : find(shared, DB_COUNT(shared), argv[i]);
        if (!option) {
            return db_fail("unknown option '%s'; see devbench-gl %s --help", argv[i], argv[0]);
        }
        const char *equals = strchr(argv[i], '=');
        if (option->flag && equals) {
            return db_fail("%s takes no value", option->name);
        } else if (option->flag) {
            *option->flag = true;
        } else if (!equals && i + 1 == argc) {
            return db_fail("%s needs a value", option->name);
        } else if (!assign(option, equals ? equals + 1 : argv[++i])) {
            return false;
        }
    }
    return !common->watch_stdin || db_watch_stdin();
}
