package io.jenkins.plugins.devicebenchmark.core.deqp;

/** Writes logs as dEQP does. */
public final class Logs {
    public static final String START = """
            #sessionInfo releaseName example-1.0
            #sessionInfo renderer "Example GPU (2 cores)"

            #beginSession
            """;
    public static final String END = "\nRun took 0.10 seconds\n\n#endSession\n";

    private Logs() {}

    public static String begun(String name, String type) {
        return "\n#beginTestCaseResult " + name + "\n<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                + "<TestCaseResult CasePath=\"" + name + "\" Version=\"0.3.4\" CaseType=\"" + type + "\">\n";
    }

    public static String result(String code, String details) {
        return " <Result StatusCode=\"" + code + "\">" + details
                + "</Result>\n</TestCaseResult>\n\n#endTestCaseResult\n";
    }

    public static String whole(String name, String code) {
        return begun(name, "SelfValidate") + result(code, "said " + code);
    }

    public static String number(String name, String tag, String unit, Object value) {
        return " <Number Name=\"" + name + "\" Description=\"d\" Tag=\"" + tag + "\" Unit=\"" + unit + "\">" + value
                + "</Number>\n";
    }
}
