"""A DynamoDB table's items and indexes, kept in SQLite."""

import base64
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from hegemon_cli.local.database import Database
from hegemon_cli.local.errors import AwsError, Damage
from hegemon_cli.local.template import Json, as_text

SortValue = bytes | int | float
Key = tuple[SortValue, SortValue]

_NO_RANGE = 0
_LONGEST_HASH, _LONGEST_RANGE = 2048, 1024
_ROWS_AT_ONCE = 200
_COMPARISONS = {"=": "=", "EQ": "=", "<": "<", "<=": "<=", ">": ">", ">=": ">="}


def encode(value: Json) -> str:
    """DynamoDB's own JSON, in which binary values are base64."""
    return json.dumps(value, separators=(",", ":"), default=lambda b: base64.b64encode(b).decode())


def decode(text: str | bytes) -> Json:
    try:
        value: Json = json.loads(text, object_hook=_with_bytes)
    except ValueError as error:
        raise Damage("the database", "a record cannot be read") from error
    return value


def _with_bytes(value: Json) -> Json:
    if isinstance(value.get("B"), str):
        return {"B": base64.b64decode(value["B"])}
    if isinstance(value.get("BS"), list):
        return {"BS": [base64.b64decode(member) for member in value["BS"]]}
    return value


def invalid(message: str) -> AwsError:
    return AwsError("ValidationException", message)


@dataclass(frozen=True)
class KeySchema:
    """The key of a table or an index: one or two attributes, with their types."""

    types: dict[str, str]

    def of(self, item: Json) -> Key:
        values = [self.sort_value(name, item.get(name, {})) for name in self.types]
        return values[0], values[1] if len(values) > 1 else _NO_RANGE

    def covers(self, item: Json) -> bool:
        return all(name in item for name in self.types)

    def sort_value(self, name: str, attribute: Json) -> SortValue:
        kind = self.types[name]
        value = attribute.get(kind)
        if not value:
            raise invalid(f"The key {name} is missing, empty or not of type {kind}")
        try:
            if kind == "N":
                number = Decimal(value)
                return int(number) if abs(number) < 2**63 and number % 1 == 0 else float(number)
            raw: bytes = value.encode() if kind == "S" else value
        except (ArithmeticError, UnicodeEncodeError):
            raise invalid(f"The key {name} is not a valid value of type {kind}") from None
        if len(raw) > (_LONGEST_HASH if name == next(iter(self.types)) else _LONGEST_RANGE):
            raise invalid(f"The key {name} has exceeded its size limit")
        return raw


class ItemStore:
    def __init__(self, database: Database, logical_id: str, properties: Json) -> None:
        self.id = logical_id
        self.properties = properties
        self.listeners: list[Callable[[Json | None, Json | None, bool], None]] = []
        """Told of each change inside its transaction: the old item, the new, and if by TTL."""
        self._database = database
        types = {a["AttributeName"]: a["AttributeType"] for a in properties["AttributeDefinitions"]}

        def schema(holder: Json) -> KeySchema:
            parts = sorted(holder["KeySchema"], key=lambda part: part["KeyType"])  # HASH first
            return KeySchema({p["AttributeName"]: types[p["AttributeName"]] for p in parts})

        self.key = schema(properties)
        self.indexes = {
            index["IndexName"]: schema(index)
            for kind in ("GlobalSecondaryIndexes", "LocalSecondaryIndexes")
            for index in properties.get(kind, [])
        }
        ttl = properties.get("TimeToLiveSpecification", {})
        self._ttl = ttl.get("AttributeName") if as_text(ttl.get("Enabled")) == "true" else None
        self._rebuild_indexes_if_changed()

    def get(self, key: Key) -> Json | None:
        rows = self._database.execute(
            "SELECT body FROM items WHERE owner = ? AND hash_key = ? AND range_key = ?",
            [self.id, *key],
        )
        return decode(rows[0][0]) if rows else None

    def change(self, old: Json | None, new: Json | None, *, by_ttl: bool = False) -> None:
        """Replace `old` by `new`; None stands for no item. Call it inside a transaction."""
        key = self.key.of(new or old or {})
        if new is None:
            self._database.execute(
                "DELETE FROM items WHERE owner = ? AND hash_key = ? AND range_key = ?",
                [self.id, *key],
            )
        else:
            expires = new.get(self._ttl or "", {}).get("N")
            self._database.execute(
                "INSERT INTO items VALUES (?, ?, ?, ?, ?) ON CONFLICT (owner, hash_key, range_key) "
                "DO UPDATE SET body = excluded.body, expires = excluded.expires",
                [self.id, *key, encode(new), expires and float(expires)],
            )
        self._reindex(key, old, new)
        for listener in self.listeners:
            listener(old, new, by_ttl)

    def all(self) -> Iterator[Json]:
        select = "SELECT hash_key, range_key, body FROM items WHERE owner = ?"
        return self._paged(select, [self.id], ("hash_key", "range_key"), None, True, None)

    def expire(self, now: int) -> int:
        """Delete some of the items whose time to live has passed, and say how many."""
        with self._database.transaction(synced=False):
            rows = self._database.execute(
                "SELECT body FROM items INDEXED BY items_by_expiry "
                "WHERE expires < ? AND owner = ? LIMIT ?",
                [now, self.id, _ROWS_AT_ONCE],
            )
            for (body,) in rows:
                self.change(decode(body), None, by_ttl=True)
        return len(rows)

    def partition(
        self,
        index: str | None,
        hash_value: Json,
        condition: tuple[str, Sequence[Json]] | None,
        after: Json | None,
        forward: bool,
        limit: int | None,
    ) -> Iterator[Json]:
        """The items of one partition whose range key meets `condition`, in order."""
        schema = self.indexes[index] if index else self.key
        hash_name, *range_names = schema.types
        hash_key = schema.sort_value(hash_name, hash_value)
        if index:
            order: tuple[str, ...] = ("index_range", "hash_key", "range_key")
            source = "index_entries CROSS JOIN items USING (owner, hash_key, range_key)"
            where, values = "name = ? AND index_hash = ?", [self.id, index, hash_key]
        else:
            order, source = ("range_key",), "items"
            where, values = "hash_key = ?", [self.id, hash_key]
        if condition:
            bounds = [schema.sort_value(range_names[0], bound) for bound in condition[1]]
            test, bounds = _range_test(order[0], condition[0].upper(), bounds)
            where, values = f"{where} AND {test}", [*values, *bounds]
        start = None
        if after is not None:
            if schema.of(after)[0] != hash_key:
                raise invalid("The provided starting key is outside query boundaries")
            start = (schema.of(after)[1], *(self.key.of(after) if index else ()))
            if condition:
                inside = f"SELECT 1 FROM (SELECT ? AS {order[0]}) WHERE {test}"
                if not self._database.execute(inside, [start[0], *bounds]):
                    raise invalid("The starting key does not match the range key predicate")
        select = f"SELECT {', '.join(order)}, body FROM {source} WHERE owner = ? AND {where}"
        return self._paged(select, values, order, start, forward, limit)

    def _paged(
        self,
        select: str,
        values: Sequence[Any],
        order: Sequence[str],
        start: Sequence[Any] | None,
        forward: bool,
        limit: int | None,
    ) -> Iterator[Json]:
        beyond = f"({', '.join(order)}) {'>' if forward else '<'} ({', '.join('?' * len(order))})"
        ordering = ", ".join(column if forward else f"{column} DESC" for column in order)
        size = min(limit or _ROWS_AT_ONCE, _ROWS_AT_ONCE)
        while True:
            rows = self._database.execute(
                f"{select} AND {beyond if start else 1} ORDER BY {ordering} LIMIT {size}",
                [*values, *(start or ())],
            )
            yield from (decode(row[-1]) for row in rows)
            if len(rows) < size:
                return
            start = rows[-1][:-1]

    def _reindex(self, key: Key, old: Json | None, new: Json | None) -> None:
        for name, schema in self.indexes.items():
            for part in schema.types.keys() & (new or {}):  # checked even where the other is absent
                schema.sort_value(part, (new or {})[part])
            before, after = (schema.of(i) if i and schema.covers(i) else None for i in (old, new))
            if before and before != after:
                self._database.execute(
                    "DELETE FROM index_entries WHERE owner = ? AND name = ? AND index_hash = ? "
                    "AND index_range = ? AND hash_key = ? AND range_key = ?",
                    [self.id, name, *before, *key],
                )
            if after and before != after:
                self._database.execute(
                    "INSERT INTO index_entries VALUES (?, ?, ?, ?, ?, ?)",
                    [self.id, name, *after, *key],
                )

    def _rebuild_indexes_if_changed(self) -> None:
        wanted = json.dumps({name: schema.types for name, schema in self.indexes.items()})
        if self._database.setting(f"indexes:{self.id}") == wanted:
            return
        with self._database.transaction():
            self._database.execute("DELETE FROM index_entries WHERE owner = ?", [self.id])
            for item in self.all():
                self._reindex(self.key.of(item), None, item)
            self._database.set_setting(f"indexes:{self.id}", wanted)


def _range_test(column: str, comparison: str, bounds: list[Any]) -> tuple[str, list[Any]]:
    if comparison == "BETWEEN":
        if bounds[0] > bounds[1]:
            raise invalid("The BETWEEN operator requires its upper bound to be the greater")
        return f"{column} BETWEEN ? AND ?", bounds
    if comparison == "BEGINS_WITH":
        return f"{column} BETWEEN ? AND ?", [bounds[0], bounds[0] + b"\xff" * _LONGEST_RANGE]
    return f"{column} {_COMPARISONS[comparison]} ?", bounds
