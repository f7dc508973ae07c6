<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="device-benchmark" tests="2" failures="0" errors="0" skipped="1">
  <testsuite name="default" tests="2" failures="0" errors="0" skipped="1">
    <testcase classname="device-benchmark.default" name="mix">
      <system-out>Value: 10.02 ms
Threshold: 10.1 ms
0.8% lower (better) than the threshold; the margin is 5.0%. Phase 1 passes it: its value is not worse by more than the margin. Its tail is 10.03 ms, and the threshold's 10.15 ms.</system-out>
    </testcase>
    <testcase classname="device-benchmark.default" name="size">
      <skipped message="No threshold is approved for it under the profile 'default', so it cannot fail. Approve results that you trust."></skipped>
      <system-out>Value: 4,096 B
No threshold is approved for it under the profile 'default', so it cannot fail. Approve results that you trust.</system-out>
    </testcase>
  </testsuite>
</testsuites>
