<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="device-benchmark" tests="1" failures="0" errors="0" skipped="0">
  <testsuite name="default" tests="1" failures="0" errors="0" skipped="0">
    <testcase classname="device-benchmark.default" name="a">
      <system-out>Value: 10.1 ms
Threshold: 10.1 ms
Level with the threshold; the margin is 5.0%. Phase 1 passes it: its value is not worse by more than the margin. Its tail is 10.18 ms, and the threshold's 10.18 ms.</system-out>
    </testcase>
  </testsuite>
</testsuites>
