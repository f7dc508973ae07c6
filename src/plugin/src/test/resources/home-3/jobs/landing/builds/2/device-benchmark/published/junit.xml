<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="device-benchmark" tests="2" failures="1" errors="0" skipped="0">
  <testsuite name="default" tests="2" failures="1" errors="0" skipped="0">
    <testcase classname="device-benchmark.default" name="decode">
      <failure type="regression" message="99.8% higher (worse) than the threshold; the margin is 5.0%. Phase 2, the Sign Test, finds it worse: 5 of 5 samples are worse than the threshold's typical sample by more than 5.0% (p = 0.024, alpha 0.05). Its tail is 20.03 ms, and the threshold's 10.03 ms. With 0 of the 4 reruns that confirm a failure, it had to be worse by a further 15.0% of the threshold, and it is."></failure>
      <system-out>Value: 20.02 ms
Threshold: 10.02 ms
It is 99.8% slower than the threshold. Find the change that caused it, or approve it if it is intended.
99.8% higher (worse) than the threshold; the margin is 5.0%. Phase 2, the Sign Test, finds it worse: 5 of 5 samples are worse than the threshold's typical sample by more than 5.0% (p = 0.024, alpha 0.05). Its tail is 20.03 ms, and the threshold's 10.03 ms. With 0 of the 4 reruns that confirm a failure, it had to be worse by a further 15.0% of the threshold, and it is.</system-out>
    </testcase>
    <testcase classname="device-benchmark.default" name="size">
      <system-out>Value: 4,096 B
Threshold: 4,096 B
Exact: 4096 B, the same as the threshold; the margin is 0%.</system-out>
    </testcase>
  </testsuite>
</testsuites>
