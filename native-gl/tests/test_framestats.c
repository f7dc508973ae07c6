#include <inttypes.h>
#include <stdarg.h>

#include "base/clock.h"
#include "check.h"
#include "rate/framestats.h"

#define START_NS (1000 * DB_NS_PER_S)
#define NOW_NS (2000 * DB_NS_PER_S)
#define FRAME_NS (10 * DB_NS_PER_MS)
#define MARK "---PROFILEDATA---\n"
#define OLD_HEADER "Flags,IntendedVsync,Vsync,SwapBuffers,FrameCompleted,\n"

static char dump[1 << 16];
static struct db_framestats frames;
static struct db_timeline timeline;

__attribute__((format(printf, 1, 2))) static void append(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(dump + strlen(dump), sizeof dump - strlen(dump), format, arguments);
    va_end(arguments);
}

static void begin_dump(int pid) {
    dump[0] = '\0';
    append("Applications Graphics Acceleration Info:\n\n** Graphics info for pid %d [org.example] **\n\n", pid);
}

static void begin_run(void) {
    db_framestats_destroy(&frames);
    db_timeline_destroy(&timeline);
    CHECK(db_timeline_init(&timeline, 100));
    timeline.start_ns = START_NS;
    begin_dump(7);
}

static int64_t vsync(int frame) {
    return START_NS + frame * FRAME_NS;
}

static void append_row(int flags, int frame, int64_t completed_ns) {
    append("%d,%" PRId64 ",1,1,%" PRId64 ",\n", flags, vsync(frame), completed_ns);
}

static void append_window(int first, int end) {
    append(MARK OLD_HEADER);
    for (int frame = first; frame < end; frame++) {
        append_row(0, frame, vsync(frame) + FRAME_NS / 2);
    }
    append(MARK "\n");
}

static enum db_dump_outcome add(void) {
    return db_framestats_add(&frames, dump, NOW_NS, &timeline);
}

static void should_count_each_frame_of_overlapping_dumps_once(void) {
    begin_run();
    for (int end = 0; end <= 1020; end += 34) {
        begin_dump(7);
        append_window(end - 120, end);
        CHECK(add() == DB_DUMP_READ);
    }
    for (size_t sample = 0; sample < timeline.samples; sample++) {
        CHECK(timeline.counts[sample] == 10);
    }
}

static void should_notice_an_overflow_also_behind_an_idle_window(void) {
    begin_run();
    append_window(0, 50);
    CHECK(add() == DB_DUMP_READ);
    begin_dump(7);
    append_window(0, 5);
    append_window(60, 180);
    CHECK(add() == DB_DUMP_FRAMES_LOST);
}

static void should_take_windows_of_one_vsync_as_one_frame(void) {
    begin_run();
    append_window(0, 30);
    append_window(20, 40);
    CHECK(add() == DB_DUMP_READ && timeline.total == 40);
}

static void should_leave_out_skipped_frames_and_await_unfinished_ones(void) {
    begin_run();
    append(MARK OLD_HEADER);
    append_row(1, 0, vsync(1));
    append_row(8, 1, vsync(2));
    append_row(0, 2, 0);
    append_row(0, 3, INT64_MAX);
    append_row(0, 4, vsync(-116));
    append_row(0, 5, -1);
    append("0,12\n" MARK);
    CHECK(add() == DB_DUMP_READ && timeline.total == 1);
    begin_dump(7);
    append_window(2, 6);
    CHECK(add() == DB_DUMP_READ && timeline.total == 5);
}

static void should_find_columns_by_name_with_any_line_ending(void) {
    begin_run();
    append("---PROFILEDATA---\r\nFlags,FrameTimelineVsyncId,IntendedVsync,FrameCompleted,GpuCompleted,\r\n"
           "0,55,%" PRId64 ",%" PRId64 ",3,\r\n---PROFILEDATA---\r\n",
           vsync(25), vsync(31));
    CHECK(add() == DB_DUMP_READ && timeline.total == 1 && timeline.counts[3] == 1);
}

static void should_tell_what_is_wrong_with_a_dump(void) {
    begin_run();
    CHECK(db_framestats_add(&frames, "No process found for: x\n", NOW_NS, &timeline) == DB_DUMP_NO_PROCESS);
    CHECK(frames.pid == 0);
    append("Failure while dumping the app\n");
    CHECK(add() == DB_DUMP_NO_TABLE);
    append(MARK "Flags,Vsync,\n" MARK);
    CHECK(add() == DB_DUMP_BAD_TABLE);
    begin_dump(8);
    append_window(0, 10);
    CHECK(add() == DB_DUMP_NO_PROCESS && frames.pid == 7 && timeline.total == 0);
}

static void should_count_nothing_from_a_dump_that_is_cut_anywhere(void) {
    begin_run();
    append_window(0, 3);
    for (size_t length = strlen(dump) - 3; length > 0; length--) {
        dump[length] = '\0';
        frames.pid = 0;
        CHECK(add() != DB_DUMP_READ && timeline.total == 0);
    }
}

static void should_survive_damage(void) {
    unsigned seed = 1;
    for (int trial = 0; trial < 3000; trial++) {
        begin_run();
        append_window(0, 4);
        size_t length = strlen(dump);
        for (int damage = 0; damage < 4; damage++) {
            dump[(size_t)rand_r(&seed) % length] = "0123456789,-\n\r*"[rand_r(&seed) % 15];
        }
        add();
        CHECK(timeline.total <= 4);
    }
}

int main(void) {
    should_count_each_frame_of_overlapping_dumps_once();
    should_notice_an_overflow_also_behind_an_idle_window();
    should_take_windows_of_one_vsync_as_one_frame();
    should_leave_out_skipped_frames_and_await_unfinished_ones();
    should_find_columns_by_name_with_any_line_ending();
    should_tell_what_is_wrong_with_a_dump();
    should_count_nothing_from_a_dump_that_is_cut_anywhere();
    should_survive_damage();
    return 0;
}
