package io.jenkins.plugins.devicebenchmark.runner.lab;

import io.jenkins.plugins.devicebenchmark.runner.fixture.Phone;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.Future;

/** What the campaign does to a daemon. The lab in it counts a device as lost after one second without an answer. */
enum Mishap {
    KILL,
    REBOOT,
    SHORT_FREEZE,
    LONG_FREEZE,
    /** Killed, and not started again until the operation has given up. */
    DEATH;

    /** Strikes at a random moment within the window, and undoes what can be undone. */
    Future<Void> strike(Phone phone, Random random, Duration window) {
        int delayMillis = random.nextInt((int) window.toMillis());
        int downMillis = random.nextInt(400);
        return Agent.inBackground(() -> {
            Thread.sleep(delayMillis);
            switch (this) {
                case KILL -> {
                    phone.kill();
                    Thread.sleep(downMillis);
                    phone.start();
                }
                case REBOOT -> phone.reboot();
                case DEATH -> phone.kill();
                default -> {
                    phone.freeze();
                    Thread.sleep(downMillis + (this == LONG_FREEZE ? 2300L : 0L));
                    phone.thaw();
                }
            }
            return null;
        });
    }

    /** One in ten is a death. */
    static Mishap pick(Random random) {
        return random.nextInt(10) == 0 ? DEATH : values()[random.nextInt(DEATH.ordinal())];
    }
}
