<configuration>
  <statusListener class="ch.qos.logback.core.status.NopStatusListener"/>

  <appender name="file" class="ch.qos.logback.core.FileAppender">
    <file>${raven.log.file:-target/raven.log}</file>
    <encoder><pattern>%d %level [%thread] %logger{0}: %msg%n</pattern></encoder>
  </appender>

  <appender name="terminal" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <filter class="ch.qos.logback.classic.filter.ThresholdFilter">
      <level>${raven.log.terminal:-WARN}</level>
    </filter>
    <encoder><pattern>raven: %msg%n</pattern></encoder>
  </appender>

  <logger name="org.ravenstream" level="INFO"><appender-ref ref="terminal"/></logger>
  <root level="WARN"><appender-ref ref="file"/></root>
</configuration>
