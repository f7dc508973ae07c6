/*
 * Latency between two processes. A client sends requests through a pipe, and a server takes a known time over each.
 *
 *     cc -O2 -pthread -Inative-gl/include native-gl/examples/two_processes.c -o two-processes
 *     bin/devbench run latency --device local --command './two-processes 20' --from request --to handled --out results
 *
 * Usage: two-processes MILLISECONDS [lines]. With "lines" it prints its timestamps, as a program in any language can.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "devbench.h"

static int as_lines;

static long long now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

static void serve(int requests, int replies, long long delay_ns) {
    char request;
    while (read(requests, &request, 1) == 1) {
        /* Work, unlike a sleep, ends on time. */
        for (long long end_ns = now_ns() + delay_ns; now_ns() < end_ns;) {
        }
        if (as_lines) {
            printf("devbench-time handled %lld\n", now_ns());
        } else {
            devbench_time("handled");
        }
        if (write(replies, &request, 1) != 1) {
            return;
        }
    }
}

static void ask(int requests, int replies) {
    char reply;
    /* Outside devbench, which stops it when it has enough, a few rounds show what it does. */
    for (int round = 0; round < 3 || devbench_measuring(); round += round < 3) {
        long long sent_ns = now_ns();
        if (!as_lines) {
            devbench_time("request");
        }
        if (write(requests, "?", 1) != 1 || read(replies, &reply, 1) != 1) {
            return;
        }
        /* A line may come late and out of order. Printing it only now keeps that out of the interval. */
        if (as_lines) {
            printf("devbench-time request %lld\n", sent_ns);
        }
    }
}

int main(int argc, char **argv) {
    char *rest = NULL;
    double delay_ms = argc > 1 ? strtod(argv[1], &rest) : -1;
    as_lines = argc == 3 && strcmp(argv[2], "lines") == 0;
    if (argc != 2 + as_lines || *rest != '\0' || !(delay_ms >= 0 && delay_ms <= 60000)) {
        fputs("Usage: two-processes MILLISECONDS [lines]\n", stderr);
        return 2;
    }
    int requests[2];
    int replies[2];
    pid_t server = pipe(requests) == 0 && pipe(replies) == 0 ? fork() : -1;
    if (server < 0) {
        perror("two-processes");
        return 1;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (server == 0) {
        close(requests[1]);
        serve(requests[0], replies[1], (long long)(delay_ms * 1e6));
    } else {
        close(replies[1]);
        ask(requests[1], replies[0]);
    }
    return 0;
}
