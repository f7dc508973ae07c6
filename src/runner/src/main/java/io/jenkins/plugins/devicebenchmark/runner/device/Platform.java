package io.jenkins.plugins.devicebenchmark.runner.device;

/**
 * What kind of executable a device runs.
 *
 * @param os {@code android} or {@code linux}
 * @param abi Android's name for it, such as {@code arm64-v8a}; on Linux the machine type, such as {@code aarch64}
 */
public record Platform(String os, String abi) {
    public static final String ANDROID = "android";

    public boolean isAndroid() {
        return ANDROID.equals(os);
    }

    /** Such as {@code android-arm64-v8a} or {@code linux-x86_64}. */
    public String id() {
        return os + "-" + abi;
    }
}
