package io.jenkins.plugins.devicebenchmark.pages;

import hudson.Extension;
import hudson.model.TaskListener;
import hudson.plugins.git.BranchSpec;
import hudson.plugins.git.GitSCM;
import hudson.scm.SCM;
import io.jenkins.plugins.devicebenchmark.runner.GitRepository;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import jenkins.branch.BranchProperty;
import jenkins.branch.BranchSource;
import jenkins.branch.DefaultBranchPropertyStrategy;
import jenkins.branch.NoTriggerBranchProperty;
import jenkins.plugins.git.AbstractGitSCMSource.SCMRevisionImpl;
import jenkins.scm.api.SCMHead;
import jenkins.scm.api.SCMHeadEvent;
import jenkins.scm.api.SCMHeadObserver;
import jenkins.scm.api.SCMRevision;
import jenkins.scm.api.SCMSource;
import jenkins.scm.api.SCMSourceCriteria;
import jenkins.scm.api.SCMSourceDescriptor;
import jenkins.scm.api.mixin.ChangeRequestCheckoutStrategy;
import jenkins.scm.api.mixin.ChangeRequestSCMHead2;
import jenkins.scm.api.mixin.ChangeRequestSCMRevision;
import org.jenkinsci.plugins.workflow.multibranch.WorkflowMultiBranchProject;
import org.jvnet.hudson.test.JenkinsRule;

/** A forge on a local repository of Git. Each branch PR-N is a pull request into main. */
public final class LocalForge extends SCMSource {
    private final String folder;

    public LocalForge(GitRepository repository) {
        folder = repository.folder().toString();
    }

    /** A project that has found the branches, and builds none of them by itself. */
    public WorkflowMultiBranchProject project(JenkinsRule jenkins, String name) throws Exception {
        WorkflowMultiBranchProject project = jenkins.createProject(WorkflowMultiBranchProject.class, name);
        BranchSource source = new BranchSource(this);
        source.setStrategy(new DefaultBranchPropertyStrategy(new BranchProperty[] {new NoTriggerBranchProperty()}));
        project.getSourcesList().add(source);
        project.scheduleBuild2(0).getFuture().get();
        return project;
    }

    @Override
    protected void retrieve(
            SCMSourceCriteria criteria, SCMHeadObserver observer, SCMHeadEvent<?> event, TaskListener listener)
            throws IOException, InterruptedException {
        GitRepository repository = new GitRepository(Path.of(folder));
        SCMRevision main = new SCMRevisionImpl(new SCMHead("main"), repository.git("rev-parse", "main"));
        for (String name :
                repository.git("branch", "--format=%(refname:short)").lines().toList()) {
            String hash = repository.git("rev-parse", name);
            SCMRevision revision = name.startsWith("PR-")
                    ? new Revision(new Request(name), main, hash)
                    : new SCMRevisionImpl(new SCMHead(name), hash);
            observer.observe(revision.getHead(), revision);
        }
    }

    @Override
    public SCM build(SCMHead head, SCMRevision revision) {
        return new GitSCM(
                GitSCM.createRepoList(folder, null),
                List.of(new BranchSpec(
                        revision == null ? head.getName() : revision.toString().substring(0, 40))),
                null,
                null,
                List.of());
    }

    private static final class Request extends SCMHead implements ChangeRequestSCMHead2 {
        private static final long serialVersionUID = 1L;

        Request(String name) {
            super(name);
        }

        @Override
        public String getId() {
            return getName().substring("PR-".length());
        }

        @Override
        public SCMHead getTarget() {
            return new SCMHead("main");
        }

        @Override
        public ChangeRequestCheckoutStrategy getCheckoutStrategy() {
            return ChangeRequestCheckoutStrategy.HEAD;
        }

        @Override
        public String getOriginName() {
            return getName();
        }
    }

    private static final class Revision extends ChangeRequestSCMRevision<Request> {
        private static final long serialVersionUID = 1L;

        private final String hash;

        Revision(Request head, SCMRevision target, String hash) {
            super(head, target);
            this.hash = hash;
        }

        @Override
        public boolean equivalent(ChangeRequestSCMRevision<?> other) {
            return other instanceof Revision revision && hash.equals(revision.hash);
        }

        @Override
        protected int _hashCode() {
            return hash.hashCode();
        }

        @Override
        public String toString() {
            return hash + "+" + getTarget();
        }
    }

    /** Registers the source. */
    @Extension
    public static final class DescriptorImpl extends SCMSourceDescriptor {}
}
