#include "compiler/plan.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/failure.h"

enum { FIELDS_PER_CASE = 4 };

static const char *const kind_names[] = {[DB_CASE_VALID] = "valid",
                                         [DB_CASE_CACHE] = "cache",
                                         [DB_CASE_WHITESPACE] = "whitespace",
                                         [DB_CASE_INVALID] = "invalid"};

static bool read_file(const char *path, char **text, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return db_fail("%s", strerror(errno));
    }
    struct stat status;
    if (fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode)) {
        *size = (size_t)status.st_size;
        *text = calloc(*size + 1, 1);
    }
    bool whole = *text && fread(*text, 1, *size, file) == *size;
    fclose(file);
    return whole || db_fail("it is not a readable file");
}

static const char *take_field(const char **at) {
    const char *field = *at;
    *at += strlen(field) + 1;
    return field;
}

static bool parse_case(struct db_case *parsed, const char **at) {
    parsed->name = take_field(at);
    const char *kind = take_field(at);
    parsed->vertex = take_field(at);
    parsed->fragment = take_field(at);
    for (size_t i = 0; i < DB_COUNT(kind_names); i++) {
        if (strcmp(kind, kind_names[i]) == 0) {
            parsed->kind = (enum db_case_kind)i;
            return true;
        }
    }
    return db_fail("case %s is of the unknown kind '%s'", parsed->name, kind);
}

static bool parse(struct db_plan *plan, size_t size) {
    size_t fields = 0;
    for (size_t i = 0; i < size; i++) {
        fields += plan->text[i] == '\0';
    }
    const char *at = plan->text;
    if (strcmp(take_field(&at), "devbench-plan") != 0) {
        return db_fail("it is not a plan");
    }
    if (fields % FIELDS_PER_CASE != 2) {
        return db_fail("it is cut short");
    }
    plan->count = fields / FIELDS_PER_CASE;
    plan->cases = calloc(plan->count + 1, sizeof *plan->cases);
    if (!plan->cases) {
        return db_fail("out of memory");
    }
    for (size_t i = 0; i < plan->count; i++) {
        if (!parse_case(&plan->cases[i], &at)) {
            return false;
        }
    }
    return strcmp(at, "end") == 0 || db_fail("it is cut short");
}

bool db_plan_read(struct db_plan *plan, const char *path) {
    *plan = (struct db_plan){0};
    size_t size = 0;
    if (read_file(path, &plan->text, &size) && parse(plan, size)) {
        return true;
    }
    db_plan_destroy(plan);
    return db_fail("cannot use the plan %s: %s", path, db_failure());
}

void db_plan_destroy(struct db_plan *plan) {
    free(plan->text);
    free(plan->cases);
}
