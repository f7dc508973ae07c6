<?xml version="1.0" encoding="utf-8" standalone="yes"?>
<glmark2>
  <info>
     <version>2023.01</version>
     <surface_size>1920x1080 fullscreen</surface_size>
  </info>
  <benchmark>
     <name>[shadow] &lt;default&gt;</name>
     <fps>77</fps>
     <frame_time>13.020</frame_time>
     <status>Success</status>
  </benchmark>
</glmark2>
