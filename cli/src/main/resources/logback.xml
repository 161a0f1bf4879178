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

  <!-- The first advises on a thread that we do not have. The second calls a taken port an error; we take another. -->
  <logger name="org.apache.kafka.streams.StreamsConfig" level="ERROR"/>
  <logger name="io.javalin.Javalin" level="OFF"/>

  <!-- Logs.alsoTo adds the data directory's log file, once that is known. -->
  <root level="WARN"/>
</configuration>
