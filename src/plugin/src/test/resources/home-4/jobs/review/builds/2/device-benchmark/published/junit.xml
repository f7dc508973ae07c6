<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="device-benchmark" tests="2" failures="1" errors="0" skipped="1">
  <testsuite name="default" tests="2" failures="1" errors="0" skipped="1">
    <testcase classname="device-benchmark.default" name="mix">
      <failure type="regression" message="It is 98.2% slower than the threshold. Find the change that caused it, or approve it if it is intended. 98.2% higher (worse) than the threshold; the margin is 5.0%. Phase 2, the Sign Test, finds it worse: 5 of 5 samples are worse than the threshold's typical sample by more than 5.0% (p = 0.024, alpha 0.05). Its tail is 20.03 ms, and the threshold's 10.15 ms. With 0 of the 4 reruns that confirm a failure, it had to be worse by a further 15.0% of the threshold, and it is."></failure>
      <system-out>Value: 20.02 ms
Threshold: 10.1 ms
It is 98.2% slower than the threshold. Find the change that caused it, or approve it if it is intended.
98.2% higher (worse) than the threshold; the margin is 5.0%. Phase 2, the Sign Test, finds it worse: 5 of 5 samples are worse than the threshold's typical sample by more than 5.0% (p = 0.024, alpha 0.05). Its tail is 20.03 ms, and the threshold's 10.15 ms. With 0 of the 4 reruns that confirm a failure, it had to be worse by a further 15.0% of the threshold, and it is.</system-out>
    </testcase>
    <testcase classname="device-benchmark.default" name="size">
      <skipped message="No threshold is approved for it under the profile 'default', so it cannot fail. Approve results that you trust."></skipped>
      <system-out>Value: 4,096 B
No threshold is approved for it under the profile 'default', so it cannot fail. Approve results that you trust.</system-out>
    </testcase>
    <system-out>This change asks for terms that may be looser than those of this job, and is overruled: onRegression UNSTABLE instead of FAILURE.
This change's own limits.json differs from that of this job (it changes mix on default), and judges nothing until it is merged and built.</system-out>
  </testsuite>
</testsuites>
