<?xml version="1.0"?>
<ruleset name="Aisle">
  <file>aisle-chat</file>
  <arg name="extensions" value="php"/>
  <rule ref="PSR12"/>
  <rule ref="Generic.PHP.Syntax"/>
  <rule ref="Generic.PHP.RequireStrictTypes"/>
  <rule ref="Generic.PHP.NoSilencedErrors"/>
  <rule ref="Generic.CodeAnalysis.AssignmentInCondition"/>
  <rule ref="Squiz.PHP.Eval"/>
  <rule ref="Squiz.PHP.NonExecutableCode">
    <!-- It takes `defined(…) || exit` for the end of a file. -->
    <exclude-pattern>aisle-chat.php</exclude-pattern>
    <exclude-pattern>uninstall.php</exclude-pattern>
  </rule>
</ruleset>
