<?xml version="1.0" encoding="UTF-8"?>
<assembly>
  <id>standalone</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <componentDescriptors>
    <componentDescriptor>files.xml</componentDescriptor>
  </componentDescriptors>
  <fileSets>
    <fileSet>
      <directory>${project.build.directory}/runtime</directory>
      <outputDirectory>runtime</outputDirectory>
    </fileSet>
  </fileSets>
</assembly>
