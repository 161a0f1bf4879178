# One broker, Confluent's registry and every service. See docs/cluster.md.
name: ravenstream

x-service: &service
  build: .
  restart: unless-stopped
  # Long enough for a trainer to finish its step and save it.
  stop_grace_period: 2m
  environment: &connection
    RAVEN_BOOTSTRAP: kafka:19092
    RAVEN_REGISTRY: http://registry:8081
  volumes:
    - store:/store
    - data:/data
  depends_on:
    registry:
      condition: service_healthy
  healthcheck:
    # Healthy while this container's heartbeat reaches the log.
    test: ["CMD-SHELL", "raven workers | grep -qF $$(hostname)"]
    interval: 60s
    timeout: 45s
    start_period: 60s

services:
  # The broker and the registry ask for no password, so they publish no port.
  kafka:
    image: apache/kafka:4.4.0
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: INTERNAL://:19092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: INTERNAL://kafka:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INTERNAL:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INTERNAL
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_OFFSETS_RETENTION_MINUTES: 2147483647
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_SHARE_COORDINATOR_STATE_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_SHARE_COORDINATOR_STATE_TOPIC_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
    volumes:
      - kafka:/var/lib/kafka/data
    healthcheck:
      test: ["CMD", "/opt/kafka/bin/kafka-broker-api-versions.sh", "--bootstrap-server", "kafka:19092"]
      interval: 15s
      timeout: 15s
      start_period: 60s

  registry:
    image: confluentinc/cp-schema-registry:8.3.1
    restart: unless-stopped
    environment:
      SCHEMA_REGISTRY_HOST_NAME: registry
      SCHEMA_REGISTRY_LISTENERS: http://0.0.0.0:8081
      SCHEMA_REGISTRY_KAFKASTORE_BOOTSTRAP_SERVERS: kafka:19092
    depends_on:
      kafka:
        condition: service_healthy
    healthcheck:
      test: ["CMD", "bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/8081"]
      interval: 10s
      timeout: 5s
      start_period: 60s

  producer:
    <<: *service
    command: [serve, producer]

  coordinator:
    <<: *service
    command: [serve, coordinator]

  trainer:
    <<: *service
    command: [serve, trainer]

  sampler:
    <<: *service
    command: [serve, sampler]

  evaluator:
    <<: *service
    command: [serve, evaluator]

  # Inside its container it must listen beyond loopback, so it needs a token.
  dashboard:
    <<: *service
    command: [serve, dashboard, --host, 0.0.0.0, --port, "8040"]
    environment:
      <<: *connection
      RAVEN_TOKEN: ${RAVEN_TOKEN:-}
    ports:
      - 127.0.0.1:8040:8040
    healthcheck:
      test: ["CMD", "bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/8040"]
      interval: 30s
      timeout: 5s
      start_period: 60s

  # One more trainer and one more sampler, on a GPU. Give them a CUDA libtorch first:
  # docker compose run --rm trainer-gpu setup cuda
  trainer-gpu: &gpu
    <<: *service
    profiles: [gpu]
    command: [serve, trainer, --device, cuda]
    volumes:
      - store:/store
      - data:/data
      - libtorch:/home/raven
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: 1
              capabilities: [gpu]

  sampler-gpu:
    <<: *gpu
    command: [serve, sampler, --device, cuda]

  # For commands: docker compose run --rm raven runs
  raven:
    <<: *service
    profiles: [tools]
    restart: "no"
    healthcheck:
      disable: true

volumes:
  kafka:
  store:
  data:
  libtorch:
