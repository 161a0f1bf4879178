FROM eclipse-temurin:17-jdk AS build
WORKDIR /source
COPY . .
RUN ./raven --version

FROM eclipse-temurin:17-jre
# Printed figures need a font.
RUN apt-get update && apt-get install --yes --no-install-recommends fontconfig fonts-dejavu-core && rm -rf /var/lib/apt/lists/*
RUN useradd --create-home raven && install --directory --owner raven /data /store
COPY --from=build /source/cli/target/launcher/dist/ravenstream /opt/ravenstream
RUN ln -s /opt/ravenstream/bin/raven /usr/local/bin
USER raven
WORKDIR /data
ENV RAVEN_DATA=/data RAVEN_STORE=/store
ENTRYPOINT ["raven"]
