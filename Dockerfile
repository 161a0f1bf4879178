FROM eclipse-temurin:17-jdk AS build
WORKDIR /source
COPY . .
RUN ./raven --version

FROM eclipse-temurin:17-jre
# Printed figures need a font.
RUN apt-get update && apt-get install --yes --no-install-recommends fontconfig fonts-dejavu-core && rm -rf /var/lib/apt/lists/*
RUN useradd --create-home raven && install --directory --owner raven /data /store
COPY --from=build /source/cli/jvm.options /opt/raven/
COPY --from=build /source/cli/target/launcher/classes /opt/raven/classes
COPY --from=build /source/cli/target/launcher/lib /opt/raven/lib
RUN printf '#!/bin/sh\nexec java @/opt/raven/jvm.options $RAVEN_JAVA_OPTS -cp "/opt/raven/classes:/opt/raven/lib/*" org.ravenstream.cli.Raven "$@"\n' \
      >/usr/local/bin/raven && chmod +x /usr/local/bin/raven
USER raven
WORKDIR /data
ENV RAVEN_DATA=/data RAVEN_STORE=/store MALLOC_MMAP_THRESHOLD_=33554432 MALLOC_TRIM_THRESHOLD_=134217728
ENTRYPOINT ["raven"]
