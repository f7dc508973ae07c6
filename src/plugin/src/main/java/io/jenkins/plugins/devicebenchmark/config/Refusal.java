package io.jenkins.plugins.devicebenchmark.config;

import hudson.model.AbstractProject;
import hudson.model.Descriptor;
import io.jenkins.plugins.devicebenchmark.core.model.InputException;
import io.jenkins.plugins.devicebenchmark.core.model.Spelling;
import io.jenkins.plugins.devicebenchmark.core.secret.Secrets;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.function.Supplier;
import javax.xml.transform.Source;
import javax.xml.transform.stream.StreamSource;
import org.kohsuke.stapler.HttpResponse;
import org.kohsuke.stapler.StaplerRequest2;
import org.kohsuke.stapler.StaplerResponse2;

/** Wrong arguments, where Jenkins lets only an unchecked exception through. Logs and pages show the message alone. */
public final class Refusal extends InputException implements HttpResponse {
    private static final long serialVersionUID = 1L;

    private Refusal(String message, InputException cause) {
        super(message, cause);
    }

    /** @param start of the message, should the work throw an {@link InputException} */
    public static <T> T guard(String start, Spelling spelling, Supplier<T> work) {
        try {
            return spelling.during(work);
        } catch (InputException e) {
            throw new Refusal(start + e.getMessage(), e);
        }
    }

    /** Does work whose refusal may quote a secret. Jenkins stores that, and prints it where it masks nothing. */
    public static <T> T concealing(Secrets secrets, Supplier<T> work) {
        try {
            return work.get();
        } catch (InputException e) {
            String masked = secrets.maskOutput(e.getMessage());
            throw masked.equals(e.getMessage()) ? e : new Refusal(masked, null);
        }
    }

    /** Jenkins prints an exception that has this method with it. */
    @Override
    public void printStackTrace(PrintWriter out) {
        out.println(getMessage());
    }

    /** By the time that a job's form is refused, Jenkins has put the earlier parts of it in force. The file has none of them. */
    @Override
    public void generateResponse(StaplerRequest2 request, StaplerResponse2 response, Object node)
            throws IOException, ServletException {
        if (node instanceof AbstractProject<?, ?> job) {
            job.updateByXml((Source) new StreamSource(job.getConfigFile().getFile()));
        }
        new Descriptor.FormException(getMessage(), null).generateResponse(request, response, node);
    }
}
