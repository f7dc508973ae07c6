<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="device-benchmark" tests="2" failures="0" errors="0" skipped="0">
  <testsuite name="default" tests="2" failures="0" errors="0" skipped="0">
    <testcase classname="device-benchmark.default" name="decode">
      <system-out>Value: 20.02 ms
Threshold: 10.02 ms
A slowdown of 99.9% is accepted for change request 7 by admin ("Meant"). With the threshold moved by that: Level with the threshold; the margin is 5.0%. Phase 1 passes it: its value is not worse by more than the margin. Its tail is 20.03 ms, and the threshold's 20.05 ms.</system-out>
    </testcase>
    <testcase classname="device-benchmark.default" name="size">
      <system-out>Value: 4,096 B
Threshold: 4,096 B
Exact: 4096 B, the same as the threshold; the margin is 0%.</system-out>
    </testcase>
    <system-out>Passed only because a slowdown was accepted: 1 series.</system-out>
  </testsuite>
</testsuites>
