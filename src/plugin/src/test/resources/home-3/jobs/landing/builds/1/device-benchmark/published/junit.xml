<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="device-benchmark" tests="2" failures="0" errors="0" skipped="2">
  <testsuite name="default" tests="2" failures="0" errors="0" skipped="2">
    <testcase classname="device-benchmark.default" name="decode">
      <skipped message="No threshold is approved for it under the profile 'default'."></skipped>
      <system-out>Value: 10.02 ms
No threshold is approved for it under the profile 'default'.</system-out>
    </testcase>
    <testcase classname="device-benchmark.default" name="size">
      <skipped message="No threshold is approved for it under the profile 'default'."></skipped>
      <system-out>Value: 4,096 B
No threshold is approved for it under the profile 'default'.</system-out>
    </testcase>
  </testsuite>
</testsuites>
