"""An evaluator in Python, on Confluent's client. Edit NAME and score().

It reads every shard on the verdicts topic from the start, and then keeps up. It holds no state
of its own: a restart writes the same figures under the same keys.
"""

import argparse
import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any
from urllib.request import url2pathname

from confluent_kafka import OFFSET_BEGINNING, Consumer, KafkaError, KafkaException, Producer, TopicPartition
from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroDeserializer, AvroSerializer
from confluent_kafka.serialization import MessageField, SerializationContext

NAME = "row-variety"
VERSION = 2  # Raise it when a figure changes its meaning.


def score(cells: list[int], rules: list[set[int]]) -> dict[str, bool | float]:
    """Judges one matrix. A boolean becomes the share of matrices for which it is true, and a number their mean.

    cells: 243 numbers in the order row, panel, slot, attribute (shape, size, colour); -1 is empty.
    rules: for each of the three rows, the ids of the rules that it follows.
    """
    return {
        "three-valid-rows": all(rules),
        "repeated-row": len({tuple(cells[start : start + 81]) for start in (0, 81, 162)}) < 3,
        "distinct-rules": len(set().union(*rules)),
    }


@dataclass
class Part:
    """One figure's numbers in one shard."""

    size: int
    trials: int  # The answers to one puzzle are one.
    mean: float
    squares: float  # Of the deviations from the mean.
    is_share: bool


Event = dict[str, Any]
Counts = dict[str, Part]
CELLS = 243
GIVEN = 216  # The cells of a puzzle's eight panels.
Z = 1.645  # For 90% intervals.


def count(shard: Event) -> Counts:
    cells = memoryview(shard["matrices"]).cast("b").tolist()
    scores: dict[str, list[bool | float]] = defaultdict(list)
    for i in range(len(cells) // CELLS):
        rules = [set(row) for row in shard["rowRules"][3 * i : 3 * i + 3]]
        for name, value in score(cells[CELLS * i : CELLS * (i + 1)], rules).items():
            scores[name].append(value)
    starts = range(0, len(cells), CELLS)
    trials = len({tuple(cells[start : start + GIVEN]) for start in starts} if shard["puzzleRules"] else starts)
    counts: Counts = {}
    for name, values in scores.items():
        mean = fmean(values)
        squares = sum((value - mean) ** 2 for value in values)
        is_share = all(isinstance(value, bool) for value in values)
        counts[name] = Part(len(values), min(len(values), trials), mean, squares, is_share)
    return counts


def figure(name: str, parts: list[Part]) -> Event:
    """A share with Wilson's interval, or a mean with the normal one."""
    total = sum(part.size for part in parts)
    trials = sum(part.trials for part in parts)
    mean = sum(part.size * part.mean for part in parts) / total
    known = {"name": name, "labels": {}, "value": mean, "total": total, "trials": trials}
    if all(part.is_share for part in parts):
        weight = Z * Z / trials
        centre = (mean + weight / 2) / (1 + weight)
        reach = math.sqrt(weight * mean * (1 - mean) + weight * weight / 4) / (1 + weight)
        interval = {"low": max(0, centre - reach), "high": min(1, centre + reach)}
        return {**known, "count": round(mean * total), **interval}
    variance = sum(part.squares + part.size * (part.mean - mean) ** 2 for part in parts) / total
    if trials > 1:
        reach = Z * math.sqrt(variance / (trials - 1))
        known |= {"low": mean - reach, "high": mean + reach}
    return {**known, "deviation": math.sqrt(variance)}


def metrics(shards: list[tuple[Event, Counts]]) -> Event:
    """The sums over one checkpoint's shards."""
    header = max((header for header, _ in shards), key=lambda header: header["shards"])
    parts: dict[str, list[Part]] = defaultdict(list)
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
        "figures": [figure(name, own) for name, own in parts.items()],
    }


def logins(file: str | None) -> tuple[dict[str, Any], dict[str, Any]]:
    """What the broker and the registry ask for, from a properties file that is named by its path or URL."""
    lines = Path(url2pathname(file[7:]) if file.startswith("file://") else file).read_text("utf-8") if file else ""
    given = dict(re.findall(r"^\s*([\w.]+)\s*=\s*(.*?)\s*$", lines, re.MULTILINE))
    kafka = {key: given[f"kafka.{key}"] for key in ("security.protocol", "sasl.mechanism") if f"kafka.{key}" in given}
    for key, value in re.findall(r'(username|password)="(.*?)"', given.get("kafka.sasl.jaas.config", "")):
        kafka[f"sasl.{key}"] = value
    return kafka, {"basic.auth.user.info": given["registry.auth"]} if "registry.auth" in given else {}


def verdicts(kafka: dict[str, Any], registry: SchemaRegistryClient, topic: str) -> Iterator[Event | None]:
    """Every shard, the run of every tombstone, and None each time that all have been read."""
    consumer = Consumer(
        {
            **kafka,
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
    parser.add_argument("--bootstrap", required=True, help="the broker, as raven address prints it")
    parser.add_argument("--registry", required=True, help="the schema registry, likewise")
    parser.add_argument("--prefix", default="raven")
    parser.add_argument("--properties", help="the file with the credentials, likewise")
    parser.add_argument("--exit", action="store_true", help="stop once all history is scored")
    options = parser.parse_args()

    kafka, registry_login = logins(options.properties)
    kafka["bootstrap.servers"] = options.bootstrap
    registry = SchemaRegistryClient({"url": options.registry, **registry_login})
    topic = f"{options.prefix}.metrics"
    encode = AvroSerializer(
        registry, registry.get_latest_version(f"{topic}-value").schema.schema_str, conf={"auto.register.schemas": False}
    )
    producer = Producer({**kafka, "enable.idempotence": True})
    # A shard that is written twice replaces itself.
    checkpoints: dict[str, dict[int, tuple[Event, Counts]]] = defaultdict(dict)
    changed: set[str] = set()
    for shard in verdicts(kafka, registry, f"{options.prefix}.verdicts"):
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
