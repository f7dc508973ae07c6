<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="device-benchmark" tests="1" failures="0" errors="0" skipped="1">
  <testsuite name="default" tests="1" failures="0" errors="0" skipped="1">
    <testcase classname="device-benchmark.default" name="a">
      <skipped message="No threshold is approved for it under the profile 'default', so it cannot fail. Approve results that you trust."></skipped>
      <system-out>Value: 10.1 ms
No threshold is approved for it under the profile 'default', so it cannot fail. Approve results that you trust.</system-out>
    </testcase>
  </testsuite>
</testsuites>
