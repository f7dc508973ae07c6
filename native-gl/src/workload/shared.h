/* Memory that is shared with a command's processes, which find it through a variable as devbench.h does. */
#ifndef DB_SHARED_H
#define DB_SHARED_H

#include <stddef.h>

/* Returns zeroed memory, of which only the pages that are used take room, or NULL with errno set. */
void *db_share(const char *variable, size_t size, int *file);

void db_unshare(const char *variable, void *memory, size_t size, int file);

#endif
