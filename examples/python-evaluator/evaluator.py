"""An evaluator in Python, on Confluent's client. Edit NAME and score().

It reads every shard on the verdicts topic from the start, and then keeps up. It holds no state
of its own: a restart writes the same figures under the same keys.
"""

import argparse
import math
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from confluent_kafka import OFFSET_BEGINNING, Consumer, KafkaError, KafkaException, Producer, TopicPartition
from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroDeserializer, AvroSerializer
from confluent_kafka.serialization import MessageField, SerializationContext

NAME = "row-variety"
VERSION = 1  # Raise it when a figure changes its meaning.


def score(cells: list[int], rules: list[set[int]]) -> dict[str, bool]:
    """Judges one matrix. Each name becomes the share of matrices for which it is true.

    cells: 243 numbers in the order row, panel, slot, attribute (shape, size, colour); -1 is empty.
    rules: for each of the three rows, the ids of the rules that it follows.
    """
    return {
        "three-valid-rows": all(rules),
        "repeated-row": len({tuple(cells[start : start + 81]) for start in (0, 81, 162)}) < 3,
    }


Event = dict[str, Any]
Counts = dict[str, tuple[int, int]]
CELLS = 243
Z = 1.645  # For 90% intervals.


def count(shard: Event) -> Counts:
    cells = memoryview(shard["matrices"]).cast("b").tolist()
    counts: Counts = defaultdict(lambda: (0, 0))
    for i in range(len(cells) // CELLS):
        rules = [set(row) for row in shard["rowRules"][3 * i : 3 * i + 3]]
        for name, holds in score(cells[CELLS * i : CELLS * (i + 1)], rules).items():
            counts[name] = (counts[name][0] + bool(holds), counts[name][1] + 1)
    return dict(counts)


def figure(name: str, hits: int, total: int) -> Event:
    """A share with Wilson's interval."""
    share, weight = hits / total, Z * Z / total
    centre = (share + weight / 2) / (1 + weight)
    reach = math.sqrt(weight * share * (1 - share) + weight * weight / 4) / (1 + weight)
    interval = {"trials": total, "low": max(0, centre - reach), "high": min(1, centre + reach)}
    return {"name": name, "labels": {}, "value": share, "count": hits, "total": total, **interval}


def metrics(shards: list[tuple[Event, Counts]]) -> Event:
    """The sums over one checkpoint's shards."""
    header = max((header for header, _ in shards), key=lambda header: header["shards"])
    parts: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for _, counts in shards:
        for name, part in counts.items():
            parts[name].append(part)
    return {
        **{field: header[field] for field in ("run", "recipe", "task", "step")},
        "evaluator": NAME,
        "version": VERSION,
        "shards": len(shards),
        "isFinal": len(shards) == header["shards"],
        "independent": header["freshNoise"] and header["task"] == "generate",
        "figures": [figure(name, sum(h for h, _ in own), sum(t for _, t in own)) for name, own in parts.items()],
    }


def verdicts(bootstrap: str, registry: SchemaRegistryClient, topic: str) -> Iterator[Event | None]:
    """Every shard, the run of every tombstone, and None each time that all have been read."""
    consumer = Consumer(
        {
            "bootstrap.servers": bootstrap,
            "group.id": f"{topic}.{NAME}",
            "enable.auto.commit": False,
            "enable.partition.eof": True,
            "isolation.level": "read_committed",
        }
    )
    decode = AvroDeserializer(registry)
    unread = set(consumer.list_topics(timeout=15).topics[topic].partitions)
    consumer.assign([TopicPartition(topic, partition, OFFSET_BEGINNING) for partition in unread])
    while True:
        message = consumer.poll(1)
        if message is None:
            continue
        error = message.error()
        if error is None:
            shard = decode(message.value(), SerializationContext(topic, MessageField.VALUE))
            yield shard if isinstance(shard, dict) else {"deleted": (message.key() or b"").decode().split("/")[0]}
        elif error.code() == KafkaError._PARTITION_EOF:
            unread.discard(message.partition())
            if not unread:
                yield None
        elif error.fatal():
            raise KafkaException(error)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bootstrap", required=True, help="the broker, as any raven command prints it")
    parser.add_argument("--registry", required=True, help="the schema registry, likewise")
    parser.add_argument("--prefix", default="raven")
    parser.add_argument("--exit", action="store_true", help="stop once all history is scored")
    options = parser.parse_args()

    registry = SchemaRegistryClient({"url": options.registry})
    topic = f"{options.prefix}.metrics"
    encode = AvroSerializer(
        registry, registry.get_latest_version(f"{topic}-value").schema.schema_str, conf={"auto.register.schemas": False}
    )
    producer = Producer({"bootstrap.servers": options.bootstrap, "enable.idempotence": True})
    # A shard that is written twice replaces itself.
    checkpoints: dict[str, dict[int, tuple[Event, Counts]]] = defaultdict(dict)
    changed: set[str] = set()
    for shard in verdicts(options.bootstrap, registry, f"{options.prefix}.verdicts"):
        if shard is not None and "deleted" in shard:
            changed = {key for key in changed if not key.startswith(f"{shard['deleted']}/")}
            continue
        if shard is not None:
            header = shard["header"]
            key = f"{header['run']}/{header['recipe']}/{header['step']}/{NAME}/{VERSION}"
            checkpoints[key][header["shard"]] = (header, count(shard))
            changed.add(key)
            continue
        while changed:
            key = changed.pop()
            event = metrics(list(checkpoints[key].values()))
            producer.produce(topic, key=key, value=encode(event, SerializationContext(topic, MessageField.VALUE)))
        producer.flush()
        if options.exit:
            return


if __name__ == "__main__":
    main()
