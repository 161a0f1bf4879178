<configuration>
  <statusListener class="ch.qos.logback.core.status.NopStatusListener"/>

  <appender name="terminal" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <filter class="ch.qos.logback.classic.filter.ThresholdFilter">
      <level>${raven.log.terminal:-WARN}</level>
    </filter>
    <encoder><pattern>raven: %msg%n</pattern></encoder>
  </appender>

  <logger name="org.ravenstream" level="INFO"><appender-ref ref="terminal"/></logger>

  <!-- Logs.alsoTo adds the data directory's log file, once that is known. -->
  <root level="WARN"/>
</configuration>
