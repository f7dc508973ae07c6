<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android"
    package="io.jenkins.plugins.devicebenchmark.android.tests"
    android:versionCode="1">

  <uses-sdk android:minSdkVersion="26" android:targetSdkVersion="36"/>

  <uses-permission android:name="io.jenkins.plugins.devicebenchmark.android.target.MEASURE"/>

  <!-- Since Android 11 an app sees only the packages that it names. -->
  <queries>
    <package android:name="io.jenkins.plugins.devicebenchmark.android.target"/>
  </queries>

  <!-- It instruments itself: the target must be a process of its own, which the tests can stop. -->
  <instrumentation
      android:name=".AllTests"
      android:targetPackage="io.jenkins.plugins.devicebenchmark.android.tests"/>

  <application android:allowBackup="false" android:label="Device Benchmark tests"/>
</manifest>
