package io.jenkins.plugins.devicebenchmark;

import hudson.init.InitMilestone;
import hudson.init.Initializer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import jenkins.model.Jenkins;

/** Gives each new Jenkins of a JVM the same instance identity. Making an RSA key takes half of the time of a start. */
public final class OneIdentity {
    private static String key;

    private OneIdentity() {}

    /** Jenkins takes a key from this file, and then keeps it encrypted in the other. */
    @Initializer(after = InitMilestone.PLUGINS_PREPARED, before = InitMilestone.PLUGINS_STARTED)
    public static void lend() throws IOException, NoSuchAlgorithmException {
        Path home = Jenkins.get().getRootDir().toPath();
        if (!Files.exists(home.resolve("identity.key.enc"))) {
            Files.writeString(home.resolve("identity.key"), key());
        }
    }

    private static synchronized String key() throws NoSuchAlgorithmException {
        if (key == null) {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
            generator.initialize(2048);
            key = "-----BEGIN PRIVATE KEY-----\n"
                    + Base64.getMimeEncoder()
                            .encodeToString(
                                    generator.generateKeyPair().getPrivate().getEncoded())
                    + "\n-----END PRIVATE KEY-----\n";
        }
        return key;
    }
}
