<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <files>
    <file>
      <source>${project.build.directory}/${project.artifactId}-${project.version}-all.jar</source>
      <destName>devbench.jar</destName>
    </file>
    <file>
      <source>${project.basedir}/src/archive/devbench</source>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>${project.basedir}/src/archive/devbench.cmd</source>
      <lineEnding>crlf</lineEnding>
    </file>
    <file>
      <source>${project.basedir}/../../native-gl/include/devbench.h</source>
    </file>
    <file>
      <source>${project.basedir}/../../LICENSE</source>
    </file>
  </files>
</assembly>
