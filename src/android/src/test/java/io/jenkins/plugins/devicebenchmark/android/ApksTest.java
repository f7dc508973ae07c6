package io.jenkins.plugins.devicebenchmark.android;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.devicebenchmark.android.tests.AllTests;
import io.jenkins.plugins.devicebenchmark.android.utils.Target;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Looks at the built APKs with Android's tools. */
class ApksTest {
    private static final String TESTS = "target/classes/android/tests.apk";
    private static final String APP = "target/classes/android/test-app.apk";
    private static final String OURS = "Lio/jenkins/plugins/devicebenchmark/android/";

    @Test
    void shouldBeSignedWithOneKey() throws Exception {
        String tests = run("apksigner", "verify", "--verbose", "--print-certs", TESTS);
        String app = run("apksigner", "verify", "--verbose", "--print-certs", APP);

        assertThat(tests).contains("(APK Signature Scheme v2): true", "certificate SHA-256 digest");
        assertThat(app).isEqualTo(tests);
    }

    @ParameterizedTest
    @ValueSource(strings = {TESTS, APP})
    void shouldBeAlignedReleasesForCurrentAndroid(String apk) throws Exception {
        assertThat(run("zipalign", "-c", "-v", "4", apk)).contains("classes.dex (OK");
        assertThat(run("aapt", "dump", "badging", apk))
                .contains("sdkVersion:'26'", "targetSdkVersion:'36'")
                .doesNotContain("debuggable", "testOnly");
    }

    @Test
    void shouldLetTheTestsSeeAndUseTheTarget() throws Exception {
        assertThat(run("aapt", "dump", "badging", APP)).contains("package: name='" + Target.PACKAGE + "'");
        assertThat(run("aapt", "dump", "xmltree", TESTS, "AndroidManifest.xml"))
                .containsSubsequence(
                        "package=\"" + AllTests.class.getPackageName() + "\"",
                        "E: uses-permission",
                        "=\"" + Target.PERMISSION + "\"",
                        "E: queries",
                        "E: package",
                        "android:name(0x01010003)=\"" + Target.PACKAGE + "\"",
                        "E: instrumentation",
                        "=\"." + AllTests.class.getSimpleName() + "\"",
                        "android:targetPackage(0x01010021)=\"" + AllTests.class.getPackageName() + "\"");
    }

    /** A dex file names every class that it defines or uses, so this also finds a part that leans on the other. */
    @Test
    void shouldEachHoldItsOwnPartAndTheUtilities() throws IOException {
        assertThat(typesIn(APP))
                .contains(OURS + "target/TimedService;", OURS + "utils/Times;")
                .noneMatch(type -> type.startsWith(OURS + "tests/") || type.startsWith("Lorg/junit/"));
        assertThat(typesIn(TESTS))
                .contains(
                        OURS + "tests/AllTests;",
                        "Lorg/junit/runners/BlockJUnit4ClassRunner;",
                        "Lorg/hamcrest/core/IsSame;")
                .noneMatch(type -> type.startsWith(OURS + "target/"));
    }

    private static List<String> typesIn(String apk) throws IOException {
        try (ZipFile zip = new ZipFile(apk)) {
            byte[] dex = zip.getInputStream(zip.getEntry("classes.dex")).readAllBytes();
            return Pattern.compile("L(io|org)/[\\w/$]+;")
                    .matcher(new String(dex, StandardCharsets.ISO_8859_1))
                    .results()
                    .map(MatchResult::group)
                    .toList();
        }
    }

    private static String run(String... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
