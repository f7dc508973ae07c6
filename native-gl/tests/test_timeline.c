#include "base/clock.h"
#include "check.h"
#include "rate/timeline.h"

#define START_NS INT64_C(123456789012)

static int64_t at(int64_t ms) {
    return START_NS + ms * DB_NS_PER_MS;
}

static struct db_timeline started(size_t samples) {
    struct db_timeline timeline;
    CHECK(db_timeline_init(&timeline, samples));
    timeline.start_ns = START_NS;
    return timeline;
}

static void should_not_drift_and_should_leave_zeros_in_a_stall(void) {
    struct db_timeline timeline = started(600);
    for (int64_t ms = -500; ms < 60500; ms += 5) {
        db_timeline_add(&timeline, at(ms), ms < 20000 || ms >= 23000);
    }
    for (size_t sample = 0; sample < 600; sample++) {
        CHECK(timeline.counts[sample] == (sample >= 200 && sample < 230 ? 0 : 20));
    }
    CHECK(!db_timeline_is_slow(&timeline));
    CHECK(db_timeline_stop_ns(&timeline) == at(60000));
    db_timeline_destroy(&timeline);
}

static void should_share_a_late_reading_among_its_samples(void) {
    struct db_timeline timeline = started(4);
    db_timeline_add_between(&timeline, at(50), at(330), 2800);
    db_timeline_add_between(&timeline, at(330), at(430), 1000);
    CHECK(timeline.counts[0] == 500 && timeline.counts[1] == 1000);
    CHECK(timeline.counts[2] == 1000 && timeline.counts[3] == 1000);
    db_timeline_destroy(&timeline);
}

static void should_time_slow_units_and_await_the_last(void) {
    struct db_timeline timeline = started(10);
    db_timeline_add(&timeline, at(400), 1);
    db_timeline_add(&timeline, at(800), 1);
    CHECK(db_timeline_is_slow(&timeline));
    CHECK(timeline.times_ns[0] == 400 * DB_NS_PER_MS && timeline.times_ns[1] == 800 * DB_NS_PER_MS);
    CHECK(db_timeline_has_units(&timeline, 8) && !db_timeline_has_units(&timeline, 9));
    CHECK(db_timeline_stop_ns(&timeline) == at(2000));
    db_timeline_add(&timeline, at(1200), 1);
    CHECK(timeline.total == 2 && timeline.overrun_ns == 1200 * DB_NS_PER_MS);
    CHECK(db_timeline_stop_ns(&timeline) == at(1000));
    db_timeline_destroy(&timeline);
}

int main(void) {
    should_not_drift_and_should_leave_zeros_in_a_stall();
    should_share_a_late_reading_among_its_samples();
    should_time_slow_units_and_await_the_last();
    return 0;
}
