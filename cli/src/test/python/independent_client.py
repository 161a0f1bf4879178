"""Uses the log with Confluent's client and nothing of RavenStream's.

Arguments: the broker, the registry, their credentials' file, and the name of a run. It writes a figure for the
run's last step and a dead letter, then prints how many events each topic decodes to.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from confluent_kafka import Consumer, KafkaError, Producer, TopicPartition
from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroDeserializer, AvroSerializer
from confluent_kafka.serialization import MessageField, SerializationContext

Event = dict[str, Any]

bootstrap, registry_url, credentials, run_name = sys.argv[1:]
given = dict(line.split("=", 1) for line in Path(credentials).read_text().splitlines())
kafka = {
    "bootstrap.servers": bootstrap,
    "security.protocol": given["kafka.security.protocol"],
    "sasl.mechanism": given["kafka.sasl.mechanism"],
    **{f"sasl.{key}": value for key, value in re.findall(r'(\w+)="(.*?)"', given["kafka.sasl.jaas.config"])},
}
registry = SchemaRegistryClient({"url": registry_url, "basic.auth.user.info": given["registry.auth"]})
consumer = Consumer(
    {
        **kafka,
        "group.id": "independent-client",
        "enable.auto.commit": False,
        "enable.partition.eof": True,
        "isolation.level": "read_committed",
        "fetch.wait.max.ms": 10,
    }
)


def read(topic: str) -> Iterator[Event]:
    decode = AvroDeserializer(registry)
    unread = set(consumer.list_topics(topic).topics[topic].partitions)
    consumer.assign([TopicPartition(topic, partition, 0) for partition in unread])
    while unread:
        message = consumer.poll(30)
        assert message is not None, f"{topic} stalled"
        error = message.error()
        if error is not None:
            assert error.code() == KafkaError._PARTITION_EOF, error
            unread.discard(message.partition())
        elif message.value() is not None:  # Deleting a run leaves records without a value.
            event = decode(message.value(), SerializationContext(topic, MessageField.VALUE))
            assert isinstance(event, dict)
            yield event


def write(topic: str, key: str, event: Event) -> None:
    schema = registry.get_latest_version(f"{topic}-value").schema.schema_str
    encode = AvroSerializer(registry, schema)
    producer = Producer(kafka)
    producer.produce(topic, key=key, value=encode(event, SerializationContext(topic, MessageField.VALUE)))
    assert producer.flush(30) == 0


request = next(event for event in read("raven.runs") if event["request"] and event["request"]["name"] == run_name)
run, step = request["run"], request["request"]["checkpointSteps"][-1]
write(
    "raven.metrics",
    f"{run}/mine/{step}/python/1",
    {
        "run": run,
        "recipe": "mine",
        "task": "generate",
        "step": step,
        "evaluator": "python",
        "version": 1,
        "shards": 1,
        "isFinal": True,
        "independent": False,
        "figures": [{"name": "from-python", "labels": {}, "value": 0.25}],
    },
)
write(
    "raven.dead-letters",
    "python/none/0/0",
    {"consumer": "python", "topic": "none", "partition": 0, "offset": 0, "reason": "a test"},
)
for name in sorted(consumer.list_topics().topics):
    if name.startswith("raven.") and not name.startswith("raven.evaluator."):
        print(name, sum(1 for _ in read(name)))
consumer.close()
