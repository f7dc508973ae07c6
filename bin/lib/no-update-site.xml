<?xml version="1.0" encoding="UTF-8"?>
<!-- Jenkins adds the public site to a list without a default one, and asks it for tool installers even with update checks off. -->
<sites>
  <site>
    <id>default</id>
    <url>file:/no-update-site/update-center.json</url>
  </site>
</sites>
