<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android"
    package="io.jenkins.plugins.devicebenchmark.android.target"
    android:versionCode="1">

  <uses-sdk android:minSdkVersion="26" android:targetSdkVersion="36"/>

  <permission
      android:name="io.jenkins.plugins.devicebenchmark.android.target.MEASURE"
      android:protectionLevel="signature"/>

  <!-- Its permission guards every component. It is not debuggable, which would make it slower. -->
  <application
      android:allowBackup="false"
      android:label="Device Benchmark target"
      android:permission="io.jenkins.plugins.devicebenchmark.android.target.MEASURE">
    <service android:name=".AnchorService" android:exported="true"/>
    <service android:name=".TimedService" android:exported="true"/>
    <receiver android:name=".TimedReceiver" android:exported="true"/>
    <provider
        android:name=".TimedProvider"
        android:authorities="io.jenkins.plugins.devicebenchmark.android.target.provider"
        android:exported="true"/>
  </application>
</manifest>
