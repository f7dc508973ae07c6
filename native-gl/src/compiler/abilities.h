#ifndef DB_COMPILER_ABILITIES_H
#define DB_COMPILER_ABILITIES_H

#include "gl/context.h"

/*
 * Opens a context for the language. Writes a "gl" line, an "extension" line with the `name` of each extension, and
 * "limit" lines with a `name` and a `value`. Or else it writes an "absent" line with the `reason` why there is no such
 * context.
 */
void db_abilities_report(const struct db_common_options *options, enum db_language language);

#endif
